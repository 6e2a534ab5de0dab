/**
 * The agent that is running this program, as a `Model`. It cannot be called, so a question ends
 * the command, and the agent runs the command again with the answer.
 *
 * @module
 */
import { NoVerdict } from "../../detect/engine.ts";
import type { Scrub } from "../../session/types.ts";
import { hashOf } from "../../text/hash.ts";
import { CutOff, TooLong } from "../errors.ts";
import type { Model } from "../model.ts";
import { answerIn } from "./output.ts";

/** About 55,000 tokens, which leaves the session room for its own work. */
const PROMPT_BYTES = 200_000;

export interface GivenAnswer {
  /** The key of the question that it answers. */
  key: string;
  text: string;
}

/** No `NoVerdict`, which callers take as a model's failure and work around. */
export class Unanswered extends Error {
  readonly key: string;

  constructor(readonly prompt: string) {
    super("The question has no answer yet.");
    this.key = hashOf(prompt).slice(0, 8);
  }
}

/** `isUsed` says whether the given answer's question was asked. */
export function relayModel(scrub: Scrub, given?: GivenAnswer): Model & { isUsed(): boolean } {
  let isUsed = false;
  return {
    kind: "agent",
    name: "this agent",
    isUsed: () => isUsed,
    destination: () => Promise.resolve({ to: "the running agent", resolves: true }),
    promptBytes: () => PROMPT_BYTES,
    // deno-lint-ignore require-await
    async ask(question) {
      const open = new Unanswered(question.prompt);
      if (open.key !== given?.key) throw open;
      isUsed = true;
      try {
        const printed = { code: 0, stdout: given.text, stderr: "", overflowed: false };
        return answerIn(printed, question, scrub, 0);
      } catch (error) {
        // These would have a pass ask about half as much, where the agent need only answer again.
        const isHalving = error instanceof CutOff || error instanceof TooLong;
        throw isHalving ? new NoVerdict(error.message) : error;
      }
    },
  };
}
