/** An inverted index: finds the lists that share enough terms with a given one. @module */

export interface TermList {
  /** Only lists of one scope are compared. */
  scope: string;
  terms: readonly string[];
  /** How many terms another list must share, and what share of both lists that must be. */
  least: number;
  share: number;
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

  search({ terms, least, share }: TermList, visit: (item: Item) => void): void {
    const [counts, sizes, items] = [this.#counts, this.#sizes, this.#items];
    const lists = terms.map((term) => this.#places.get(term) ?? []);
    for (const places of lists) for (let at = 0; at < places.length; at++) counts[places[at]]++;
    for (const places of lists) {
      for (let at = 0; at < places.length; at++) {
        const place = places[at];
        const count = counts[place];
        counts[place] = 0;
        if (count >= least && 2 * count >= share * (terms.length + sizes[place])) {
          visit(items[place]);
        }
      }
    }
  }
}
