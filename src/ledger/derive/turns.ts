/** Finds the turn that an id in a decision points at, among the runs that count now. @module */
import { halvesOf } from "../records/turn_head.ts";
import type { Counted, Overlaps } from "./overlap.ts";

export interface TurnPlace {
  counted: Counted;
  /** The turn's place in the run. */
  place: number;
}

const indexes = new WeakMap<Overlaps["counted"], Map<string, TurnPlace>>();

function indexOf({ counted, losers }: Overlaps): Map<string, TurnPlace> {
  const index = new Map<string, TurnPlace>();
  for (const one of counted.values()) {
    one.run.turnHeads.forEach(({ id }, place) => {
      const turn = { counted: one, place };
      for (const half of halvesOf(id)) if (!index.has(half)) index.set(half, turn);
    });
  }
  // A version that no longer counts links the half that changed to the half that did not.
  for (const { id } of losers.flatMap(({ run }) => run.turnHeads)) {
    const halves = halvesOf(id);
    const turn = index.get(halves[0]) ?? index.get(halves[1]);
    for (const half of halves) if (turn && !index.has(half)) index.set(half, turn);
  }
  return index;
}

/** Nothing for a turn that was forgotten, or that this machine has yet to receive. */
export function findTurn(overlaps: Overlaps, id: string): TurnPlace | undefined {
  let index = indexes.get(overlaps.counted);
  if (!index) indexes.set(overlaps.counted, index = indexOf(overlaps));
  const [byWork, byPlace] = halvesOf(id);
  return index.get(byWork) ?? index.get(byPlace);
}
