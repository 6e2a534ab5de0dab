/** Groups of ids. @module */

export class Union {
  readonly #parent = new Map<string, string>();

  leader(id: string): string {
    let top = id;
    for (let up = this.#parent.get(top); up !== undefined; up = this.#parent.get(top)) top = up;
    for (let at = id; at !== top;) {
      const next = this.#parent.get(at)!;
      this.#parent.set(at, top);
      at = next;
    }
    return top;
  }

  /** Joins two groups under the smaller of their leaders. */
  join(a: string, b: string): void {
    const [first, second] = [this.leader(a), this.leader(b)].sort();
    this.attach(second, first);
  }

  /** Puts the group of `id` under the leader of `to`. */
  attach(id: string, to: string): void {
    const [from, top] = [this.leader(id), this.leader(to)];
    if (from !== top) this.#parent.set(from, top);
  }
}
