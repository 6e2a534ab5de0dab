/**
 * Reads a Claude Code transcript a second time, for pinning, to get the text that a Session leaves
 * out: the middle of long prompts, and what the agent said between tool calls.
 *
 * @module
 */
import type { ExtraText, FullTurn } from "../../../memory/types.ts";
import { personsPrompt } from "../../../session/prompt.ts";
import type { Compaction, Scrub, Session } from "../../../session/types.ts";
import { blocksOf, idOf, type Row, rowOf, stringOf, textOf } from "../../reading/json.ts";
import { readRows } from "../../reading/lines.ts";
import { Branches } from "./branches.ts";
import { CAPS, keepEnds } from "../../../session/scrub/excerpt.ts";

const LONGEST_PROMPT = 200_000;
const LONGEST_ASIDE = 12_000;
/** How many turns to search for a prompt: some, such as a subagent's refusals, have no row here. */
const LOOK_AHEAD = 8;
const ANSWERED = /^User has answered your questions: /;

function peerMessages(text: string): string[] {
  if (!/^\s{0,9}<teammate-message[ >]/.test(text)) return [];
  return text.split(/<teammate-message[^<>]{0,400}>/).slice(1)
    .map((message) => message.split("</teammate-message>")[0].trim())
    .filter((message) => !message.startsWith("{"));
}

/** Each chosen answer, and the notes that the person typed beside it. */
function answersIn(result: string): string[] {
  if (!ANSWERED.test(result)) return [];
  return result.split('"="').slice(1).flatMap((rest) => {
    const [answer] = rest.split(/"(?:, "|\. You can now| user notes: | selected preview:)/);
    const notes = / user notes: ([^]*?)(?:, "[^"]*$|\. You can now)/.exec(rest)?.[1];
    return notes && notes !== answer.trim() ? [answer, notes] : [answer];
  });
}

function isSummary({ isCompactSummary, message }: Row): boolean {
  return !!isCompactSummary ||
    textOf(rowOf(message).content).startsWith(
      "This session is being continued from a previous conversation",
    );
}

/** Adds each row's text to its turn, which it finds by the row's prompt or call id. */
class FullTurnBuilder {
  readonly turns: (FullTurn & { extraTexts: ExtraText[] })[];
  readonly #turnOfCall = new Map<string, number>();
  #current = -1;

  #lastCall?: string;
  readonly #compactions: Compaction[];

  constructor({ turns, compactions }: Session, private readonly scrub: Scrub) {
    this.#compactions = [...compactions];
    this.turns = turns.map((turn) => ({ ...turn, extraTexts: [] }));
    turns.forEach(({ steps }, index) => steps.forEach(({ id }) => this.#turnOfCall.set(id, index)));
  }

  #note(from: ExtraText["from"], text: string): void {
    if (text.trim() === "") return;
    const kept = keepEnds(text, LONGEST_ASIDE, this.scrub);
    this.turns[Math.max(0, this.#current)].extraTexts.push({ from, text: kept });
  }

  #prompt(raw: string): void {
    for (const message of peerMessages(raw)) this.#note("peer", message);
    const text = personsPrompt(raw)?.text;
    if (!text) return;
    const capped = keepEnds(text, CAPS.prompt, this.scrub);
    const ahead = this.turns.slice(this.#current + 1, this.#current + 1 + LOOK_AHEAD)
      .findIndex((turn) => turn.prompt === capped);
    if (ahead < 0) return;
    this.#current += ahead + 1;
    if (text.length > CAPS.prompt) {
      this.turns[this.#current].prompt = keepEnds(text, LONGEST_PROMPT, this.scrub);
    }
  }

  #result(block: Row): void {
    const result = textOf(block.content);
    const turn = this.turns[this.#current];
    const step = turn?.steps.findLast(({ id }) => id === idOf(block.tool_use_id));
    if (step?.tool === "AskUserQuestion") {
      for (const answer of answersIn(result)) this.#note("answer", answer);
    }
    const next = this.turns[this.#current + 1];
    if (step?.refused && next?.origin === "refusal" && result.includes(next.prompt.slice(0, 20))) {
      this.#current++;
    }
  }

  #summary(): void {
    const { id, turns: begun, summary: text } = this.#compactions.shift()!;
    const compaction = { id, afterCall: this.#lastCall };
    this.turns[Math.max(0, begun - 1)].extraTexts.push({ from: "summary", text, compaction });
  }

  add(row: Row): void {
    const { content, model } = rowOf(row.message);
    const attachment = rowOf(row.attachment);
    if (row.type === "assistant" && !row.isApiErrorMessage && model !== "<synthetic>") {
      for (const { id } of blocksOf(content).filter(({ type }) => type === "tool_use")) {
        this.#lastCall = idOf(id);
        this.#current = Math.max(this.#current, this.#turnOfCall.get(idOf(id)) ?? -1);
      }
      this.#note("agent", textOf(content));
    } else if (row.type === "user" && isSummary(row)) {
      if (this.#compactions.length > 0) this.#summary();
    } else if (row.type === "user") {
      for (const block of blocksOf(content)) if (block.type === "tool_result") this.#result(block);
      this.#prompt(textOf(content));
    } else if (attachment.type === "queued_command") this.#prompt(textOf(attachment.prompt));
    else if (attachment.hookEvent === "SessionStart") {
      this.#note("summary", [attachment.content].flat().map(stringOf).join("\n"));
    }
  }
}

export async function withExtraTexts(
  path: string,
  session: Session,
  scrub: Scrub,
): Promise<FullTurn[]> {
  const follower = new FullTurnBuilder(session, scrub);
  const branches = new Branches();
  // The first reading has already warned of bad lines.
  for await (const row of session.rewound ? readRows(path, () => {}) : []) {
    if (row.isSidechain !== true) branches.add(row);
  }
  const seen = new Set<unknown>(branches.rewound());
  for await (const row of readRows(path, () => {})) {
    if (row.isSidechain === true || seen.has(row.uuid)) continue;
    if (row.uuid) seen.add(row.uuid);
    follower.add(row);
  }
  return follower.turns;
}
