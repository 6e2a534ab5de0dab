/** Builds a session's turns from the rows of a Claude Code transcript. @module */
import { hashOf } from "../../../text/hash.ts";
import { personsPrompt } from "../../../session/prompt.ts";
import type { Compaction, PromptOrigin, Scrub, Step, Turn } from "../../../session/types.ts";
import { blocksOf, idOf, type Row, rowOf, stringOf, textOf, timeOf } from "../../reading/json.ts";
import type { Calls } from "./calls.ts";
import { holdsMessage, Queue } from "./queue.ts";
import { CAPS, keepEnds } from "../../../session/scrub/excerpt.ts";

const SUMMARY = "This session is being continued from a previous conversation";

function isFromPerson(row: Row): boolean {
  const { kind } = rowOf(row.origin);
  return !row.isMeta && row.promptSource !== "system" && (kind === undefined || kind === "human");
}

export class Conversation {
  readonly compactions: Compaction[] = [];
  readonly #turns: Turn[] = [];
  /** The rows already taken, since a resumed session may repeat them. */
  readonly #taken = new Set<string>();
  /** The agent's latest text. Only a turn's last is kept, so it is scrubbed when the turn ends. */
  #lastWords = "";
  readonly #queue = new Queue();
  /** The turns that only the queue told of, until a prompt is typed. Their rows may yet come. */
  readonly #fromQueue = new Map<Turn, string>();
  #isDequeued = false;
  /** The row at which each turn began. */
  readonly #rows = new Map<Turn, string>();
  #lastRow = "";

  constructor(private readonly calls: Calls, private readonly scrub: Scrub) {}

  addAssistant(row: Row): void {
    this.#lastRow = stringOf(row.uuid);
    const { content, model } = rowOf(row.message);
    if (row.isApiErrorMessage || model === "<synthetic>") return;
    this.#addSteps(this.calls.begin(row, false), row);
    this.#lastWords = textOf(content).trim() || this.#lastWords;
  }

  addUser(row: Row): void {
    const { content } = rowOf(row.message);
    const blocks = blocksOf(content);
    const besideResult = blocks.some((block) => block.type === "tool_result");
    // Beside a result, the client's note and the person's message are blocks of their own.
    const text = textOf(
      besideResult ? blocks.filter((block) => personsPrompt(stringOf(block.text))) : content,
    );
    this.#lastRow = stringOf(row.uuid);
    this.#noteDelivery(text, besideResult || this.#isDequeued || !isFromPerson(row));
    this.addRefusals(this.calls.finish(row), row);
    if (row.isCompactSummary || text.startsWith(SUMMARY)) return this.#addSummary(text, row);
    if (text.startsWith("<local-command-std")) return this.#dropLocalCommand();
    if (!isFromPerson(row)) return;
    const image = blocks.some((block) => block.type === "image") ? "[Image]" : "";
    this.#addPrompt(text || image, row, besideResult ? "queued" : undefined);
  }

  addAttachment(row: Row): void {
    const attachment = rowOf(row.attachment);
    const { type, commandMode = "prompt", prompt, source_uuid } = attachment;
    if (type !== "queued_command") return;
    this.#lastRow = stringOf(row.uuid);
    this.#noteDelivery(textOf(prompt), true);
    if (commandMode !== "prompt" || !isFromPerson(attachment)) return;
    this.#addPrompt(textOf(prompt), { ...row, uuid: source_uuid ?? row.uuid }, "queued");
  }

  addQueueOperation(row: Row): void {
    this.#isDequeued ||= row.operation === "dequeue";
    const text = this.#queue.add(row);
    // A scheduled prompt goes through the queue too, again and again.
    if (!text || text === this.#fromQueue.get(this.#turns.at(-1)!)) return;
    this.#addPrompt(text, { timestamp: row.timestamp }, "queued");
    this.#fromQueue.set(this.#turns.at(-1)!, text);
  }

  /** A queued message's own row says better when it came and from whom, so it replaces the turn. */
  #noteDelivery(raw: string, wasQueued: boolean): void {
    const text = personsPrompt(raw)?.text;
    if (raw) this.#isDequeued = false;
    if (!text) return;
    this.#queue.delivered(text);
    if (!wasQueued) return this.#fromQueue.clear();
    for (const [turn, message] of this.#fromQueue) {
      if (!holdsMessage(text, message)) continue;
      this.#fromQueue.delete(turn);
      const index = this.#turns.indexOf(turn);
      const before = this.#turns[index - 1];
      if (index < 0 || (!before && turn.steps.length > 0)) continue;
      before?.steps.push(...turn.steps);
      if (before && turn.reply) before.reply = turn.reply;
      this.#turns.splice(index, 1);
      for (const compaction of this.compactions) if (compaction.turns > index) compaction.turns--;
    }
  }

  /** The turns that began at one of these rows. */
  turnsAt(rows: ReadonlySet<string>): Set<Turn> {
    return new Set(this.#turns.filter((turn) => rows.has(this.#rows.get(turn)!)));
  }

  /** Refusing several parallel calls repeats the person's words in each result. */
  addRefusals(said: string[], row: Row): void {
    for (const words of said) {
      this.#addPrompt(words, { timestamp: row.timestamp }, "refusal");
      const [before, added] = this.#turns.slice(-2);
      const repeats = added?.origin === "refusal" && before.origin === "refusal" &&
        before.prompt === added.prompt && before.steps.length === 0 && !before.reply;
      if (repeats) this.#turns.pop();
    }
  }

  #addSteps(steps: Step[], row: Row): void {
    if (steps.length === 0) return;
    if (this.#turns.length === 0) this.#open("", "none", row);
    this.#turns.at(-1)!.steps.push(...steps);
  }

  finish(): Turn[] {
    this.#closeTurn();
    return this.#turns;
  }

  #isNew(row: Row): boolean {
    const uuid = stringOf(row.uuid);
    if (this.#taken.has(uuid)) return false;
    if (uuid) this.#taken.add(uuid);
    return true;
  }

  #addPrompt(raw: string, row: Row, origin?: PromptOrigin): void {
    const prompt = personsPrompt(raw);
    if (!prompt || !this.#isNew(row)) return;
    this.#open(keepEnds(prompt.text, CAPS.prompt, this.scrub), origin ?? prompt.origin, row);
  }

  #open(prompt: string, origin: PromptOrigin, row: Row): void {
    this.#closeTurn();
    const at = timeOf(row.timestamp);
    this.#turns.push({ prompt, origin, ...(at && { at }), steps: [], reply: "" });
    this.#rows.set(this.#turns.at(-1)!, this.#lastRow);
  }

  #closeTurn(): void {
    const turn = this.#turns.at(-1);
    if (turn && this.#lastWords) turn.reply = keepEnds(this.#lastWords, CAPS.reply, this.scrub);
    this.#lastWords = "";
  }

  /** Drops the turn of a slash command that the client handled without asking the model. */
  #dropLocalCommand(): void {
    const turn = this.#turns.at(-1);
    const unanswered = turn?.origin === "command" && turn.steps.length === 0 && !turn.reply;
    const summarised = this.compactions.at(-1)?.turns === this.#turns.length;
    if (unanswered && !this.#lastWords && !summarised) this.#turns.pop();
  }

  #addSummary(text: string, row: Row): void {
    if (!this.#isNew(row)) return;
    this.compactions.push({
      id: idOf(row.uuid) || hashOf(text),
      turns: this.#turns.length,
      summary: keepEnds(text, CAPS.summary, this.scrub),
    });
  }
}
