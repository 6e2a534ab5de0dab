/** Sums a session up for a handover: what was asked, what was built and what is left. @module */
import { effectsOf } from "../session/effects/effects.ts";
import { stepsOf } from "../session/run.ts";
import { oneLine } from "../text/shorten.ts";
import { fenced, inert } from "./block.ts";
import { failuresOf, stillFailing } from "./failures.ts";
import { editedFiles } from "./identifiers.ts";
import type { FullTurn } from "./types.ts";
import { ownSentences } from "./statement/own_sentences.ts";
import { deliveriesIn } from "./deliveries.ts";
import { planHeading } from "../session/request.ts";

export type Story = Record<"asked" | "changed" | "delivered" | "left" | "lastReply", string[]>;

const TITLES: Record<keyof Story, string> = {
  asked: "Asked for",
  changed: "Files changed",
  delivered: "Delivered",
  left: "Left open",
  lastReply: "The agent's last words",
};
const MOST_LINES = 20;
const LONGEST_LINE = 200;
/** A shorter prompt, such as "yes", only continues the one before it. */
const SHORTEST_REQUEST = 12;

function requestIn({ prompt }: FullTurn): string {
  const words = planHeading(prompt) ?? ownSentences(prompt).map(({ text }) => text).join(" ");
  return oneLine(words, LONGEST_LINE);
}

/** A command up to the first line of its message. */
function headOf(command: string): string {
  return command.replace(/"\$\(cat <<-?\W{0,2}\w{1,20}\W{0,2}\n(.{0,300})/, '"$1"').split(
    "\n",
    1,
  )[0];
}

export function storyOf(turns: readonly FullTurn[]): Story {
  const steps = stepsOf({ turns });
  const deliveries = steps.map(deliveriesIn);
  const since = steps.slice(deliveries.findLastIndex((found) => found.length > 0) + 1);
  const pending = editedFiles([{ prompt: "", origin: "none", reply: "", steps: since }]);
  const last = turns.at(-1);
  const works = (turn: FullTurn): boolean => turn.steps.some((step) => !effectsOf(step).readOnly);
  return {
    asked: turns.filter((turn, index) => index === 0 || works(turn)).map(requestIn)
      .filter((request) => request.length >= SHORTEST_REQUEST),
    changed: editedFiles(turns).map(({ text }) => text),
    delivered: deliveries.flat().map(({ text }) => oneLine(headOf(text), LONGEST_LINE)),
    left: [
      ...stillFailing(failuresOf(turns), turns).filter(({ step }) => !step.subagent)
        .map(({ step, error }) => `Failed when last run: ${oneLine(step.text, 80)} (${error})`),
      ...pending.map(({ text }) => `Changed, with no commit after it: ${text}`),
      ...last && !last.reply && last.prompt ? [`Not answered yet: ${requestIn(last)}`] : [],
    ],
    lastReply: turns.filter(({ reply }) => reply).slice(-1).flatMap(({ reply }) =>
      reply.split("\n").filter((line) => line.trim() !== "")
    ),
  };
}

function listOf(lines: string[]): string {
  const entries = [...new Set(lines)].map((line) => `- ${inert(line)}`);
  const over = entries.length - MOST_LINES;
  if (over > 0) entries.splice(MOST_LINES / 2, over, `(${over} more)`);
  return fenced(entries);
}

export function narrativeOf(story: Story): string {
  const parts = (Object.keys(TITLES) as (keyof Story)[]).filter((part) => story[part].length > 0);
  return parts.map((part) => `### ${TITLES[part]}\n\n${listOf(story[part])}`).join("\n\n") ||
    "Nothing was done in this session.";
}
