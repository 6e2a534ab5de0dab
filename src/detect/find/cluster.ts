/**
 * Groups items by average linkage: two groups join when their members are alike on average. One
 * item that resembles two jobs therefore cannot chain them together.
 *
 * @module
 */
import type { Table } from "./likeness.ts";

/**
 * Gives the places of each group's members. A likeness of `-Infinity` keeps two items apart for
 * good. The table is overwritten.
 */
export function cluster(table: Table, size: number, least: number): number[][] {
  const groups = Array.from({ length: size }, (_, place) => [place]);
  const isOpen = new Uint8Array(size).fill(1);
  // Each group in the chain is the nearest to the one before, until two are nearest to each other.
  const chain: number[] = [];
  for (let start = 0; start < size;) {
    if (chain.length === 0 && !isOpen[start]) {
      start++;
      continue;
    }
    if (chain.length === 0) chain.push(start);
    const [last, before = -1] = [chain.at(-1)!, chain.at(-2)];
    const row = last * size;
    let [nearest, best] = [before, before < 0 ? least : table[row + before]];
    for (let other = 0; other < size; other++) {
      if (table[row + other] > best && isOpen[other] && other !== last) {
        nearest = other;
        best = table[row + other];
      }
    }
    if (nearest < 0) isOpen[chain.pop()!] = 0;
    else if (nearest !== before) chain.push(nearest);
    else {
      chain.length -= 2;
      const [kept, gone] = last < before ? [last, before] : [before, last];
      const share = groups[kept].length / (groups[kept].length + groups[gone].length);
      for (let other = 0; other < size; other++) {
        table[other * size + kept] =
          table[kept * size + other] =
            share * table[kept * size + other] + (1 - share) * table[gone * size + other];
      }
      groups[kept] = groups[kept].concat(groups[gone].splice(0));
      isOpen[gone] = 0;
    }
  }
  return groups.filter((group) => group.length > 0).map((group) => group.sort((a, b) => a - b));
}
