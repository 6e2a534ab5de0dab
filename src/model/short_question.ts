/** Asks about a record that may lose detail, and shortens it until the model can read it. @module */
import { TooLong } from "./errors.ts";
import type { Model, ModelKind, Question } from "./model.ts";
import { byteLength, type Data, fittedPrompt } from "./prompt.ts";

export interface ShortQuestion<T> extends Omit<Question<T>, "prompt"> {
  /** Markdown from prompts/, with `{{slots}}`. */
  template: string;
  data: Data;
}

/** Well below what would fit, since a longer prompt costs time on Ollama and money on an agent. */
const BYTES: Record<ModelKind, number> = { ollama: 8000, agent: 30_000 };
const HALVINGS = 2;

/** The prompt that `askShort` sends first. */
export function shortPrompt(model: Model, template: string, data: Data): string {
  return fittedPrompt(template, data, BYTES[model.kind]);
}

/** When the model cannot read the whole prompt, the data is halved and sent again. */
export async function askShort<T>(
  model: Model,
  { template, data, ...question }: ShortQuestion<T>,
): Promise<T> {
  let prompt = shortPrompt(model, template, data);
  for (let halvings = 0;; halvings++) {
    try {
      return await model.ask({ ...question, prompt });
    } catch (error) {
      if (!(error instanceof TooLong) || halvings === HALVINGS) throw error;
      prompt = fittedPrompt(template, data, (byteLength(template) + byteLength(prompt)) / 2);
    }
  }
}
