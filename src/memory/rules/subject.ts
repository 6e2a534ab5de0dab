/** The stems that say what an instruction is about. @module */
import { stemsOf } from "../../text/words.ts";
import { WRITE_DOWN } from "./instruction.ts";

const PATH_OR_ADDRESS = /\S{0,200}[/\\@]\S{0,200}/g;
/** Words that make a clause an instruction, whatever it is about. */
const GENERAL = new Set(stemsOf(
  "always never dont avoid stop remember ensure keep make used forward skip directly direct 直接 使用 shouldnt doesnt arent ever",
));

export function subjectOf(words: string): string[] {
  const plain = words.replace(WRITE_DOWN, " ").replace(PATH_OR_ADDRESS, " ");
  return stemsOf(plain).filter((stem) => !GENERAL.has(stem));
}
