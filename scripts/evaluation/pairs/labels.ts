/** Reads the labelled pairs of runs in fixtures/labels. @module */
import { trim } from "../../../src/detect/cut/trim.ts";
import type { Work } from "../../../src/session/run.ts";
import type { Step, StepKind } from "../../../src/session/types.ts";
import { UserError } from "../../../src/system/errors.ts";

export interface RunPair {
  name: string;
  /** Whether the two runs are one skill. */
  same: boolean;
  runs: [Work, Work];
}

export const PAIR_FILES = ["pairs.txt", "pairs_later.txt", "pairs_opposites.txt"].map((name) =>
  new URL(`../../../fixtures/labels/${name}`, import.meta.url)
);

export function readPairs(path: string | URL): RunPair[] {
  const blocks = Deno.readTextFileSync(path).replace(/^#.*\n/gm, "").trim().split(/\n\n+/);
  return blocks.map((block) => {
    const [heading, ...runs] = block.split("\n> ");
    const label = /^(one|two): (.+)$/.exec(heading);
    if (!label || runs.length !== 2) {
      throw new UserError(
        `Cannot read the pair "${heading.split("\n")[0]}": write "one: NAME" or "two: NAME", ` +
          `then two runs that each begin with "> PROMPT".`,
      );
    }
    return { name: label[2], same: label[1] === "one", runs: [workOf(runs[0]), workOf(runs[1])] };
  });
}

function workOf(text: string): Work {
  const [prompt, ...lines] = text.split("\n");
  return trim([{ prompt, origin: "typed", reply: "", steps: lines.map(stepOf) }]);
}

function stepOf(line: string, index: number): Step {
  const text = line.replace(/^! /, "");
  const facts = { id: `call${index}`, outcome: text === line ? "ok" : "failed" } as const;
  const [, tool, rest] = /^(read|edit|write|mcp__\S+) (.*)$/.exec(text) ?? [];
  if (!tool) return { ...facts, tool: "shell", kind: "shell", text };
  return { ...facts, tool, kind: tool.startsWith("mcp") ? "mcp" : tool as StepKind, text: rest };
}
