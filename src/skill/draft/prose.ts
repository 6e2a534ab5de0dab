/** Has an Ollama model write the sentences around a draft's steps, which it cannot change. @module */
import DRAFT from "../../../prompts/draft.md" with { type: "text" };
import type { Model } from "../../model/model.ts";
import type { Data } from "../../model/prompt.ts";
import { objectOf } from "../../model/schema.ts";
import { askShort, shortPrompt } from "../../model/short_question.ts";
import { oneLine } from "../../text/shorten.ts";
import type { Prose } from "./builtin/body.ts";
import type { Facts } from "./builtin/facts.ts";

const MOST_ANSWER_TOKENS = 4096;
const TEXT = { type: "string" } as const;

function dataOf(facts: Facts, note = ""): Data {
  return {
    asked: [...facts.askedAs, ...facts.requests, facts.dictated],
    steps: facts.steps.map(({ kind, tool, text }, at) =>
      `${at + 1}. ${kind === "code" ? "change the code" : `${tool}: ${oneLine(text, 200)}`}`
    ),
    note,
  };
}

export function prosePrompt(model: Model, facts: Facts, note?: string): string {
  return shortPrompt(model, DRAFT, dataOf(facts, note));
}

/** Throws `NoVerdict`. */
export async function askProse(model: Model, facts: Facts, note?: string): Promise<Prose> {
  const answer = await askShort<Prose>(model, {
    template: DRAFT,
    data: dataOf(facts, note),
    schema: objectOf({ description: TEXT, summary: TEXT, steps: { type: "array", items: TEXT } }),
    accept: ({ description }) => /\p{L}/u.test(description),
    answerTokens: Math.min(300 + 40 * facts.steps.length, MOST_ANSWER_TOKENS),
  });
  // A command in prose would escape the check against the runs, so such a sentence goes.
  const words = (text: string, most: number): string =>
    /`|:\/\/|[|$]|(?:^|\s)--?[a-z]/i.test(text) ? "" : oneLine(text, most);
  // With a label too few or too many, there is no telling which step each belongs to.
  const labels = answer.steps.length === facts.steps.length ? answer.steps : [];
  return {
    description: words(answer.description, 400) || facts.title,
    summary: words(answer.summary, 400),
    steps: labels.map((label) => words(label.replace(/^\d+[.)] /, ""), 120)),
  };
}
