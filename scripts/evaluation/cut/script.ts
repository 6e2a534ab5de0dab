/**
 * Reads made-up conversations. A blank line ends one, and `#` begins a comment. Each other line is
 * `> prompt`, `< reply`, `$ command`, `mcp server__tool {arguments}`, or `read`, `edit`, `write` or
 * `search` with its text. `!` before a step says that it failed.
 *
 * @module
 */
import type { Step, StepKind, Turn } from "../../../src/session/types.ts";

const TOOLS: Record<string, [StepKind, string]> = {
  $: ["shell", "Bash"],
  read: ["read", "Read"],
  edit: ["edit", "Edit"],
  write: ["write", "Write"],
  search: ["search", "Grep"],
};

export function readScript(text: string): Turn[][] {
  const conversations: Turn[][] = [[]];
  for (const [number, line] of text.split("\n").entries()) {
    const turns = conversations.at(-1)!;
    const [mark, rest] = firstWord(line);
    if (mark === "#") continue;
    if (mark === "") conversations.push([]);
    else if (mark === ">") turns.push({ prompt: rest, origin: "typed", steps: [], reply: "" });
    else if (turns.length === 0) throw new Error(`Line ${number + 1} comes before any prompt.`);
    else if (mark === "<") turns.at(-1)!.reply = rest;
    else turns.at(-1)!.steps.push(stepOf(number + 1, mark, rest));
  }
  return conversations.filter((turns) => turns.length > 0);
}

function stepOf(number: number, mark: string, text: string): Step {
  const name = mark.replace(/^!/, "");
  const common = { id: `line${number}`, outcome: name === mark ? "ok" : "failed" } as const;
  if (name === "mcp") {
    const [tool, json] = firstWord(text);
    return { ...common, kind: "mcp", tool: `mcp__${tool}`, text: json };
  }
  if (!Object.hasOwn(TOOLS, name)) throw new Error(`Line ${number} has no step called "${name}".`);
  const [kind, tool] = TOOLS[name];
  return { ...common, kind, tool, text };
}

function firstWord(line: string): [string, string] {
  const [first, ...rest] = line.trim().split(" ");
  return [first, rest.join(" ")];
}
