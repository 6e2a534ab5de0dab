/** The question that has a model say which groups, from different batches, are the same. @module */
import JOIN from "../../../prompts/find_join.md" with { type: "text" };
import { WORTHS } from "../../detect/find/finding.ts";
import { sessionsIn, usualSteps } from "../../detect/find/model/digest.ts";
import type { Group } from "../../detect/find/model/groups.ts";
import { oneLine } from "../../text/shorten.ts";
import type { Question } from "../model.ts";
import { asData, withSlots } from "../prompt.ts";
import { objectOf } from "../schema.ts";
import { IDS, SENTENCE } from "./group_question.ts";

export interface JoinAnswer {
  same: (Pick<Group, "title" | "worth"> & { ids: number[] })[];
}

export const JOIN_ANSWER_TOKENS = 1800;

const CHARACTERS_PER_STEP = 50;

const SCHEMA = objectOf({
  same: {
    type: "array",
    maxItems: 60,
    items: objectOf({
      title: SENTENCE,
      worth: { type: "string", enum: [...WORTHS, "rule"] },
      ids: IDS,
    }),
  },
});

/** `example` is how many characters of its first request a group shows. */
export function groupText({ title, worth, turns, quotes }: Group, example: number): string {
  const said = quotes.length > 0 ? "" : oneLine(turns[0].text, example);
  const ran = said ? usualSteps(turns, Math.ceil(example / CHARACTERS_PER_STEP)) : [];
  return [
    `x${sessionsIn(turns)} ${worth} ${asData(title)}`,
    said && asData(said),
    ran.length > 0 && `ran ${asData(ran.join(", "))}`,
  ].filter(Boolean).join(" ");
}

export function joinQuestion(groups: readonly Group[], example: number): Question<JoinAnswer> {
  const lines = groups.map((group, at) => `${at + 1} ${groupText(group, example)}`);
  const prompt = withSlots(JOIN, { groups: lines.join("\n") });
  return { prompt, schema: SCHEMA, answerTokens: JOIN_ANSWER_TOKENS };
}
