/** An inverted index: finds the lists that share enough terms with a given one. @module */

export interface TermList {
  /** Only lists of one scope are compared. */
  scope: string;
  terms: readonly string[];
  /** How many terms another list must share, and what share of both lists that must be. */
  least: number;
  share: number;
}

type Limits = Pick<TermList, "least" | "share">;

/** `sizes` is the length of both lists together, and `count` how many terms they share. */
function isAlikeEnough({ least, share }: Limits, count: number, sizes: number): boolean {
  return count >= least && 2 * count >= share * sizes;
}

function holds(sorted: readonly number[], place: number): boolean {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < place) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === place;
}

export class TermTable<Item, Term = string> {
  #items: Item[] = [];
  #sizes: number[] = [];
  #shortest = Infinity;
  #places = new Map<Term, number[]>();
  /** All zero between searches. */
  #counts = new Uint16Array(16);

  add(terms: readonly Term[], item: Item): void {
    for (const term of terms) {
      if (!this.#places.has(term)) this.#places.set(term, []);
      this.#places.get(term)!.push(this.#items.length);
    }
    this.#items.push(item);
    this.#sizes.push(terms.length);
    this.#shortest = Math.min(this.#shortest, terms.length);
    if (this.#items.length > this.#counts.length) {
      this.#counts = new Uint16Array(this.#items.length * 2);
    }
  }

  search(terms: ArrayLike<Term>, limits: Limits): Item[] {
    const [counts, sizes, found] = [this.#counts, this.#sizes, [] as Item[]];
    const lists: number[][] = [];
    for (let at = 0; at < terms.length; at++) {
      const places = this.#places.get(terms[at]);
      if (places) lists.push(places);
    }
    const mayDo = (count: number): boolean =>
      isAlikeEnough(limits, count, terms.length + this.#shortest);
    if (!mayDo(lists.length)) return found;
    // The commonest terms, as many as cannot be enough, are only looked up for what the rest find.
    lists.sort((a, b) => a.length - b.length);
    const common: number[][] = [];
    while (!mayDo(common.length + 1)) common.push(lists.pop()!);
    for (const places of lists) for (let at = 0; at < places.length; at++) counts[places[at]]++;
    for (const places of lists) {
      for (const place of places) {
        let count = counts[place];
        counts[place] = 0;
        const both = terms.length + sizes[place];
        if (count === 0 || !isAlikeEnough(limits, count + common.length, both)) continue;
        for (const others of common) if (holds(others, place)) count++;
        if (isAlikeEnough(limits, count, both)) found.push(this.#items[place]);
      }
    }
    return found;
  }
}
