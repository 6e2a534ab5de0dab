/** Maps Copilot CLI's tool calls and results to steps. @module */
import type { Scrub, Step } from "../../session/types.ts";
import { parsedRow, type Row, rowOf, stringOf } from "../reading/json.ts";
import { patchedFiles, patchSteps } from "../reading/patch.ts";
import { type Result, stepReader } from "../reading/steps.ts";

const readStep = stepReader({
  tools: {
    bash: ["shell", "command"],
    powershell: ["shell", "command"],
    local_shell: ["shell", "command"],
    view: ["read", "path"],
    show_file: ["read", "path"],
    create: ["write", "path"],
    edit: ["edit", "path"],
    str_replace: ["edit", "path"],
    insert: ["edit", "path"],
    grep: ["search", "pattern", "path", "paths"],
    rg: ["search", "pattern", "path", "paths"],
    glob: ["search", "pattern", "path", "paths"],
    lsp: ["search", "operation", "file"],
    web_fetch: ["web", "url"],
    web_search: ["web", "query"],
    fetch_copilot_cli_documentation: ["search"],
    skill: ["skill", "skill"],
    task: ["agent", "description"],
  },
  bookkeeping:
    /^(?:(?:read|write|stop|list)_(?:bash|powershell|agents?)|report_intent|update_todo|ask_user|think|task_complete|exit_plan_mode|\w+_memory|(?:session_store_)?sql|tool_search\w*)$/,
});

/** Older versions only join a server's name to its tool's with a hyphen, which no built-in has. */
function nameOf({ toolName, mcpServerName, mcpToolName }: Row, input: Row): string {
  if (mcpServerName) return `mcp__${stringOf(mcpServerName)}__${stringOf(mcpToolName)}`;
  if (toolName === "str_replace_editor") return stringOf(input.command);
  return stringOf(toolName).replace(/^(\S{1,200})-([^-\s]+)$/, "mcp__$1__$2");
}

export function stepsOf(id: string, call: Row, cwd: string, scrub: Scrub): Step[] {
  const input = parsedRow(call.arguments);
  if (call.toolName !== "apply_patch") return [readStep(id, nameOf(call, input), input, scrub)];
  const patch = stringOf(input.input ?? input.patch ?? call.arguments);
  return patchSteps(id, patchedFiles(patch, cwd), scrub);
}

/** The line that the client puts after a command's output. */
const EXIT = /(?:^|\n)<[^<>\n]{0,200}(?:exited|completed) with exit code (-?\d+)>\s*$/;
const RUNNING =
  /(?:^|\n)<command (?:with|started in [a-z ]{1,40} with) \w{0,10}[iI]d: ([^\s>]{1,100})[^<]*$/;
const REFUSED = /^(?:The user rejected|The tool call required approval|Permission .{0,40}denied)/;
const LAST_LINE_CHARACTERS = 1000;

export interface Answer extends Result {
  /** The shell in which the command still runs. */
  shell?: string;
  /** What the person typed when they refused the call. */
  feedback?: string;
}

/** A command that failed is stored as a success, and only its exit code says otherwise. */
export function answerOf({ success, result, error, shellExecution }: Row): Answer {
  const told = stringOf(rowOf(result).content);
  if (success === false) {
    const output = stringOf(rowOf(error).message) || stringOf(error) || told;
    const refused = /^(?:denied|rejected)$/.test(stringOf(rowOf(error).code)) ||
      REFUSED.test(output);
    const feedback = /^The user rejected this tool call\. User feedback: ([^]*)/.exec(output)?.[1];
    return { output, failed: true, refused, feedback };
  }
  const end = told.slice(-LAST_LINE_CHARACTERS);
  const [trailer = "", printed] = EXIT.exec(end) ?? [];
  const code = printed ? +printed : rowOf(shellExecution).exitCode;
  const shell = code === undefined ? RUNNING.exec(end)?.[1] : undefined;
  const output = told.slice(0, told.length - trailer.length);
  return {
    output,
    failed: !!code,
    noStatus: code === undefined,
    unfinished: !!shell,
    shell,
  };
}
