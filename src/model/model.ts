/**
 * The one way to ask a model, be it an Ollama model or the user's own agent. `chooseModel` in
 * choose.ts gives one.
 *
 * @module
 */
import type { ObjectSchema } from "./schema.ts";

export type ModelKind = "agent" | "ollama";

export interface Question<T = string> {
  /** Scrubbed. With a schema, it must also describe the JSON in words: an agent sees no schema. */
  prompt: string;
  /** With it, the answer is the JSON object, checked against it. Without, it is the text. */
  schema?: ObjectSchema;
  /** A further test of a JSON answer that fits the schema. */
  accept?(answer: T): boolean;
  /** Room for the answer in an Ollama model's window; 1,024 unless given. */
  answerTokens?: number;
  /** Ends the agent's process or the request, and `ask` rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** Where a prompt would go, for a dry run to show. */
export interface Destination {
  /** The agent's command line, or the model and its server. */
  to: string;
  /** The agent's command line word by word, with `{PROMPT}` still in it. */
  argv?: string[];
  /** Whether the agent's program, or the server with the model, is there. */
  resolves: boolean;
}

/** What would leave this program, and for where. */
export interface Sending extends Destination {
  prompt: string;
}

export interface Model {
  readonly kind: ModelKind;
  /** The agent's program, or the Ollama model. */
  readonly name: string;
  /** Asks the model nothing. */
  destination(): Promise<Destination>;
  /**
   * How many bytes of prompt fit beside an answer of that many tokens. For Ollama it is an
   * estimate, since only the server can count tokens: `ask` may take more, or throw `TooLong`.
   */
  promptBytes(answerTokens?: number): number;
  /**
   * Every text in the answer is scrubbed. Any failure is a `NoVerdict` that names cause and fix;
   * errors.ts has the kinds that a caller can act on.
   */
  ask<T = string>(question: Question<T>): Promise<T>;
}
