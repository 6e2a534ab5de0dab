/** Has a model tell what a session built and left open, for `pin --handover`. @module */
import template from "../../prompts/handover.md" with { type: "text" };
import { inert } from "../memory/block.ts";
import type { Story } from "../memory/narrative.ts";
import { NotJson } from "../model/errors.ts";
import type { Model } from "../model/model.ts";
import { declineIn } from "../model/reply.ts";
import { objectOf } from "../model/schema.ts";
import { askShort, shortPrompt } from "../model/short_question.ts";
import { UserError } from "../system/errors.ts";

interface Narrative {
  built: string[];
  left: string[];
}

const SENTENCES = { type: "array", items: { type: "string" } } as const;
const SCHEMA = objectOf({ built: SENTENCES, left: SENTENCES });

/** Who would be asked, and what. Nothing is sent. */
export async function narrativeRequest(
  model: Model,
  story: Story,
): Promise<{ model: string; prompt: string }> {
  const argv = model.kind === "agent" ? (await model.destination()).argv : undefined;
  return { model: argv?.join(" ") ?? model.name, prompt: shortPrompt(model, template, story) };
}

function markdownOf({ built, left }: Narrative): string {
  const part = (title: string, sentences: string[]): string[] =>
    sentences.length > 0
      ? [`### ${title}`, sentences.map((sentence) => `- ${inert(sentence)}`).join("\n")]
      : [];
  return [...part("Built", built), ...part("Left open", left)].join("\n\n");
}

export async function narrate(model: Model, story: Story): Promise<string> {
  // A small model may say nothing in valid JSON. An agent that lists nothing as built means it.
  const accept = ({ built }: Narrative): boolean =>
    model.kind === "agent" || built.some((sentence) => sentence.trim() !== "");
  try {
    return markdownOf(await askShort(model, { template, data: story, schema: SCHEMA, accept }));
  } catch (error) {
    if (!(error instanceof NotJson) || model.kind !== "agent") throw error;
    const declined = declineIn(error.reply);
    if (declined) throw new UserError(`The agent declined (${declined}); use --with builtin.`);
    // An agent that answers in prose has still written a narrative.
    return error.reply;
  }
}
