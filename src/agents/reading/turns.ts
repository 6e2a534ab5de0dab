/** Collects a transcript's turns and calls as they are met, for readers of Codex and Gemini. @module */
import { settleOutcome } from "../../session/outcome.ts";
import { personsPrompt } from "../../session/prompt.ts";
import { byUse, remotesIn } from "../../session/remotes.ts";
import type { Compaction, Scrub, Session, Step, Turn } from "../../session/types.ts";
import { timeOf } from "./json.ts";
import { type Result, withResult } from "./steps.ts";
import { CAPS, keepEnds } from "../../session/scrub/excerpt.ts";

export class Turns {
  readonly turns: Turn[] = [];
  readonly remotes: string[] = [];
  readonly #compactions: Compaction[] = [];
  /** One call may be several steps. */
  readonly #calls = new Map<string, Step[]>();
  readonly rewound = new Set<Turn>();

  constructor(private readonly scrub: Scrub) {}

  /** Opens a turn, unless the text is the client's own. */
  prompt(raw: string, time: unknown): void {
    const prompt = personsPrompt(raw);
    if (prompt) this.open(keepEnds(prompt.text, CAPS.prompt, this.scrub), prompt.origin, time);
  }

  open(prompt: string, origin: Turn["origin"], time: unknown): void {
    const at = timeOf(time);
    this.turns.push({ prompt, origin, ...(at && { at }), steps: [], reply: "" });
  }

  /** The last turn that still stands. */
  get current(): Turn | undefined {
    return this.turns.findLast((turn) => !this.rewound.has(turn));
  }

  /** The person took back all but the first `count` of the turns that began. */
  rewindTo(count: number): void {
    for (const turn of this.turns.slice(count)) this.rewound.add(turn);
  }

  say(words: string, turn = this.current): void {
    if (turn && words.trim()) turn.reply = keepEnds(words.trim(), CAPS.reply, this.scrub);
  }

  has(call: string): boolean {
    return this.#calls.has(call);
  }

  /** Adds a call's steps to the current turn, unless the call was seen before. */
  begin(call: string, steps: Step[], time: unknown): void {
    if (this.has(call)) return;
    if (!this.current) this.open("", "none", time);
    this.#calls.set(call, steps);
    for (const step of steps) this.current!.steps.push(step);
  }

  /** Takes out a call that turned out not to have run, or to be recorded under another id. */
  drop(call: string): void {
    const steps = this.#calls.get(call) ?? [];
    const turn = this.turns.findLast((turn) => turn.steps.includes(steps[0]));
    if (turn) turn.steps = turn.steps.filter((step) => !steps.includes(step));
    this.#calls.delete(call);
  }

  /** Sets a call's outcome. The first definite result is kept, as later copies may be shortened. */
  complete(call: string, resultOf: (step: Step) => Result): void {
    for (const step of this.#calls.get(call) ?? []) {
      if (step.outcome !== "unknown" || step.output) continue;
      const result = resultOf(step);
      Object.assign(step, settleOutcome(withResult(step, result, this.scrub)));
      if (step.kind === "shell") this.remotes.push(...remotesIn(step.text, result.output));
    }
  }

  summarise(id: string, text: string): void {
    if (!text.trim() || this.#compactions.some((known) => known.id === id)) return;
    const summary = keepEnds(text, CAPS.summary, this.scrub);
    this.#compactions.push({ id, turns: this.turns.length, summary });
  }

  /** Holds the rewound turns too. `null` when there was no conversation. */
  session(facts: Pick<Session, "id" | "agent" | "cwd">): Session | null {
    if (this.turns.length === 0) return null;
    const found = { turns: this.turns, compactions: this.#compactions };
    return { ...facts, source: "transcript", remotes: byUse(this.remotes), ...found };
  }
}
