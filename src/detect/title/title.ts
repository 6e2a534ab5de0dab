/** Gives one run a title, from what the person asked or else from what was done. @module */
import { ownWords } from "../../session/prompt.ts";
import { stepsOf, type Work } from "../../session/run.ts";
import { oneLine } from "../../text/shorten.ts";
import type { Turn } from "../../session/types.ts";
import { actionsOf, isDistinctive } from "../action/action.ts";
import { fileName } from "../action/file_role.ts";
import { stemsOf } from "../../text/words.ts";
import { planHeading } from "../../session/request.ts";
import { splitSentences } from "../../text/sentences.ts";

export const LONGEST = 80;
const LEAD_IN =
  /^(?:(?:ok(?:ay)?|hm{1,4}|ah|oh|but|hey|hi|so|now|next|then|also|and|great|good|cool|nice|perfect|thanks|alright|yes|yeah|please|pls|just|let'?s|(?:can|could|would|will) (?:you|we)|i(?:'d| would) like (?:you )?to|(?:i|we) (?:want|need) (?:you )?to|help me|go ahead and)[,.!: ]+|[-*>•] |\d{1,2}[.)] )+/i;
/** Where a title has no room for both, what to make says more than what to read first. */
const PREAMBLE = /^(?:read|open|(?:take a )?look at) .{1,50}? and (?!its |the |\S*[./]\w)/i;
const SMALL_TALK =
  /^(?:(?:\S+ ){0,4}(?:something (?:else|different)|(?:new|next|another|different) (?:task|topic))|(?:do|fix|implement|try|run|commit|push|continue|proceed|retry|keep)(?: (?:it|that|this|them|these|all|again|going|please|and|commit|push|the|changes?|plan))*)$/i;

export function titleOf(work: Work): string {
  for (const turn of work.turns) {
    const asked = requestIn(turn, turn === work.turns[0]);
    if (asked) {
      return asTitle(
        asked.length > LONGEST ? asked.replace(PREAMBLE, "").replace(LEAD_IN, "") : asked,
      );
    }
    // What is asked once the work is under way is a detail of it.
    if (turn.steps.length > 0 && commitSubject(work)) break;
  }
  return asTitle(commitSubject(work) || describe(work));
}

/** The sentences that may ask for something, without lead-ins, markup and long paths. */
export function requestSentences(words: string): string[] {
  return splitSentences(words)
    .map((sentence) =>
      dropEnding(oneLine(sentence, 400).replace(/^#+ |`|\*\*/g, "").replace(LEAD_IN, ""))
        .replace(/(?<!\S)[~@]?[\w.-]{0,40}(?:\/[\w.-]{1,80}){3,20}/g, fileName)
        .replace(/https?:\/\/\S+/g, (url) => url.split("/").filter(Boolean).slice(-2).join("/"))
    )
    .filter((sentence) => !SMALL_TALK.test(sentence));
}

/** One telling word is a request when it opens the task, and a remark when it comes later. */
function requestIn({ prompt, origin }: Turn, opens: boolean): string | undefined {
  const heading = planHeading(prompt);
  if (heading) return heading;
  if (origin === "command") return prompt.split("\n")[0];
  const sentences = requestSentences(ownWords(prompt));
  return sentences.find((sentence) => stemsOf(sentence).length > (/\d/.test(sentence) ? 0 : 1)) ??
    sentences.find((sentence) => opens && stemsOf(sentence).length > 0);
}

function commitSubject(work: Work): string {
  const message = stepsOf(work).filter((step) => step.outcome !== "failed").flatMap(actionsOf)
    .filter((action) => action.verb === "git commit").flatMap((action) => action.values)
    .find(({ option }) => /^(?:-[a-z]*m|--message)$/.test(option))?.text ?? "";
  return message.split("\n").find((line) => line.trim() && !line.startsWith("$(")) ?? "";
}

function describe(work: Work): string {
  const actions = stepsOf(work).flatMap(actionsOf);
  const telling = [actions.filter(isDistinctive), actions.filter((one) => one.purpose !== "look")]
    .find((some) => some.length > 0) ?? actions;
  const names = telling.map(({ step, verb }) =>
    ["read", "edit", "write"].includes(step.kind)
      ? `${step.kind} ${fileName(step.text)}`
      : step.kind === "shell"
      ? `run ${verb}`
      : verb
  );
  return [...new Set(names)].slice(0, 3).join(", ") || work.turns[0]?.prompt.split("\n")[0] ||
    "Untitled work";
}

/** Ends a long title at a clause where that leaves enough of it, else at a word. */
export function asTitle(text: string): string {
  const line = oneLine(text, 400).replace(
    /^\p{Ll}(?=\p{Ll}*(?: |$))/u,
    (first) => first.toUpperCase(),
  );
  if (line.length <= LONGEST) return line;
  const head = line.slice(0, LONGEST - 1).replace(/[\ud800-\udbff]$/, "");
  const clause = Math.max(
    ...[", ", "; ", ": ", " — ", " - ", " ("].map((mark) => head.lastIndexOf(mark)),
  );
  if (clause >= LONGEST / 2) return head.slice(0, clause);
  const space = head.lastIndexOf(" ");
  return `${dropEnding(space >= LONGEST / 2 ? head.slice(0, space) : head)}…`;
}

function dropEnding(text: string): string {
  return text.replace(/(?:,? please)?[ .,;:!?。！？\\]{0,8}$/i, "");
}
