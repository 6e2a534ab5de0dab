/** An inverted index: finds the lists that share enough terms with a given one. @module */

export interface TermList {
  /** Only lists of one scope are compared. */
  scope: string;
  terms: readonly string[];
  /** How many terms another list must share, and what share of both lists that must be. */
  least: number;
  share: number;
}

/** Whether a list of this size, which shares `count` terms with `list`, is near it. */
export function isAlikeEnough(list: TermList, count: number, size: number): boolean {
  return count >= list.least && 2 * count >= list.share * (list.terms.length + size);
}

export class TermTable<Item> {
  #items: Item[] = [];
  #sizes: number[] = [];
  #places = new Map<string, number[]>();
  /** All zero between searches. */
  #counts = new Uint16Array(16);

  add(terms: readonly string[], item: Item): void {
    for (const term of terms) {
      if (!this.#places.has(term)) this.#places.set(term, []);
      this.#places.get(term)!.push(this.#items.length);
    }
    this.#items.push(item);
    this.#sizes.push(terms.length);
    if (this.#items.length > this.#counts.length) {
      this.#counts = new Uint16Array(this.#items.length * 2);
    }
  }

  search(list: TermList, visit: (item: Item) => void): void {
    const [counts, sizes, items] = [this.#counts, this.#sizes, this.#items];
    const lists = list.terms.map((term) => this.#places.get(term) ?? []);
    for (const places of lists) for (let at = 0; at < places.length; at++) counts[places[at]]++;
    for (const places of lists) {
      for (let at = 0; at < places.length; at++) {
        const place = places[at];
        const count = counts[place];
        counts[place] = 0;
        if (isAlikeEnough(list, count, sizes[place])) {
          visit(items[place]);
        }
      }
    }
  }
}
