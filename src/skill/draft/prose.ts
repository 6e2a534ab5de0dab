/** Has the local model word a draft. It sees the steps, and cannot change them. @module */
import DRAFT from "../../../prompts/draft.md" with { type: "text" };
import { askJson } from "../../model/ollama/ask.ts";
import { Client } from "../../model/ollama/server/client.ts";
import { probeOllama } from "../../model/ollama/server/probe.ts";
import { objectOf } from "../../model/schema.ts";
import { type Data, fill } from "../../model/template.ts";
import { makeScrub } from "../../session/scrub/scrub.ts";
import { oneLine } from "../../text/shorten.ts";
import type { Settings } from "../../system/settings.ts";
import type { Prose } from "./builtin/body.ts";
import type { Facts } from "./builtin/facts.ts";

/** As much as `askJson` sends at its first try. */
const PROMPT_BYTES = 8000;
const TEXT = { type: "string" } as const;

function dataOf(facts: Facts, note = ""): Data {
  return {
    asked: [...facts.askedAs, ...facts.requests.map(({ lead }) => lead.text), facts.dictated],
    steps: facts.steps.map(({ kind, tool, text }, at) =>
      `${at + 1}. ${kind === "code" ? "change the code" : `${tool}: ${oneLine(text, 200)}`}`
    ),
    note,
  };
}

export function proseRequest(facts: Facts, note?: string): string {
  return fill(DRAFT, dataOf(facts, note), PROMPT_BYTES);
}

export async function describeModel(
  settings: Settings,
): Promise<{ to: string; resolves: boolean }> {
  const { url, reachable, missing } = await probeOllama(settings);
  const resolves = reachable && !missing.includes(settings.local_model);
  return { to: `${settings.local_model} at ${url}`, resolves };
}

/** Throws `NoVerdict`. */
export async function askProse(settings: Settings, facts: Facts, note?: string): Promise<Prose> {
  const answer = await askJson<Prose>(new Client(settings), {
    template: DRAFT,
    data: dataOf(facts, note),
    schema: objectOf({ description: TEXT, summary: TEXT, steps: { type: "array", items: TEXT } }),
    accept: ({ description }) => /\p{L}/u.test(description),
    tokens: 300 + 40 * facts.steps.length,
  });
  const scrub = makeScrub(settings.scrub);
  // A command in prose would escape the check against the runs, so such a sentence goes.
  const words = (text: string, most: number): string =>
    /`|:\/\/|[|$]|(?:^|\s)--?[a-z]/i.test(text) ? "" : oneLine(scrub(text), most);
  // With a label too few or too many, there is no telling which step each belongs to.
  const labels = answer.steps.length === facts.steps.length ? answer.steps : [];
  return {
    description: words(answer.description, 400) || facts.title,
    summary: words(answer.summary, 400),
    steps: labels.map((label) => words(label.replace(/^\d+[.)] /, ""), 120)),
  };
}
