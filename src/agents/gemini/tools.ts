/** Maps Gemini CLI's tool calls and results to steps, for hooks and transcripts. @module */
import type { Scrub, Step } from "../../session/types.ts";
import { inFolder } from "../reading/folder.ts";
import { rowOf, stringOf } from "../reading/json.ts";
import { type Result, stepReader } from "../reading/steps.ts";

const readStep = stepReader({
  tools: {
    run_shell_command: ["shell", "command"],
    read_file: ["read", "file_path", "absolute_path"],
    read_many_files: ["search", "path"],
    get_internal_docs: ["search", "path"],
    list_directory: ["search", "dir_path", "path"],
    glob: ["search", "pattern", "dir_path", "path"],
    grep_search: ["search", "pattern", "dir_path"],
    search_file_content: ["search", "pattern", "dir_path", "path"],
    list_mcp_resources: ["search", "serverName"],
    read_mcp_resource: ["web", "uri"],
    replace: ["edit", "file_path"],
    write_file: ["write", "file_path"],
    web_fetch: ["web", "url", "prompt"],
    google_web_search: ["web", "query"],
    activate_skill: ["skill", "name"],
    invoke_agent: ["agent", "agent_name"],
    delegate_to_agent: ["agent", "agent_name"],
    codebase_investigator: ["agent", "objective"],
  },
  bookkeeping:
    /^(?:write_todos|save_memory|ask_user|update_topic|complete_task|tracker_\w+|\w+_plan_mode|\w+_background_\w+)$/,
});

/** Gemini calls an MCP tool `mcp_server_tool`, and asks that a server's name have no underscore. */
export function stepOf(id: string, name: unknown, input: unknown, cwd: string, scrub: Scrub): Step {
  const step = readStep(id, stringOf(name).replace(/^mcp_([^_]+)_/, "mcp__$1__"), input, scrub);
  const { dir_path, directory } = rowOf(input);
  return inFolder(step, stringOf(dir_path ?? directory), cwd, scrub);
}

const WRAPPER = /^<untrusted_context>\n|\n<\/untrusted_context>/g;
/** The lines that the client puts after a command's output. */
const TRAILER = /^(?:Error|Exit Code|Signal|Background PIDs|Process Group PGID): |^\[Exit Code: /;
const SIGN_OF_FAILURE = /^(?:\[?Exit Code: -?[1-9]|Signal: (?!0$|\(none\)))/;
const UNFINISHED = /^Command (?:was cancelled|moved to background|is running in background)/;

/** A failed command is stored as a success, and only its trailer says otherwise. */
function commandResult(told: string): Result {
  const text = told.replace(WRAPPER, "").split("\n\n<hook_context>", 1)[0].trimEnd();
  if (UNFINISHED.test(text)) return { output: "", failed: false, unfinished: true };
  if (text.startsWith("Command was automatically cancelled")) return { output: text, failed: true };
  const start = /^Output: /m.exec(text);
  const lines = text.slice(start ? start.index + start[0].length : 0).split("\n");
  const trailer: string[] = [];
  // A program's own last line may begin with "Error: " too, so only the empty form is dropped.
  const isTrailer = (line: string) => TRAILER.test(line) && !/^Error: (?!\(none\)$)/.test(line);
  while (lines.length > 1 && isTrailer(lines.at(-1)!)) trailer.push(lines.pop()!);
  const output = lines.join("\n").replace(/^\(empty\)$/, "");
  return { output, failed: trailer.some((line) => SIGN_OF_FAILURE.test(line)) };
}

const REFUSED = /User (?:denied|did not allow)|denied by policy|^Tool execution blocked/i;

export function resultOf(step: Step, output: string, error: string): Result {
  if (!error) return step.kind === "shell" ? commandResult(output) : { output, failed: false };
  const refused = REFUSED.test(error.slice(0, 200));
  return {
    output: error,
    failed: true,
    refused,
    unfinished: error.startsWith("[Operation Cancelled]"),
  };
}
