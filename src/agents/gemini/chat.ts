/**
 * Builds turns and steps from the records of a Gemini CLI session. The client writes a message
 * again whenever it changes, and later shortens or drops old ones; steps that were once seen are
 * kept.
 *
 * @module
 */
import { hashOf } from "../../text/hash.ts";
import type { Scrub, Turn } from "../../session/types.ts";
import { blocksOf, idOf, type Row, rowOf, rowsOf, stringOf } from "../reading/json.ts";
import { RepeatedIds, signOf } from "../reading/repeated_ids.ts";
import type { Turns } from "../reading/turns.ts";
import type { FolderFinder } from "./folder.ts";
import { requestIn } from "./prompt.ts";
import { resultOf, stepOf } from "./tools.ts";

function wordsOf(content: unknown): string {
  return blocksOf(content).map((part) => part.thought ? "" : stringOf(part.text)).join("");
}

export class Chat {
  header: Row = {};
  /** By message id: its turn, its position among the messages, and how many turns began before it. */
  readonly #messages = new Map<string, { turn?: Turn; place: number; begun: number }>();
  /** By turn: the position of the message that is its reply so far. */
  readonly #replies = new Map<Turn | undefined, number>();
  /** By a prompt's hash: how many turns began before it. */
  readonly #prompts = new Map<string, number>();
  /** After a summary the client writes the latest messages again, under new ids. */
  #isCopying = false;
  readonly #ids = new RepeatedIds();
  /** By call id: how often it was scheduled anew, and whether that is where it stands. */
  readonly #scheduled = new Map<string, { times: number; isScheduled: boolean }>();

  constructor(
    private readonly turns: Turns,
    private readonly finder: FolderFinder,
    private readonly scrub: Scrub,
  ) {}

  add(record: Row): void {
    if (record.projectHash) {
      this.header = { ...record, messages: [] };
      this.finder.hash = stringOf(record.projectHash);
    }
    const target = this.#messages.get(idOf(record.$rewindTo));
    if (target) this.turns.rewindTo(target.begun);
    if (record.type) this.#addMessage(record);
    for (const message of rowsOf(record.messages ?? rowOf(record.$set).messages)) {
      this.#addMessage(message);
    }
    for (const update of rowsOf(rowOf(record.$patch).updates)) {
      for (const call of rowsOf(update.toolCalls)) this.#addResults(call.result);
    }
    if (record.$patch || rowOf(record.$set).messages) this.#isCopying = false;
  }

  #addMessage(message: Row): void {
    const id = idOf(message.id) || hashOf(JSON.stringify(message));
    const known = this.#messages.get(id);
    const words = wordsOf(message.content);
    const begun = known?.begun ?? this.#copied(message, words) ?? this.turns.turns.length;
    if (message.type === "user") this.#addResults(message.content);
    if (message.type === "user" && !known) this.#addPrompt(id, words, message);
    const { turn, place } = known ?? { turn: this.turns.current, place: this.#messages.size };
    this.#messages.set(id, { turn, place, begun });
    if (message.type !== "gemini") return;
    if (message.model || message.toolCalls) this.#isCopying = false;
    if (this.#isCopying) return;
    rowsOf(message.toolCalls).forEach((call, index) =>
      this.#addCall(this.#idOf(idOf(call.id) || `~${id}:${index}`, id, call), call)
    );
    if (words.trim() && place >= (this.#replies.get(turn) ?? 0)) {
      this.#replies.set(turn, place);
      this.turns.say(words, turn);
    }
  }

  /** For the copy of an earlier prompt: how many turns began before the original. */
  #copied({ type }: Row, words: string): number | undefined {
    return this.#isCopying && type === "user" ? this.#prompts.get(hashOf(words)) : undefined;
  }

  #addPrompt(id: string, words: string, { content, displayContent, timestamp }: Row): void {
    if (words.startsWith("<session_context>")) this.finder.consider(words);
    else if (words.includes("</state_snapshot>")) {
      this.turns.summarise(id, words);
      this.#isCopying = true;
    } else if (!rowsOf(content).some((part) => part.functionResponse)) {
      if (this.#isCopying && this.#prompts.has(hashOf(words))) return;
      this.#prompts.set(hashOf(words), this.turns.turns.length);
      // A custom command is sent as the text of its file, and shown as it was typed.
      const [request, shown] = [requestIn(words), wordsOf(displayContent)];
      this.turns.prompt(request && shown.startsWith("/") ? shown : request, timestamp);
    }
  }

  /** The client writes a call whose id it has seen over the earlier one, in that one's message. */
  #idOf(given: string, message: string, { status, timestamp, args }: Row): string {
    const last = this.#scheduled.get(given);
    const isScheduled = status === "scheduled";
    const times = (last?.times ?? 0) + Number(isScheduled && last?.isScheduled === false);
    this.#scheduled.set(given, { times, isScheduled });
    const call = signOf(stringOf(timestamp), args);
    return this.#ids.ofCall(given, `${message} ${times}`, call);
  }

  #addCall(id: string, call: Row): void {
    const { name, args, timestamp, status, result, resultDisplay } = call;
    if (!this.turns.has(id)) {
      this.turns.begin(id, [stepOf(id, name, args, this.finder.folder(), this.scrub)], timestamp);
    }
    const { file_path, absolute_path } = rowOf(args);
    this.finder.consider(stringOf(rowOf(resultDisplay).filePath ?? absolute_path ?? file_path));
    if (status === "scheduled") return;
    const responses = rowsOf(result).map((part) => rowOf(part.functionResponse));
    const own = responses.find((each) => idOf(each.id) === idOf(call.id)) ??
      responses.find((each) => !each.id);
    const { output, error } = rowOf(own?.response);
    const fault = stringOf(error) ||
      (status === "error" && (stringOf(resultDisplay) || "It failed."));
    if (fault || status === "success") {
      this.turns.complete(id, (step) => resultOf(step, stringOf(output), fault || ""));
    }
  }

  #addResults(parts: unknown): void {
    for (const part of rowsOf(parts)) {
      const { id, response } = rowOf(part.functionResponse);
      const { output, error } = rowOf(response);
      const call = this.#ids.ofResult(idOf(id));
      this.turns.complete(call, (step) => resultOf(step, stringOf(output), stringOf(error)));
    }
  }
}
