/** The engine's three questions: where a task starts, what to call it, whether it is a method. @module */
import CUT from "../../../../prompts/cut.md" with { type: "text" };
import SIFT from "../../../../prompts/sift.md" with { type: "text" };
import TITLE from "../../../../prompts/title.md" with { type: "text" };
import { type Gap, type Hint, NoVerdict, type Opinion } from "../../../detect/engine.ts";
import { titleOf } from "../../../detect/title/title.ts";
import { promptsOf, stepsOf, type Work } from "../../../session/run.ts";
import { cap, oneLine } from "../../../text/shorten.ts";
import type { Session, Step, Turn } from "../../../session/types.ts";
import { objectOf } from "../../schema.ts";
import type { Model } from "../../model.ts";
import type { Data } from "../../prompt.ts";
import { askShort } from "../../short_question.ts";

/** Steps shown on each side of a prompt. More of them distract a small model. */
const NEARBY_STEPS = 3;
const LONGEST_TITLE = 80;
const ANSWER_TOKENS = 128;

/** Tools' output and the agent's replies are left out for the same reason. */
function stepLines(turns: readonly Turn[]): string[] {
  const line = (step: Step): string =>
    `${step.tool}: ${oneLine(step.text, 200)}${step.outcome === "failed" ? " (failed)" : ""}`;
  return stepsOf({ turns }).filter((step) => step.kind !== "meta").map(line);
}

function askedIn(turns: readonly Turn[]): string[] {
  return promptsOf({ turns }).map((prompt) => cap(prompt, 600));
}

function dataOf({ turns }: Work): Data {
  return { asked: askedIn(turns), steps: stepLines(turns) };
}

/** Asks in order, because each verdict decides what the next question calls the current task. */
export async function askCuts(model: Model, { turns }: Session): Promise<Gap[]> {
  const gaps: Gap[] = [];
  let start = 0;
  for (let turn = 1; turn < turns.length; turn++) {
    const verdict = await askCut(model, turns.slice(start, turn), turns[turn]);
    gaps.push({ turn, ...verdict });
    if (verdict.cut) start = turn;
  }
  return gaps;
}

async function askCut(model: Model, task: Turn[], next: Turn): Promise<Omit<Gap, "turn">> {
  if (next.origin === "refusal") return { cut: false, why: "it answers a refused step" };
  if (next.prompt === "") return { cut: false, why: "nothing was asked" };
  const { new_task: cut } = await askShort<{ new_task: boolean }>(model, {
    template: CUT,
    answerTokens: ANSWER_TOKENS,
    schema: objectOf({ new_task: { type: "boolean" } }),
    data: {
      asked: askedIn(task),
      before: stepLines(task).slice(-NEARBY_STEPS - 1),
      message: cap(next.prompt, 1500),
      after: stepLines([next]).slice(0, NEARBY_STEPS),
    },
  });
  const verdict = cut ? "a new task" : "part of the same task";
  return { cut, why: `${model.name} judged it ${verdict}` };
}

/**
 * A weak model may only echo the question, and would again at every retry. That is no reason to
 * hold a session for good, so the run is then named after its request.
 */
export async function askTitle(
  model: Model,
  work: Work,
  warn: (text: string) => void,
): Promise<string> {
  const answer = await askShort<{ title: string }>(model, {
    template: TITLE,
    answerTokens: ANSWER_TOKENS,
    schema: objectOf({ title: { type: "string", maxLength: LONGEST_TITLE } }),
    data: dataOf(work),
  });
  const title = oneLine(answer.title, LONGEST_TITLE);
  if (/\p{L}/u.test(title) && !/^the name\b/i.test(title)) return title;
  warn(`${model.name} gave one run no name, so it is named after its request.`);
  return titleOf(work);
}

export async function askHint(model: Model, work: Work): Promise<Opinion> {
  try {
    const { kind } = await askShort<{ kind: Hint }>(model, {
      template: SIFT,
      answerTokens: ANSWER_TOKENS,
      schema: objectOf({ kind: { type: "string", enum: ["method", "one-off"] } }),
      data: dataOf(work),
    });
    return { hint: kind, why: `${model.name} judged it a ${kind}` };
  } catch (error) {
    if (error instanceof NoVerdict) return { hint: null, why: error.message };
    throw error;
  }
}
