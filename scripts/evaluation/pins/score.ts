/** Counts what a pinned block keeps of the labels, and how much of it is labelled. @module */
import { turnsBefore } from "../../../src/pin/score_history.ts";
import { blockOf } from "../../../src/memory/block.ts";
import { folded, holds } from "../../../src/text/exact.ts";
import { pinsOf } from "../../../src/memory/extract.ts";
import { CATEGORIES } from "../../../src/memory/types.ts";
import { hashOf } from "../../../src/text/hash.ts";
import { type Labelled } from "./labels.ts";

export class PinScore {
  readonly #tallies = new Map<string, [hits: number, total: number]>();
  readonly mistakes: string[] = [];

  #count(name: string, hit: boolean): void {
    const [hits, total] = this.#tallies.get(name) ?? [0, 0];
    this.#tallies.set(name, [hits + Number(hit), total + 1]);
  }

  /** Strings and paths count only where they were `judged`. */
  addSession({ session, labels, needed }: Labelled, judged: boolean): void {
    const { markdown, pinned } = blockOf(pinsOf(session.turns));
    for (const { kind, words } of labels) {
      const kept = holds(folded(markdown), words);
      for (const name of ["all labelled items", kind]) this.#count(`Kept: ${name}`, kept);
      if (!kept) this.mistakes.push(`missed ${kind}: ${words}`);
    }
    for (const category of CATEGORIES) {
      const isString = category === "identifiers" || category === "paths";
      if (isString && !judged) continue;
      for (const { text, reason = "" } of pinned[category]) {
        const isNeeded = needed.includes(hashOf(text)) ||
          labels.some(({ words }) => holds(folded(`${text} ${reason}`), words));
        if (judged) this.#count("Needed: all pinned items", isNeeded);
        if (!isString) this.#count("Needed: all but strings and paths", isNeeded);
        this.#count(`Needed: ${category}`, isNeeded);
        if (!isNeeded) this.mistakes.push(`extra ${category} ${hashOf(text)}: ${text}`);
      }
    }
  }

  addCompactions({ session, labels, compactedAt }: Labelled): void {
    for (const [index, { summary }] of session.compactions.entries()) {
      const block = blockOf(pinsOf(turnsBefore(session, index))).markdown;
      const texts = {
        "Summary alone": summary,
        "Block alone": block,
        "Summary and block": `${summary}\n${block}`,
      };
      for (const { kind, words } of labels.filter(({ line }) => line < compactedAt[index])) {
        for (const [source, text] of Object.entries(texts)) {
          const kept = holds(folded(text), words);
          for (const name of ["all", kind]) this.#count(`${source}: ${name}`, kept);
        }
      }
    }
  }

  get lines(): string[] {
    return [...this.#tallies].sort().map(([name, [hits, total]]) =>
      `${name.padEnd(38)}${hits} of ${total} (${Math.round(100 * hits / total)}%)`
    );
  }
}
