/** Maps OpenCode's tool calls and results to steps. @module */
import type { Scrub, Step } from "../../session/types.ts";
import { inFolder } from "../reading/folder.ts";
import { type Row, rowOf, stringOf, textOf } from "../reading/json.ts";
import { patchedFiles, patchSteps } from "../reading/patch.ts";
import { type Result, stepReader } from "../reading/steps.ts";

const BOOKKEEPING = /^(?:todo(?:read|write)|question|plan_(?:enter|exit)|batch|invalid|execute)$/;

const readStep = stepReader({
  tools: {
    bash: ["shell", "command"],
    shell: ["shell", "command"],
    read: ["read", "filePath", "path"],
    edit: ["edit", "filePath", "path"],
    multiedit: ["edit", "filePath"],
    write: ["write", "filePath", "path"],
    grep: ["search", "pattern", "path"],
    glob: ["search", "pattern", "path"],
    list: ["search", "path"],
    lsp: ["search", "operation", "filePath"],
    webfetch: ["web", "url"],
    websearch: ["web", "query"],
    codesearch: ["web", "query"],
    skill: ["skill", "name", "id"],
    task: ["agent", "description"],
    subagent: ["agent", "description"],
  },
  bookkeeping: BOOKKEEPING,
});

/** An MCP tool is called `server_tool`, or in a script `server.tool`. */
export function stepsOf(id: string, name: string, input: Row, cwd: string, scrub: Scrub): Step[] {
  if (name === "apply_patch" || name === "patch") {
    return patchSteps(id, patchedFiles(stringOf(input.patchText), cwd), scrub);
  }
  const tool = BOOKKEEPING.test(name) ? name : name.replace(/^([^_.\s]+)[_.]/, "mcp__$1__");
  return [inFolder(readStep(id, tool, input, scrub), stringOf(input.workdir), cwd, scrub)];
}

const REJECTED =
  /^(?:Error: )?The user (?:rejected permission|has specified a rule|declined|dismissed)/;
/** Version 2 stores the person's words as it does a plugin's, so they are taken only from version 1. */
const FEEDBACK = /^(?:Error: )?The user rejected .{0,60} with the following feedback: ([^]*)/;
/** What the client adds to a command's output. */
const NOTES = /^<(?:bash|shell)_metadata>[^]*|^Exited with code -?\d+$(?!\n)|^\(no output\)/gm;
const TIMED_OUT = /terminated command after exceeding timeout|\(Command timed out after/;

export interface Answer extends Result {
  /** What the person typed when they refused the call. */
  feedback?: string;
}

function failureOf(error: Row): Answer {
  const output = stringOf(error.message);
  return {
    output,
    failed: true,
    refused: error.type === "permission.rejected" || REJECTED.test(output),
    unfinished: error.type === "aborted" ||
      /^Tool execution (?:aborted|was interrupted)/.test(output),
    feedback: FEEDBACK.exec(output)?.[1],
  };
}

/** A command that failed is stored as completed, and only its exit code says otherwise. */
export function commandResult(told: string, { exit, timeout }: Row): Result {
  if (timeout === true || (exit === null && TIMED_OUT.test(told.slice(-1000)))) {
    return { output: told, failed: true };
  }
  const output = told.replace(NOTES, "");
  if (typeof exit === "number") return { output, failed: exit !== 0 };
  const unfinished = exit === null || output.startsWith("Command moved to the background");
  return { output, failed: false, noStatus: true, unfinished };
}

/** `null` while the call has not ended. */
export function answerOf(name: string, { status, content, metadata, error }: Row): Answer | null {
  if (status === "error") return failureOf(rowOf(error));
  if (status !== "completed") return null;
  const output = textOf(content);
  if (name === "bash" || name === "shell") return commandResult(output, rowOf(metadata));
  return {
    output,
    failed: /^<(?:task|subagent) [^>\n]{0,200}state="(?:error|failed)"/.test(output),
  };
}
