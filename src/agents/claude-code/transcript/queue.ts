/**
 * Follows the messages that a person typed while Claude Code was working. Some versions record one
 * that the model got in mid-turn only in their `queue-operation` rows.
 *
 * @module
 */
import { personsPrompt } from "../../../session/prompt.ts";
import { type Row, stringOf, textOf } from "../../reading/json.ts";

export class Queue {
  /** How many messages wait, the client's own among them. */
  #size = 0;
  /** The person's waiting messages, the oldest first. */
  #waiting: string[] = [];
  readonly #seen = new Set<string>();

  /** Gives the person's message when the row says that the running turn took it in. */
  add(row: Row): string | undefined {
    const content = textOf(row.content);
    const text = personsPrompt(content)?.text;
    let taken: string | undefined;
    if (row.operation === "enqueue") {
      const key = `${stringOf(row.timestamp)} ${text}`;
      this.#size++;
      if (text && !this.#seen.has(key)) this.#waiting.push(text);
      this.#seen.add(key);
      return;
    }
    // Without content, a row does not say which message left, and the person's go first.
    if (content || row.operation === "remove") {
      const index = content ? this.#waiting.findIndex((waiting) => waiting === text) : 0;
      if (index >= 0) [taken] = this.#waiting.splice(index, 1);
    }
    const isEmptied = row.operation === "popAll" && !content;
    this.#size = isEmptied ? 0 : Math.max(0, this.#size - 1);
    if (this.#size === 0) this.#waiting = [];
    const isAbsorbed = !row.reason || stringOf(row.reason).startsWith("absorbed");
    return row.operation === "remove" && isAbsorbed ? taken : undefined;
  }

  /** A message has a row of its own. Several that waited may share one. */
  delivered(text: string): void {
    this.#waiting = this.#waiting.filter((waiting) => !holdsMessage(text, waiting));
  }
}

export function holdsMessage(text: string, message: string): boolean {
  return `\n${text}\n`.includes(`\n${message}\n`);
}
