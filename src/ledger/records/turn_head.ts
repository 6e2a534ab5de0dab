/**
 * Gives every stored turn an id, so that a decision can point at it without quoting it.
 *
 * An id is two hashes, and either one finds the turn again. The first is of the turn's work, and
 * survives a fork and a new cut. The second is of its place and prompt in the session, and survives
 * a turn that grows, or a transcript that takes the place of what the hooks saw.
 *
 * @module
 */
import { isAlwaysKept, type Run } from "../../session/run.ts";
import { hashOf } from "../../text/hash.ts";

export interface TurnHead {
  id: string;
  /** When the prompt was sent, in ISO 8601; empty when unknown. */
  at: string;
  /** Its first stored call. */
  call?: string;
}

const HALF = 12;

export function turnHeadsOf(run: Pick<Run, "id" | "session" | "turn" | "turns">): TurnHead[] {
  const timesAsked = new Map<string, number>();
  return run.turns.map(({ prompt, steps, mark, at = "" }, index) => {
    const times = timesAsked.get(prompt) ?? 0;
    timesAsked.set(prompt, times + 1);
    const work = mark ?? (steps.find(isAlwaysKept) ?? steps[0])?.id;
    const byWork = work ? hashOf(work) : hashOf(run.id, prompt, String(times));
    const byPlace = hashOf(run.session, String(run.turn + index), prompt);
    return { id: byWork.slice(0, HALF) + byPlace.slice(0, HALF), at, call: steps[0]?.id };
  });
}

export function halvesOf(id: string): [byWork: string, byPlace: string] {
  return [id.slice(0, HALF), id.slice(HALF)];
}

/** A test for the given turns, under these ids or those of another version of their runs. */
export function isAmongTurns(ids: Iterable<string>): (id: string) => boolean {
  const halves = new Set([...ids].flatMap(halvesOf));
  return (id) => halves.size > 0 && halvesOf(id).some((half) => halves.has(half));
}
