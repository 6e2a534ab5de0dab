/** Maps Codex's tool calls and results to steps, for both hooks and transcripts. @module */
import type { Scrub, Step } from "../../session/types.ts";
import { inFolder, quoted } from "../reading/folder.ts";
import { parsedRow, type Row, stringOf, textOf } from "../reading/json.ts";
import { patchedFiles, patchSteps } from "../reading/patch.ts";
import { type Result, stepReader } from "../reading/steps.ts";

const stepOf = stepReader({
  tools: {
    Bash: ["shell", "command"],
    Skill: ["skill", "name"],
    read_file: ["read", "file_path"],
    view_image: ["read", "path"],
    list_dir: ["search", "dir_path"],
    grep_files: ["search", "pattern", "path"],
    list_mcp_resources: ["search", "server"],
    read_mcp_resource: ["web", "uri"],
    web_search: ["web", "query"],
    web__run: ["web"],
    spawn_agent: ["agent", "task_name", "agent_type"],
  },
  bookkeeping:
    /^(?:update_plan|write_stdin|request_\w+|tool_search|\w+_goal|send_(?:input|message)|followup_task|(?:wait|close|resume|list|interrupt)_agents?)$/,
});

const SHELLS = ["Bash", "shell", "shell_command", "exec_command", "local_shell", "container.exec"];
/** Codex has no tool for skills: the model uses one by printing its file. */
const PRINTS_SKILL =
  /^(?:cat|sed -n \S{1,20}) ['"]?[^\n;&|<>]{0,400}\/skills\/(?:\.system\/)?([\w.-]{1,64})\/SKILL\.md['"]?$/;

/** A command is a line, or a list of words that is usually `bash -lc LINE`. */
function lineOf(command: unknown): string {
  if (!Array.isArray(command)) return stringOf(command);
  const words = command.map(stringOf);
  if (words.length === 3 && /^-(?:l?c|Command)$/.test(words[1])) return words[2];
  return words.map(quoted).join(" ");
}

/** The model names a command's folder as `workdir`. The client's record of it is a URL. */
function folderOf({ workdir, working_directory, cwd }: Row): string {
  const folder = stringOf(workdir ?? working_directory ?? cwd);
  if (!folder.startsWith("file://")) return folder;
  const path = folder.replace(/^file:\/\/(?:\/(?=[a-z]:))?/i, "");
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

export function skillStep(id: string, name: string, scrub: Scrub): Step {
  return stepOf(id, "Skill", { name }, scrub);
}

export function stepsOf(id: string, name: string, input: Row, cwd: string, scrub: Scrub): Step[] {
  const isShell = SHELLS.includes(name);
  if (!isShell && name !== "apply_patch") return [stepOf(id, name, input, scrub)];
  const command = lineOf(input.command ?? input.cmd ?? input.input);
  if (!isShell || /^apply_patch\b/.test(command)) {
    return patchSteps(id, patchedFiles(command, cwd), scrub);
  }
  const skill = PRINTS_SKILL.exec(command)?.[1];
  if (skill) return [skillStep(id, skill, scrub)];
  return [inFolder(stepOf(id, "Bash", { command }, scrub), folderOf(input), cwd, scrub)];
}

const REFUSED = /^[^\n]{0,200}(?:rejected by user|rejected: |Rejected\(|blocked by \w+ hook)/;
/** A patch that does not fit goes on to quote the file. */
const NOT_RUN =
  /^(?:apply_patch verification failed|failed to parse|unsupported call|\w+ failed)[^\n]*/;

/**
 * Reads what the model was told of a call: a header and then `Output:`, or in older versions JSON.
 * `process` names a command that is still running, or one that ended meanwhile.
 */
export function resultIn(told: unknown): Result & { process?: string } {
  const text = textOf(told);
  const { output, metadata } = text.startsWith('{"output"') ? parsedRow(text) : {} as Row;
  const code = parsedRow(metadata).exit_code;
  if (typeof code === "number") return { output: stringOf(output), failed: code !== 0 };
  const start = text.slice(0, 400).search(/^Output:$/m);
  if (start < 0) {
    const fault = NOT_RUN.exec(text)?.[0];
    const unfinished = /^[^\n]{0,100}aborted/.test(text);
    return { output: fault ?? text, failed: !!fault, refused: REFUSED.test(text), unfinished };
  }
  const header = text.slice(0, start);
  const process = /^Process running with session ID (\d+)/m.exec(header)?.[1];
  const failed = /^(?:Exit code:|Process exited with code) -?[1-9]/m.test(header);
  return { output: text.slice(start + "Output:\n".length), failed, unfinished: !!process, process };
}
