/** Shortens a project's turns to the lines that a model reads in search of procedures. @module */
import { ownWords } from "../../../session/prompt.ts";
import { groupBy } from "../../../text/collections.ts";
import { headOf, oneLine, tailOf } from "../../../text/shorten.ts";
import type { Asked } from "../follow_ups.ts";
import type { Request } from "../request.ts";

export interface Line {
  /** Each time that it was said: a turn, then the bare go-aheads after it. */
  times: Request[][];
  /** The person's words, on one line and not yet shortened. */
  words: string;
}

/** A follow-up this short says "yes" or "go on", and needs no line of its own. */
const BARE_BYTES = 16;
/** With fewer words of their own, what the person pasted says what they want. */
const FEW_WORDS = 60;
/** Equal words that are shorter, as in "fix it", may mean something else each time. */
const SELF_CONTAINED = 60;
const FEWEST_REPEATS = 3;
/** Rules are often stated last, so the end of a prompt gets this share of its room. */
const TAIL_SHARE = 0.4;
const STEP_LENGTH = 32;

const encoder = new TextEncoder();

export function wordsIn(prompt: string): string {
  const own = ownWords(prompt);
  return oneLine(own.length < FEW_WORDS ? prompt : own, Infinity);
}

/** The start and the end of a text, in about that many bytes. */
export function bothEnds(text: string, bytes: number): string {
  const length = Math.floor(bytes * text.length / (encoder.encode(text).length || 1));
  if (text.length <= length) return text;
  const tail = Math.floor(length * TAIL_SHARE);
  return `${headOf(text, length - tail).replace(/ \S{0,12}$/, "")} … ${
    tailOf(text, tail).replace(/^\S{0,12} /, "")
  }`;
}

/** The most telling things that ran, in the order in which they did. */
export function whatRan(turns: readonly Request[], most: number): string[] {
  // An edit is listed again as "file NAME", which says more.
  const steps = [...new Map(turns.flatMap((turn) => turn.steps))].filter(([name]) =>
    !name.startsWith("edit ")
  );
  const telling = new Set(steps.toSorted((a, b) => b[1] - a[1]).slice(0, most));
  return steps.filter((step) => telling.has(step)).map(([name]) => oneLine(name, STEP_LENGTH));
}

/** The commands that ran in the most sessions. */
export function usualSteps(turns: readonly Request[], most: number): string[] {
  const uses = turns.flatMap((turn) => turn.commands.map((command) => ({ ...turn, command })));
  return [...groupBy(uses, ({ command }) => command)]
    .sort((a, b) => sessionsIn(b[1]) - sessionsIn(a[1])).slice(0, most)
    .map(([command]) => oneLine(command, STEP_LENGTH));
}

/** Takes the turns in order, and the same turns as requests with their follow-ups. */
export function linesOf(
  turns: readonly Request[],
  asked: readonly Asked[],
  promptOf: (turn: Request) => string,
): Line[] {
  const followUps = new Set(asked.flatMap((one) => one.turns.slice(1)));
  const lines: Line[] = [];
  for (const turn of turns) {
    const words = wordsIn(promptOf(turn));
    const open = lines.at(-1)?.times[0];
    const isBare = words === "" ||
      (followUps.has(turn) && encoder.encode(words).length <= BARE_BYTES);
    if (isBare && open?.[0].run === turn.run) open.push(turn);
    else if (words !== "") lines.push({ times: [[turn]], words });
  }
  const equal = groupBy(lines, ({ words }) => words);
  return lines.flatMap((line) => {
    const repeats = equal.get(line.words)!;
    if (repeats.length < FEWEST_REPEATS || line.words.length < SELF_CONTAINED) return [line];
    return line === repeats[0] ? [{ ...line, times: repeats.flatMap(({ times }) => times) }] : [];
  });
}

export function turnsOf(lines: readonly Line[]): Request[] {
  return lines.flatMap(({ times }) => times.flat());
}

export function sessionsIn(turns: readonly Pick<Request, "session">[]): number {
  return new Set(turns.map(({ session }) => session)).size;
}
