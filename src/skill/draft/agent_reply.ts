/** Takes the skill out of an agent's reply, which may wrap it in talk or in a code fence. @module */
import { cap } from "../../text/shorten.ts";
import { UserError } from "../../system/errors.ts";
import { readSkill, type Skill } from "../document/read.ts";
import { defuse, yamlString } from "../document/markup.ts";
import { partsOf } from "../document/sections.ts";

/** The `---` that opens front matter: a key follows it, perhaps after comments. */
const OPENING = /^---[ \t]*\n(?=(?:#.*\n|\n)*["']?[A-Za-z][\w-]{0,40}["']?:)/m;

/** A last paragraph in which the agent speaks of its own work, perhaps below a rule. */
const CLOSING_REMARK =
  /\n\n(?:-{3,}\n+)?(?:I(?:'ve|'ll| have| \w+ed| made| kept| left)\b|Let me know|Hope th|Would you like|Want me to|Done[.!]|Here(?:'s| is) (?:the|your) (?:updated|revised|edited)|The (?:skill|edit|change) (?:now|has been|is updated))(?:.|\n(?!\n|#))*$/;

/** The reply from its front matter on, without a fence around it or a remark that `old` lacks. */
export function skillFileIn(reply: string, old = ""): string {
  const start = OPENING.exec(reply)?.index ?? 0;
  const lines = reply.slice(start).split("\n");
  const fence = /^(`{3,}|~{3,})\w*$/.exec(reply.slice(0, start).trimEnd().split("\n").at(-1)!)?.[1];
  const end = fence ? lines.findLastIndex((line) => line.trimEnd() === fence) : -1;
  if (end >= 0) return lines.slice(0, end).join("\n");
  const text = lines.join("\n").trimEnd();
  const remark = CLOSING_REMARK.exec(text);
  return `${
    remark && !old.includes(remark[0])
      ? skillFileIn(text.slice(0, remark.index), old).trimEnd()
      : text
  }\n`;
}

/** Models leave colons and `#` unquoted in a description, which YAML refuses or cuts short. */
function withQuotedDescription(text: string): string {
  const [head, body] = partsOf(text);
  const bare = /^description: +([^\s"'|>][^\n]*)\n(?![ \t])/m;
  return head.replace(bare, (_, words) => `description: ${yamlString(words.trim())}\n`) + body;
}

/** Throws `UserError`, with the agent's words, when the reply holds no skill. */
export function skillIn(reply: string): Skill {
  let fault = "has no instructions";
  try {
    const skill = readSkill(withQuotedDescription(skillFileIn(reply)));
    if (skill.body.trim()) {
      return { ...skill, body: defuse(skill.body).replace(/^( *~{3,})!/gm, "$1") };
    }
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    fault = "has no valid front matter";
  }
  throw new UserError(
    `The agent's reply is no SKILL.md, since it ${fault}; try again, or use another writer. It said:\n${
      cap(reply, 1500)
    }`,
  );
}
