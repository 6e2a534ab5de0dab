/** Asks about half as much when a model cannot read a question or finish its answer. @module */
import { CutOff, TooLong } from "../../../model/errors.ts";
import type { Question } from "../../../model/model.ts";
import type { Answers } from "./answers.ts";

const MOST_HALVINGS = 2;

/** Gives each part that was asked about, with its answer. */
export async function askInParts<Item, Answer>(
  answers: Answers,
  items: Item[],
  questionOf: (part: Item[]) => Question<Answer>,
  halvings = MOST_HALVINGS,
): Promise<[Item[], Answer][]> {
  const middle = Math.ceil(items.length / 2);
  const [first, second] = [items.slice(0, middle), items.slice(middle)];
  const mayHalve = halvings > 0 && second.length > 0;
  // An interrupted pass may have found out already that the whole is too much.
  if (!mayHalve || !answers.has(questionOf(first))) {
    try {
      return [[items, await answers.ask(questionOf(items))]];
    } catch (error) {
      if (!mayHalve || !(error instanceof TooLong || error instanceof CutOff)) throw error;
    }
  }
  return [
    ...await askInParts(answers, first, questionOf, halvings - 1),
    ...await askInParts(answers, second, questionOf, halvings - 1),
  ];
}
