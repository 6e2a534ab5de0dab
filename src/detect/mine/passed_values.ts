/** Values that pass from one step to another: the branch checked out is the one pushed. @module */
import { type Action, isDistinctive } from "../action/action.ts";
import { roleOf } from "../action/file_role.ts";

export interface Handles {
  /** What the step was given as arguments. */
  given: string[];
  /** What it only holds in prose or prints. Two steps can share such a word by chance. */
  mentioned: string[];
}

const MOST_WORDS = 40;

export function handlesOf(action: Action): Handles {
  const given: string[] = [];
  const mentioned = wordsOf(action.step.output ?? "").filter((word) => /\d/.test(word));
  for (const { text } of action.values) {
    // All work reads, edits, tests and stages the same file of code.
    const isCode = /\.[a-z]{1,5}$|\/(?:\.\.\.)?$/.test(text) &&
      /^(?:source|test)$/.test(roleOf(text));
    const loose = /\s/.test(text) || action.purpose === "check" ||
      (!isDistinctive(action) &&
        (isCode || !action.verb.includes(" ") || action.verb === "git add"));
    (loose ? mentioned : given).push(...wordsOf(text));
  }
  return { given, mentioned };
}

/** A value that two steps share, if there is one. */
export function handedBetween(one: Handles, other: Handles): string | undefined {
  return one.given.find((value) =>
    other.given.includes(value) || other.mentioned.includes(value)
  ) ??
    other.given.find((value) => one.mentioned.includes(value));
}

/** Whether the values that were shared differ enough between runs not to be constants. */
export function vary(values: readonly (string | undefined)[]): boolean {
  return new Set(values).size >= Math.max(2, Math.min(4, values.length / 2));
}

/** The words of a text, the last part of each path, and the numbers and versions inside them. */
function wordsOf(text: string): string[] {
  const words = text.slice(0, 400).split(/[\s=:@,;'"()[\]{}#?&]+/, MOST_WORDS);
  const parts = words.flatMap((word) => [
    word,
    word.slice(word.lastIndexOf("/") + 1).replace(/\.[a-z]{1,5}$/, "").replace(/^\d+[_-]/, ""),
    ...word.match(/\d+(?:[.-]\d+)*/g) ?? [],
  ]);
  return [...new Set(parts)].filter((part) => part.length >= (/^\d+$/.test(part) ? 2 : 3));
}
