/** The question that has a small model name and judge one group of the builtin finder. @module */
import JUDGE from "../../../prompts/find_judge.md" with { type: "text" };
import type { Line } from "../../detect/find/model/digest.ts";
import { stemsOf } from "../../text/words.ts";
import type { Question } from "../model.ts";
import { withSlots } from "../prompt.ts";
import { objectOf } from "../schema.ts";
import { lineText, TITLE } from "./group_question.ts";

const KINDS = ["procedure", "routine", "mixed"] as const;

export interface JudgeAnswer {
  title: string;
  kind: typeof KINDS[number];
}

const WIDTH = 180;
const ANSWER_TOKENS = 120;
const SCHEMA = objectOf({ title: TITLE, kind: { type: "string", enum: KINDS } });

export function judgeQuestion(lines: readonly Line[]): Question<JudgeAnswer> {
  const requests = lines.map((line) => lineText(line, WIDTH)).join("\n");
  return { prompt: withSlots(JUDGE, { requests }), schema: SCHEMA, answerTokens: ANSWER_TOKENS };
}

/** A title for a group has two words or more, and words of two of its requests or more. */
export function namesThem(title: string, lines: readonly Line[]): boolean {
  const stems = stemsOf(title);
  const sharing = lines.filter(({ words }) => stemsOf(words).some((stem) => stems.includes(stem)));
  return stems.length > 1 && sharing.length > 1;
}
