/** Asks the chat model one question, and gives a checked JSON answer or no verdict. @module */
import type { ChatResponse } from "ollama/browser";
import { NoVerdict } from "../../detect/engine.ts";
import { type Client, TooLong } from "./server/client.ts";
import { CONTEXT_TOKENS } from "./models.ts";
import { conforms, type Schema } from "../schema.ts";
import { byteLength, type Data, fill } from "../template.ts";

export interface Question<T> {
  /** Markdown from prompts/, with `{{slots}}`. It should describe the JSON that it wants. */
  template: string;
  /** Scrubbed text for the slots. */
  data: Data;
  schema: Schema;
  /** A further test of an answer that fits the schema. */
  accept?(answer: T): boolean;
  /** Room for the answer: 128 unless given, and at most `LONGEST_ANSWER`. */
  tokens?: number;
}

const SHORT_ANSWER = 128;
export const LONGEST_ANSWER = CONTEXT_TOKENS / 2;
/** Under half the window at two bytes to a token, so a count above half is a sign of a cut. */
const PROMPT_BYTES = 8000;
const FITTINGS = 3;

/** Throws `NoVerdict` when the server fails or the model gives no answer that fits. */
export async function askJson<T>(client: Client, question: Question<T>): Promise<T> {
  const quick = await reply(client, question, false);
  const answer = answerIn(quick, question) ?? await secondTry(client, question, quick);
  if (answer !== undefined) return answer;
  const fault = quick.message?.content && quick.done_reason === "length"
    ? "did not finish its answer"
    : quick.message?.content
    ? "did not answer in the JSON that was asked for"
    : quick.message?.thinking
    ? "only thought and gave no answer"
    : "gave an empty answer";
  throw new NoVerdict(
    `${client.settings.local_model} ${fault}; update Ollama, or set local_model to another model.`,
  );
}

/**
 * With thinking off, some models ignore `format` and some say nothing, so they may think. A model
 * that cannot think would only repeat itself, unless it ran out of room.
 */
async function secondTry<T>(
  client: Client,
  question: Question<T>,
  first: Partial<ChatResponse>,
): Promise<T | undefined> {
  const { capabilities } = await client.describe(client.settings.local_model);
  if (capabilities?.includes("thinking") ?? true) {
    return answerIn(await reply(client, question, undefined), question);
  }
  if (first.done_reason !== "length") return undefined;
  const tokens = 2 * (question.tokens ?? SHORT_ANSWER);
  return answerIn(await reply(client, { ...question, tokens }, false), question);
}

/** A reply to the whole prompt. When the prompt was too long, its data is halved and sent again. */
async function reply<T>(
  client: Client,
  { template, data, schema, tokens = SHORT_ANSWER }: Question<T>,
  think: false | undefined,
): Promise<Partial<ChatResponse>> {
  const room = think === false ? Math.min(tokens, LONGEST_ANSWER) : LONGEST_ANSWER;
  let bytes = PROMPT_BYTES;
  for (let fitting = 0; fitting < FITTINGS; fitting++) {
    const content = fill(template, data, bytes);
    try {
      const response = await client.chat({
        messages: [{ role: "user", content }],
        format: schema,
        think,
        options: { temperature: 0, seed: 1, num_ctx: CONTEXT_TOKENS, num_predict: room },
      });
      if (!showsCut(response.prompt_eval_count ?? 0)) return response;
    } catch (error) {
      if (!(error instanceof TooLong)) throw error;
    }
    bytes = (byteLength(template) + byteLength(content)) / 2;
  }
  throw new NoVerdict(
    `${client.settings.local_model} could not read the whole question, even shortened; ` +
      `set local_model to a model with a window of ${CONTEXT_TOKENS} tokens.`,
  );
}

/**
 * Ollama cuts a long prompt to its window, or to a few tokens over half of it, and says nothing.
 * The window is smaller than ours when the model's own is. A whole prompt that lands on such a
 * count by chance only costs one more request.
 */
function showsCut(count: number): boolean {
  return count >= CONTEXT_TOKENS / 2 - 1 ||
    [1024, 2048].some((edge) => count >= edge - 1 && count <= edge + 4);
}

function answerIn<T>(response: Partial<ChatResponse>, question: Question<T>): T | undefined {
  const content = response.message?.content;
  if (typeof content !== "string") return undefined;
  let answer: T;
  try {
    answer = JSON.parse(content.trim().replace(/^```(?:json)?([^]*)```$/, "$1"));
  } catch {
    return undefined;
  }
  const fits = conforms(answer, question.schema) && (question.accept?.(answer) ?? true);
  return fits ? answer : undefined;
}
