/** Has a model write a handover's narrative. The pinned block never passes through it. @module */
import template from "../../prompts/handover.md" with { type: "text" };
import { inert } from "../memory/block.ts";
import type { Story } from "../memory/narrative.ts";
import { askJson } from "../model/ollama/ask.ts";
import { Client } from "../model/ollama/server/client.ts";
import { conforms, objectOf } from "../model/schema.ts";
import { fill } from "../model/template.ts";
import { makeScrub } from "../session/scrub/scrub.ts";
import { UserError } from "../system/errors.ts";
import type { Host } from "../system/host.ts";
import type { Settings } from "../system/settings.ts";
import { askAgent, describeAgent } from "../model/agent/ask.ts";

export type Narrator = "ollama" | "agent";

interface Told {
  built: string[];
  left: string[];
}

const SENTENCES = { type: "array", items: { type: "string" } } as const;
const SCHEMA = objectOf({ built: SENTENCES, left: SENTENCES });
const PROMPT_BYTES: Record<Narrator, number> = { ollama: 8000, agent: 30_000 };
const ANSWER_TOKENS = 1024;

/** Who would be asked, and what. */
export function requestFor(
  host: Host,
  settings: Settings,
  narrator: Narrator,
  story: Story,
): { model: string; prompt: string } {
  const model = narrator === "ollama"
    ? settings.local_model
    : describeAgent(host, settings).argv.join(" ");
  return { model, prompt: fill(template, story, PROMPT_BYTES[narrator]) };
}

function markdownOf({ built, left }: Told): string {
  const part = (title: string, sentences: string[]): string[] =>
    sentences.length > 0
      ? [`### ${title}`, sentences.map((sentence) => `- ${inert(sentence)}`).join("\n")]
      : [];
  return [...part("Built", built), ...part("Left open", left)].join("\n\n");
}

function toldIn(reply: string): Told | null {
  try {
    const told = JSON.parse(reply.slice(reply.indexOf("{"), reply.lastIndexOf("}") + 1));
    return conforms(told, SCHEMA) ? told : null;
  } catch {
    return null;
  }
}

export async function narrate(
  host: Host,
  settings: Settings,
  narrator: Narrator,
  story: Story,
): Promise<string> {
  const scrub = makeScrub(settings.scrub);
  if (narrator === "ollama") {
    const accept = ({ built }: Told): boolean => built.some((sentence) => sentence.trim() !== "");
    const question = { template, data: story, schema: SCHEMA, tokens: ANSWER_TOKENS, accept };
    return scrub(markdownOf(await askJson<Told>(new Client(settings), question)));
  }
  const answer = await askAgent(host, settings, requestFor(host, settings, narrator, story).prompt);
  if ("declined" in answer) {
    throw new UserError(`The agent declined (${answer.declined}); use --with builtin.`);
  }
  // An agent that answers in prose has still written a narrative.
  const told = toldIn(answer.text);
  return told ? scrub(markdownOf(told)) : answer.text;
}
