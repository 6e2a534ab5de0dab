/** The chat model on an Ollama server, as a `Model`. @module */
import type { ChatResponse } from "ollama/browser";
import { NoVerdict } from "../../detect/engine.ts";
import { makeScrub } from "../../session/scrub/scrub.ts";
import { cleanText } from "../../text/shorten.ts";
import { CutOff, NotJson, TooLong } from "../errors.ts";
import type { Model, Question } from "../model.ts";
import { BYTES_PER_TOKEN } from "../prompt.ts";
import { jsonIn } from "../reply.ts";
import { CONTEXT_TOKENS } from "./known_models.ts";
import type { Client } from "./server/client.ts";
import { probeOllama } from "./server/probe.ts";

type Reply = Partial<ChatResponse>;

const ANSWER_TOKENS = 1024;
const THINKING_TOKENS = CONTEXT_TOKENS / 2;
/** What the model's chat template adds around a prompt. */
const TEMPLATE_TOKENS = 64;
/** Longer than the span of counts that `looksCut` takes for one window. */
const PADDING = "\n\nThat is the end of the question. Now reply in the form that it asks for.";

export function ollamaModel(client: Client): Model {
  return {
    kind: "ollama",
    get name() {
      return client.settings.local_model;
    },
    async destination() {
      const { url, reachable, missing, local_model: name } = await probeOllama(client.settings);
      if (reachable) await client.settled();
      return { to: `${name} at ${url}`, resolves: reachable && !missing.includes(name) };
    },
    promptBytes: (answerTokens = ANSWER_TOKENS) =>
      Math.max(0, Math.floor((CONTEXT_TOKENS - TEMPLATE_TOKENS - answerTokens) * BYTES_PER_TOKEN)),
    ask: (question) => ask(client, question),
  };
}

/**
 * Asks with thinking off, and once more if that gives no answer. Some models ignore `format` or
 * say nothing unless they may think. One that cannot think would only repeat itself, unless it ran
 * out of room.
 */
async function ask<T>(client: Client, question: Question<T>): Promise<T> {
  const room = question.answerTokens ?? ANSWER_TOKENS;
  const first = answerIn(client, question, await replyTo(client, question, false, room));
  if (!(first instanceof NoVerdict)) return first;
  const { capabilities } = await client.describe(client.settings.local_model, question.signal);
  const canThink = capabilities?.includes("thinking") ?? true;
  if (!canThink && !(first instanceof CutOff)) throw first;
  const reply = canThink
    ? await replyTo(client, question, undefined, Math.max(THINKING_TOKENS, 2 * room))
    : await replyTo(client, question, false, 2 * room);
  const second = answerIn(client, question, reply);
  if (second instanceof NoVerdict) throw first;
  return second;
}

/** Throws `TooLong` unless the model had the whole prompt in its window until it had answered. */
async function replyTo<T>(
  client: Client,
  { prompt, schema, signal }: Question<T>,
  think: false | undefined,
  room: number,
): Promise<Reply> {
  const send = (content: string): Promise<Reply> =>
    client.chat({
      messages: [{ role: "user", content }],
      format: schema,
      think,
      options: { temperature: 0, seed: 1, num_ctx: CONTEXT_TOKENS, num_predict: room },
    }, signal);
  let reply = await send(prompt);
  // A whole prompt can have such a count by chance. A longer prompt then has another; a cut one not.
  if (looksCut(reply)) reply = await send(prompt + PADDING);
  const used = (reply.prompt_eval_count ?? 0) + (reply.eval_count ?? 0);
  if (!looksCut(reply) && used < CONTEXT_TOKENS - 1) return reply;
  throw new TooLong(
    `${client.settings.local_model} could not read the whole question and answer it; ask about ` +
      `less at a time, or set local_model to a model with a window of ${CONTEXT_TOKENS} tokens.`,
  );
}

/**
 * A server that ignores `truncate: false` cuts a long prompt to its window, or to a few tokens
 * over half of it, and says nothing. The window is smaller than ours when the model's own is.
 */
function looksCut({ prompt_eval_count: count = 0 }: Reply): boolean {
  return [1024, 2048, 4096].some((edge) => count >= edge - 1 && count <= edge + 4);
}

function answerIn<T>(
  { settings }: Client,
  { schema, accept }: Question<T>,
  { message, done_reason }: Reply,
): T | NoVerdict {
  const scrub = makeScrub(settings.scrub ?? []);
  const content = typeof message?.content === "string" ? message.content.trim() : "";
  const failure = (fault: string): string =>
    `${settings.local_model} ${fault}; update Ollama, or set local_model to another model.`;
  if (content === "") {
    return new NoVerdict(
      failure(message?.thinking ? "only thought and gave no answer" : "gave an empty answer"),
    );
  }
  const json = schema && jsonIn(content, schema, scrub, accept);
  const ranOut = done_reason === "length";
  // Some models fill their room with blanks after a whole object, which is still an answer.
  if (json && "answer" in json && (!ranOut || content.startsWith("{"))) return json.answer;
  if (ranOut) {
    return new CutOff(
      `${settings.local_model} did not finish its answer; ask about less at a time, or set local_model to another model.`,
    );
  }
  const text = scrub(cleanText(content));
  return json && "fault" in json
    ? new NotJson(failure(`did not answer in the JSON that was asked for (${json.fault})`), text)
    : text as T;
}
