/**
 * Tells calls apart where a model server gives several the same id, as one does that counts from
 * zero in every reply. The first keeps the id, so a transcript without repeats is not affected.
 *
 * @module
 */
import { stepsOf } from "../../session/run.ts";
import type { Session } from "../../session/types.ts";
import { hashOf } from "../../text/hash.ts";

const REPEAT = /@again\d+/;
const LEVELS_READ = 8;

/** The id for a later use of `given`. `shownId` gives the server's id back. */
export function repeatOf(given: string, earlierUses: number): string {
  return earlierUses === 0 ? given : `${given}@again${earlierUses}`;
}

/** The id that the first use of a repeated one got. */
export function firstUseOf(id: string): string {
  return id.replace(REPEAT, "");
}

/** The ids that a session has more than once, as `firstUseOf` gives them. */
export function repeatedIn(session: Session): Set<string> {
  return new Set(
    stepsOf(session).map(({ id }) => id).filter((id) => REPEAT.test(id)).map(firstUseOf),
  );
}

/** A sign of one call. Only its first levels are read, since arguments may nest without end. */
export function signOf(when: string, call: unknown): string {
  const depths = new WeakMap<object, number>();
  const json = JSON.stringify(call, function (this: object, _, value: unknown) {
    if (typeof value !== "object" || value === null) return value;
    const depth = (depths.get(this) ?? 0) + 1;
    depths.set(value, depth);
    return depth > LEVELS_READ ? null : value;
  });
  return hashOf(when, json ?? "");
}

export class RepeatedIds {
  /** For each id as given: the signs of each of its calls, and which was met last. */
  readonly #uses = new Map<string, { calls: Set<string>[]; last: number }>();

  /** Clients write a call more than once. It is a copy if it shares any of its `signs`. */
  ofCall(given: string, ...signs: string[]): string {
    const calls = this.#uses.get(given)?.calls ?? [];
    const copied = calls.findLastIndex((known) => signs.some((sign) => known.has(sign)));
    const last = copied < 0 ? calls.push(new Set()) - 1 : copied;
    for (const sign of signs) if (sign) calls[last].add(sign);
    this.#uses.set(given, { calls, last });
    return given && repeatOf(given, last);
  }

  /** A result belongs to the call that was met last. */
  ofResult(given: string): string {
    return given && repeatOf(given, this.#uses.get(given)?.last ?? 0);
  }
}
