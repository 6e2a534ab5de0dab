/** Writes the "Open questions" section of a draft. @module */
import { numbered, type Question } from "./read.ts";
import { listItem } from "./markup.ts";
import { QUESTIONS_HEADING, withSection } from "./sections.ts";

export const MOST_QUESTIONS = 3;
export const MOST_ANSWERS = 3;
/** These two answers act on the commands that their question names. */
export const KEEP = "Keep it";
export const REMOVE = "Remove it";

/** Sections that are added to a draft go before this one, which stays last. */
export const PROVENANCE = /^Provenance$/;

export function questionList(questions: readonly Question[]): string {
  return numbered(questions).map(({ question, answers, number }) =>
    listItem(
      `${number}.`,
      [question, ...answers.slice(0, MOST_ANSWERS).map((answer) => `- ${answer}`)].join("\n"),
    )
  ).join("\n");
}

export function withQuestions(text: string, questions: readonly Question[]): string {
  const where = { replaces: QUESTIONS_HEADING, before: PROVENANCE };
  return withSection(text, "Open questions", questionList(questions), where);
}
