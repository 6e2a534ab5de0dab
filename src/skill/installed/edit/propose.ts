/** Proposes an edit to a skill: from a person's instruction, or from what failed under it. @module */
import BRIEF from "../../../../commands/edit-skill.md" with { type: "text" };
import { UserError } from "../../../system/errors.ts";
import type { Host } from "../../../system/host.ts";
import { type AgentSettings, askAgent } from "../../../model/agent/ask.ts";
import { codeBlock, codeSpan } from "../../document/markup.ts";
import { sectionText, withSection } from "../../document/sections.ts";
import type { Stumble } from "../lifecycle.ts";
import { type Edit, propose, refuseSecrets } from "./proposal.ts";
import type { Installed } from "../scan.ts";

/** All that the agent is sent. */
export function editPrompt(skill: Installed, instruction: string): string {
  return `${BRIEF}\n## Instruction\n\n${instruction}\n\n## SKILL.md\n\n${
    codeBlock(skill.text, "markdown")
  }\n`;
}

/** Agents tend to wrap a file in a fence, or to say a word before it. */
function fileIn(reply: string): string {
  const start = Math.max(0, reply.search(/^---$/m));
  const fence = /^(`{3,})\w*\s*$/m.exec(reply.slice(0, start))?.[1];
  const end = fence ? reply.lastIndexOf(`\n${fence}`) : -1;
  return `${reply.slice(start, end > start ? end : undefined).trim()}\n`;
}

export async function proposeByAgent(
  host: Host,
  settings: AgentSettings,
  skill: Installed,
  instruction: string,
): Promise<Edit> {
  refuseSecrets(skill, settings.scrub);
  const answer = await askAgent(host, settings, editPrompt(skill, instruction));
  if ("declined" in answer) throw new UserError(`The agent declined: ${answer.declined}`);
  return propose(host, skill, fileIn(answer.text));
}

/** The skill with each failure and its fix added to its pitfalls. It takes no model. */
export function withPitfalls(skill: Installed, stumbles: Stumble[]): string {
  if (stumbles.length === 0) {
    throw new UserError(
      `No run under ${skill.name} had a failure and a fix that it lacks; there is nothing to add.`,
    );
  }
  const items = stumbles.map(({ failed, error, fix }) =>
    `- ${codeSpan(failed)} failed${error && ` with ${codeSpan(error)}`}. ` +
    `What worked: ${fix.map(codeSpan).join(", then ")}.`
  );
  const pitfalls = [sectionText(skill.text, "Pitfalls"), ...items].filter(Boolean).join("\n");
  return withSection(skill.text, "Pitfalls", pitfalls, { before: /^provenance/i });
}
