/** Small helpers that group, order and compare lists. @module */

export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function sameItems<T>(a: readonly T[], b: ArrayLike<T>): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

export function without(one: readonly string[], other: readonly string[]): string[] {
  return one.filter((item) => !other.includes(item));
}

/** Whether each list has an item that the other lacks. */
export function differBothWays(one: readonly string[], other: readonly string[]): boolean {
  return without(one, other).length > 0 && without(other, one).length > 0;
}

/** A number from 0 for each item, the same for items that are the same. */
export function numbered<T>(items: readonly T[]): Int32Array {
  const numbers = new Map([...new Set(items)].map((item, number) => [item, number]));
  return Int32Array.from(items, (item) => numbers.get(item)!);
}
