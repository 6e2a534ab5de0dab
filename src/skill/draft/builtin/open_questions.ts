/**
 * A draft's open questions: what its runs disagree on. Each holds up installing, so few qualify.
 *
 * @module
 */
import { type Action, actionsOf, changes } from "../../../detect/action/action.ts";
import { isAskedFor } from "../../../detect/request/asked.ts";
import type { Template } from "../../../detect/generalise/template.ts";
import { verbOf } from "../../../session/shell/verb.ts";
import { claimsOf, isInstance } from "../../check/command_match.ts";
import type { Question } from "../../document/read.ts";
import { codeSpan, mention, quote } from "../../document/markup.ts";
import { KEEP, REMOVE } from "../../document/questions.ts";
import { withSourceText } from "../../../detect/generalise/source_text.ts";
import { asRepeatable, type Said } from "./persons_words.ts";
import type { DraftStep } from "./draft_step.ts";
import { type Saying, type Theme } from "./themes.ts";

/** What the agent ran once corrected, if that changed something or the correction names it. */
export function ranAfter({ turn, run, stems }: Saying, template: Template): string | null {
  const done = turn.steps.filter(({ outcome }) => outcome !== "failed").flatMap(actionsOf);
  // Taking the wrong attempt back, in order to do it again, is not what was asked for.
  const takesBack = ({ destructive, verb }: Action, at: number): boolean =>
    destructive !== null &&
    done.slice(at + 1).some((later) => later.verb === verb && !later.destructive && changes(later));
  const first = done.find((action, at) => action.purpose !== "look" && !takesBack(action, at));
  if (first?.step.kind !== "shell") return null;
  const follows = first.purpose === "change" || isAskedFor(first, new Set(stems));
  return follows && !first.destructive
    ? asRepeatable(withSourceText(first).text, template, run)
    : null;
}

/** A correction led to another form of a step, and the other runs did not follow it. */
function corrected(steps: readonly DraftStep[], { lead }: Theme, template: Template): Question[] {
  const after = ranAfter(lead, template) ?? "";
  const [instead] = claimsOf(after);
  if (!instead || /[`\n]/.test(after)) return [];
  const claims = steps.map((step) => step.kind === "shell" ? claimsOf(step.text)[0] : undefined);
  if (claims.some((claim) => claim && isInstance(claim, instead))) return [];
  const step = steps.find(({ purpose }, at) =>
    purpose !== "query" && claims[at] && verbOf(claims[at]) === verbOf(instead)
  );
  if (!step) return [];
  const question = `After a correction, one run used another form of ${
    mention(step.text)
  }. Which is right?`;
  return [{ question, answers: [codeSpan(after), KEEP] }];
}

/** Requests that begin with the same words and end in others, as in "sort by owner" and "by date". */
function choice({ all }: Theme): Question[] {
  const wordings = [...new Set(all.map(({ text }) => text))];
  const words = wordings.map((text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []);
  const shared = words[0].findIndex((word, at) => words.some((other) => other[at] !== word));
  const endings = words.map((each) => each.slice(shared));
  const rivals = shared >= 3 &&
    endings.every((ending) => ending.length > 0 && ending.length <= 2) &&
    new Set(endings.flat()).size === endings.flat().length && !/\d/.test(endings.join());
  if (!rivals) return [];
  const count = (text: string): number => all.filter((one) => one.text === text).length;
  const answers = wordings.sort((a, b) => count(b) - count(a)).slice(0, 2).map(quote);
  const question = `The runs differ: ${answers.join(" or ")} Which is the default?`;
  return [{ question, answers: [...answers, "Ask each time"] }];
}

export function openPoints(
  steps: readonly DraftStep[],
  said: Said,
  template: Template,
  runs: number,
): Question[] {
  const risky = steps.filter((step) =>
    step.kind === "shell" && step.destructive && step.runs < runs
  );
  const all = [
    ...said.corrections.flatMap((theme) => corrected(steps, theme, template)),
    ...risky.map(({ text }) => ({
      question: `${mention(text)} is destructive, and some runs did without it. When is it needed?`,
      answers: ["Only when the user asks for it", "Always", REMOVE],
    })),
    ...said.recurring.flatMap(choice),
  ];
  return [...new Map(all.map((each) => [each.question, each])).values()];
}
