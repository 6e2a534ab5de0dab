/**
 * Finds what a summary must not lose, word for word and with no model. It sweeps from the oldest
 * turn, since that is where the rules are that nobody repeats.
 *
 * @module
 */
import { carriedIn } from "./earlier_block.ts";
import { givenUpIn } from "./dead_ends.ts";
import { wrongCommands } from "./wrong_commands.ts";
import { wordsOf } from "../text/exact.ts";
import { failuresOf } from "./failures.ts";
import { type Statement, statementsOf } from "./statement/classify.ts";
import { identifiersOf, pathsOf } from "./identifiers.ts";
import {
  CATEGORIES,
  type Category,
  extraTextsFrom,
  type FullTurn,
  type Item,
  type Memory,
  perCategory,
} from "./types.ts";
import { onlyWithdraws, StandingRules } from "./statement/withdrawal.ts";

export type { Item, Memory };

class Sweep {
  readonly #items = new Map<string, { category: Category; item: Item }>();
  readonly #rules = new StandingRules();
  /** Apart, so that a guess never takes a withdrawal that was meant for a plain rule. */
  readonly #inferred = new StandingRules();
  /** A summary may still list these, and must not bring them back. */
  readonly #withdrawn = new Set<string>();

  add(category: Category, item: Item, inferred = false): void {
    const words = wordsOf(item.text);
    if (words === "" || this.#items.has(words)) return;
    this.#items.set(words, { category, item });
    const binds = category === "constraints" || category === "corrections";
    if (binds && !item.peer) (inferred ? this.#inferred : this.#rules).add(item);
  }

  carry(earlier: Memory): void {
    for (const category of CATEGORIES) {
      for (const item of earlier[category]) {
        if (!this.#withdrawn.has(wordsOf(item.text))) this.add(category, item);
      }
    }
  }

  /** A withdrawal is pinned as a correction, because the summary may still state the rule. */
  hear({ kind, bare, inferred, ...item }: Statement): void {
    const lifted = (item.peer ? [] : [this.#rules, this.#inferred])
      .flatMap((rules) => rules.lift({ ...item, bare }, kind === "constraints" && !inferred));
    for (const { text } of lifted) {
      this.#items.delete(wordsOf(text));
      this.#withdrawn.add(wordsOf(text));
    }
    if (lifted.length > 0 && (kind !== "constraints" || item.faint || onlyWithdraws(bare))) {
      this.add("corrections", { text: item.text, turn: item.turn });
    } else if (kind) this.add(kind, item, inferred);
  }

  get memory(): Memory {
    const all = [...this.#items.values()];
    return perCategory((wanted) =>
      all.filter(({ category }) => category === wanted).map(({ item }) => item)
        .sort((a, b) => a.turn - b.turn)
    );
  }
}

function swept(given: readonly FullTurn[], infers: boolean): Memory {
  const sweep = new Sweep();
  const pasted = given.map((turn, index) => carriedIn(turn.prompt, index));
  const turns = given.map((turn, index) => ({ ...turn, prompt: pasted[index].rest }));
  turns.forEach((turn, index) => {
    const summaries = extraTextsFrom(turn, "summary").map((text) => carriedIn(text, index).memory);
    // A forked session opens with the summary of its parent.
    if (index === 0) summaries.forEach((memory) => sweep.carry(memory));
    sweep.carry(pasted[index].memory);
    for (const statement of statementsOf(turns, index)) {
      sweep.hear(statement.inferred && !infers ? { ...statement, kind: null } : statement);
    }
    for (const item of givenUpIn(turn, index)) sweep.add("rejected", item);
    summaries.forEach((memory) => sweep.carry(memory));
  });
  const failures = failuresOf(turns);
  for (const item of wrongCommands(failures, turns)) sweep.add("rejected", item);
  for (const item of identifiersOf(turns, failures)) sweep.add("identifiers", item);
  for (const item of pathsOf(turns)) sweep.add("paths", item);
  return sweep.memory;
}

/** All that is worth pinning. Each list is oldest first, and holds no text twice. */
export function pinsOf(turns: readonly FullTurn[]): Memory {
  return swept(turns, true);
}

/** The same without what was only inferred, for a skill or a rules file, where a mistake lasts. */
export function memoryOf(turns: readonly FullTurn[]): Memory {
  return swept(turns, false);
}
