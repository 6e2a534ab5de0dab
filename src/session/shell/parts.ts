/** Splits a shell line into the parts that can each be run alone, as they were typed. @module */
import { parse, type SyntaxNode } from "unbash";
import { memoised } from "../../text/memo.ts";
import { parseShell, UNREADABLE } from "./parse.ts";

export interface Part {
  start: number;
  end: number;
}

/** The body of a heredoc lies after its command, outside the part that reads it. */
const OPEN_HEREDOC = /(?<!<)<<(?!<)[^\n]*$/;

function partsUnder(node: SyntaxNode): Part[] {
  if (node.type === "Statement" && !node.background) return partsUnder(node.command);
  return node.type === "AndOr" && !node.operators.includes("||")
    ? node.commands.flatMap(partsUnder)
    : [{ start: node.pos, end: node.end }];
}

/** A line parts at `&&`, `;` and line ends. A pipeline, a loop and `a || b` each stay whole. */
export const partsOfLine: (line: string) => Part[] = memoised((line) => {
  const whole = [{ start: 0, end: line.length }];
  if (parseShell(line).some(({ program }) => program === UNREADABLE)) return whole;
  const parts = parse(line).commands.flatMap(partsUnder);
  return parts.some(({ start, end }) => OPEN_HEREDOC.test(line.slice(start, end))) ? whole : parts;
});
