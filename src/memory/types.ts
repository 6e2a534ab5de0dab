/**
 * The types of pinning: the items kept through a compaction, and the turns that they come from.
 *
 * @module
 */
import type { Turn } from "../session/types.ts";

export const CATEGORIES = [
  "constraints",
  "corrections",
  "rejected",
  "identifiers",
  "paths",
] as const;
export type Category = typeof CATEGORIES[number];

export interface Item {
  /** Word for word, on one line. */
  text: string;
  /** The index of the turn that holds it. */
  turn: number;
  /** Why an approach was ruled out, where `text` does not say. Word for word too. */
  reason?: string;
  /** The command that did the job of one that failed. */
  worked?: string;
  /** The call that the person refused with these words. */
  refused?: string;
  /** Another agent said it, not the person. */
  peer?: boolean;
  /** Its wording only suggests that it matters, so it is the first to go when room is short. */
  faint?: boolean;
}

export type Memory = Record<Category, Item[]>;

/**
 * Text that a turn does not keep: what the `agent` said between calls, a message from a `peer`
 * agent, the person's `answer` to a question, or a `summary` that may hold a pinned block.
 */
export interface ExtraText {
  from: "agent" | "peer" | "answer" | "summary";
  text: string;
  /** For the summary of a compaction: its id, and the last call of the turn before it. */
  compaction?: { id: string; afterCall?: string };
}

export interface FullTurn extends Turn {
  extraTexts?: ExtraText[];
}

export function perCategory<T>(make: (category: Category) => T): Record<Category, T> {
  const entries = CATEGORIES.map((category) => [category, make(category)]);
  return Object.fromEntries(entries);
}

export function extraTextsFrom(turn: FullTurn, from: ExtraText["from"]): string[] {
  return (turn.extraTexts ?? []).filter((extra) => extra.from === from).map(({ text }) => text);
}

/** All that the agent said in a turn, in order. */
export function agentsWords(turn: FullTurn): string[] {
  const said = extraTextsFrom(turn, "agent");
  return said.length > 0 ? said : [turn.reply];
}
