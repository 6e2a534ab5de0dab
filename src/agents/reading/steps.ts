/** Turns tool calls into steps, in one form for all agents. @module */
import { excerptOf, isErrorText } from "../../session/output.ts";
import { scrubJson } from "../../session/scrub/json.ts";
import type { Scrub, Step, StepKind } from "../../session/types.ts";
import { idOf, type Row, rowOf, stringOf } from "./json.ts";
import { CAPS, keepEnds, keepHead } from "../../session/scrub/excerpt.ts";

export interface Toolbox {
  /** Each tool's kind, and the input fields that make up its text. */
  tools: Readonly<Record<string, readonly [StepKind, ...string[]]>>;
  /** The tools with which the agent keeps its own notes. */
  bookkeeping: RegExp;
}

function describe(
  box: Toolbox,
  tool: string,
  input: Row,
  scrub: Scrub,
): Pick<Step, "kind" | "text"> {
  if (!Object.hasOwn(box.tools, tool)) {
    if (tool.startsWith("mcp__")) {
      return { kind: "mcp", text: scrubJson(input, CAPS.arguments, scrub) };
    }
    if (box.bookkeeping.test(tool)) return { kind: "meta", text: "" };
    return { kind: "other", text: scrubJson(input, CAPS.label, scrub) };
  }
  const [kind, ...fields] = box.tools[tool];
  const text = fields.map((field) => stringOf(input[field])).filter(Boolean).join(" ").trim();
  // The end of a long command matters: it often runs the script that a heredoc wrote.
  if (kind === "shell") return { kind, text: keepEnds(text, CAPS.command, scrub) };
  return { kind, text: keepHead(text, CAPS.label, scrub) };
}

/** Gives a call whose result is not known yet. MCP tools are named `mcp__server__tool`. */
export type StepReader = (id: string, name: unknown, input: unknown, scrub: Scrub) => Step;

export function stepReader(box: Toolbox): StepReader {
  return (id, name, input, scrub) => {
    // A small model may put a whole command where the tool's name belongs.
    const given = stringOf(name);
    const tool = idOf(/\s/.test(given) ? keepHead(given, CAPS.label, scrub) : given) || "unknown";
    return { id, tool, ...describe(box, tool, rowOf(input), scrub), outcome: "unknown" };
  };
}

export interface Result {
  output: string;
  failed: boolean;
  /** It was interrupted, or it goes on in the background. */
  unfinished?: boolean;
  /** The person or a rule stopped it before it ran. */
  refused?: boolean;
  /** It ended, and nothing tells its exit status. */
  noStatus?: boolean;
}

/** A line of nothing but these prints files, so its output is not kept. */
const PRINTS_FILES =
  /^\s*(?:cd|cat|bat|nl|head|tail|sed|awk|grep|rg|jq|env|printenv|git (?:show|diff|cat-file))\b/;

function keepsOutput(step: Step): boolean {
  if (step.kind !== "shell") return false;
  return !step.text.split(/&&|[|;\n]/).every((command) => PRINTS_FILES.test(command));
}

/** Some tools report a failure only in their answer. What a file holds says nothing of the call. */
function answersWithError({ kind }: Step, output: string): boolean {
  if (kind === "shell") return false;
  if (output.startsWith("<tool_use_error>")) return true;
  if (kind === "agent") return /^(?:API Error\b|Agent terminated early|Error: )/.test(output);
  return kind !== "read" && kind !== "search" && isErrorText(output);
}

/** A failed edit quotes the file after this. */
const QUOTED_FILE = /\nString: [^]*/;

export function withResult(step: Step, result: Result, scrub: Scrub): Step {
  const failed = result.failed || answersWithError(step, result.output);
  if (result.refused) return { ...step, outcome: "failed", refused: true };
  if (result.unfinished) return step;
  const settled: Step = {
    ...step,
    outcome: failed ? "failed" : result.noStatus ? "unknown" : "ok",
  };
  if (!failed && !keepsOutput(step)) return settled;
  const printed = step.kind === "shell"
    ? result.output
    : result.output.replace(QUOTED_FILE, "").replace(/<\/?tool_use_error>/g, "");
  const output = excerptOf(printed, failed, scrub);
  return output ? { ...settled, output } : settled;
}
