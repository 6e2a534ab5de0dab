/** Remembers a function's recent results, within a fixed amount of memory. @module */
import { sameItems } from "./collections.ts";

const CHARACTERS = 1_000_000;
const ENTRY_COST = 250;

const resets: (() => void)[] = [];

/** Empties the memory of every function that `memoised` made. */
export function forgetResults(): void {
  for (const reset of resets) reset();
}

/** Keeps two generations: when the newer one is full, what was not used since is let go. */
export function memoised<T extends object | string>(
  compute: (key: string) => T,
): (key: string) => T {
  let recent = new Map<string, T>();
  let older = new Map<string, T>();
  let size = 0;
  resets.push(() => [older, recent, size] = [new Map(), new Map(), 0]);
  return (key) => {
    const known = recent.get(key);
    if (known !== undefined) return known;
    const value = older.get(key) ?? compute(key);
    size += key.length + ENTRY_COST;
    if (size > CHARACTERS) [older, recent, size] = [recent, new Map(), 0];
    recent.set(key, value);
    return value;
  };
}

/** The result for one list of objects. It is let go with the first of them. */
export class LastResult<T> {
  #kept = new WeakMap<object, { inputs: object[]; result: T }>();

  of(inputs: readonly object[], compute: () => T): T {
    if (inputs.length === 0) return compute();
    const kept = this.#kept.get(inputs[0]);
    if (kept && sameItems(kept.inputs, inputs)) return kept.result;
    const result = compute();
    this.#kept = new WeakMap([[inputs[0], { inputs: [...inputs], result }]]);
    return result;
  }
}
