/**
 * Knows a sentence that is meant to last though it has no word of command. People dash off what is
 * for the moment, and write out in full what is to hold.
 *
 * @module
 */
import type { Sentence } from "../../text/sentences.ts";
import { reportsFault } from "../rules/instruction.ts";
import { isTimeless, moodOf } from "./mood.ts";

const WRITTEN_OUT = /^\p{Lu}.*[.?]$/u;
const FEWEST_WORDS = 3;
const MOST_WORDS = 16;

export function isMaxim({ text, bare }: Sentence): boolean {
  const { length } = bare.split(" ");
  return WRITTEN_OUT.test(text) && length >= FEWEST_WORDS && length <= MOST_WORDS &&
    moodOf(bare) !== "question" && isTimeless(bare) && !reportsFault(bare);
}
