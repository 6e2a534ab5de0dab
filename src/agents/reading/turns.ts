/** Collects a transcript's turns and calls as they are met. @module */
import { settleOutcome } from "../../session/outcome.ts";
import { personsPrompt } from "../../session/prompt.ts";
import { byUse, remotesIn } from "../../session/remotes.ts";
import type { Compaction, Scrub, Session, Step, Turn } from "../../session/types.ts";
import { hashOf } from "../../text/hash.ts";
import { idOf, stringOf, timeOf } from "./json.ts";
import { type Result, withResult } from "./steps.ts";
import { CAPS, keepEnds } from "../../session/scrub/excerpt.ts";

/** An id that is a count, or none at all, says so little that its turn must help. */
const COUNTED = /^\D*(?:\d{1,4}(?:\D\d{1,4})?)?$/;
const PLACE_CHARACTERS = 10;

export class Turns {
  readonly turns: Turn[] = [];
  readonly remotes: string[] = [];
  readonly #compactions: Compaction[] = [];
  /** One call may be several steps. */
  readonly #calls = new Map<string, Step[]>();
  readonly rewound = new Set<Turn>();

  constructor(private readonly scrub: Scrub) {}

  /** Opens a turn, unless the text is the client's own. */
  prompt(raw: string, time: unknown, arrived?: "queued" | "refusal"): void {
    const prompt = personsPrompt(raw);
    if (!prompt) return;
    const text = keepEnds(prompt.text, CAPS.prompt, this.scrub);
    const last = this.current;
    // Refusing several parallel calls repeats the person's words in each result.
    if (arrived === "refusal" && last?.origin === arrived && last.prompt === text) {
      if (last.steps.length === 0) return;
    }
    this.open(text, prompt.origin === "typed" && arrived || prompt.origin, time);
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

  /**
   * An id that no other call has, for agents that take any model. Some servers give the same ids in
   * every session, even ones that look random. `time` and `place` tell where the call stands, in
   * terms that a fork's copy shares. `shownId` gives the server's id back.
   */
  callId(given: unknown, time: unknown, place: string | number): string {
    // pi joins the two ids that OpenAI gives a call with a bar.
    const id = stringOf(given).split("|", 2).map(idOf).join("|");
    const at = timeOf(time) ?? "";
    // A prompt changes with the rules for scrubbing, so it helps only where the clock is coarse.
    const isExact = at !== "" && !at.endsWith(".000Z");
    const turn = COUNTED.test(id) && this.current?.[isExact ? "at" : "prompt"] || "";
    return `${id || "~"}@${hashOf(`${at} ${place}`, turn).slice(0, PLACE_CHARACTERS)}`;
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
