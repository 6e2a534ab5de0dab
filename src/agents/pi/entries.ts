/**
 * Builds turns and steps from the entries of a pi session. They form a tree: each names its parent,
 * and the conversation is the path to the last one. Version 1 has no ids, and is one path.
 *
 * @module
 */
import type { Scrub, Turn } from "../../session/types.ts";
import { hashOf } from "../../text/hash.ts";
import { withoutAttachedFiles } from "../reading/attached_files.ts";
import { blocksOf, idOf, type Row, rowOf, rowsOf, stringOf, textOf } from "../reading/json.ts";
import { Turns } from "../reading/turns.ts";
import { resultOf, stepOf } from "./tools.ts";

/** What the client sends in place of `/skill:name request`. */
const SKILL = /^<skill name="([^"\n]{1,100})" location="[^]*\n<\/skill>\s*/;

function requestIn(content: unknown): string {
  const image = blocksOf(content).some(({ type }) => type === "image") ? "[Image]" : "";
  return withoutAttachedFiles(textOf(content)).replace(SKILL, "/$1 ") || image;
}

export class Entries {
  header: Row = {};
  readonly turns: Turns;
  /** By id: each entry's parent, and the turn that it began. */
  readonly #tree = new Map<string, { parent: string; turn?: Turn }>();
  #leaf = "";
  /** By the model's id: the latest call that has it. */
  readonly #calls = new Map<string, string>();
  #isWorking = false;

  constructor(private readonly scrub: Scrub) {
    this.turns = new Turns(scrub);
  }

  add(entry: Row): void {
    if (entry.type === "session") return void (this.header = entry);
    const id = stringOf(entry.id);
    if (this.#tree.has(id)) return;
    // Where a parent is on a line that was lost, the entry before it stands in.
    const named = stringOf(entry.parentId);
    const parent = entry.parentId === null || this.#tree.has(named) ? named : this.#leaf;
    if (id && parent !== this.#leaf) this.#moveTo(parent);
    const begun = this.turns.turns.length;
    // `--mode json` prints each message as an event.
    if (entry.type === "message" || entry.type === "message_end") {
      const message = rowOf(entry.message);
      this.#addMessage(message, message.timestamp ?? entry.timestamp);
    } else if (entry.type === "compaction") {
      this.#isWorking = false;
      const summary = stringOf(entry.summary);
      this.turns.summarise(hashOf(summary), summary);
    }
    if (id) this.#tree.set(this.#leaf = id, { parent, turn: this.turns.turns[begun] });
  }

  /** The person went to another point with `/tree`. Turns off the path to it are taken back. */
  #moveTo(leaf: string): void {
    this.turns.rewindTo(0);
    for (let node = this.#tree.get(leaf); node; node = this.#tree.get(node.parent)) {
      if (node.turn) this.turns.rewound.delete(node.turn);
    }
    this.#isWorking = false;
  }

  /** Other roles are the client's, an extension's, or a command that the person ran with `!`. */
  #addMessage(message: Row, time: unknown): void {
    const { role, content, stopReason } = message;
    if (role === "user") {
      this.turns.prompt(requestIn(content), time, this.#isWorking ? "queued" : undefined);
    } else if (role === "toolResult") this.#addResult(message, time);
    else if (role === "assistant") {
      this.#isWorking = stopReason === "toolUse";
      this.turns.say(textOf(blocksOf(content).filter(({ type }) => type === "text")));
      // The calls of a reply that broke off never ran.
      if (stopReason === "aborted" || stopReason === "error") return;
      blocksOf(content).filter(({ type }) => type === "toolCall").forEach((call, index) => {
        const id = this.turns.callId(call.id, time, index);
        this.#calls.set(idOf(call.id), id);
        this.turns.begin(id, [stepOf(id, call.name, call.arguments, this.scrub)], time);
      });
    }
  }

  /** A script of code mode lists the calls that it made, without their output. */
  #addResult({ toolCallId, content, isError, nestedCalls }: Row, time: unknown): void {
    const call = this.#calls.get(idOf(toolCallId));
    if (!call) return;
    this.turns.complete(call, () => resultOf(textOf(content), isError === true));
    rowsOf(rowOf(nestedCalls).calls).forEach(({ name, arguments: input, status, error }, index) => {
      const id = `${call}.${index + 1}`;
      this.turns.begin(id, [stepOf(id, name, input, this.scrub)], time);
      if (status === "unfinished") return;
      this.turns.complete(id, () => resultOf(stringOf(error), status === "error"));
    });
  }
}
