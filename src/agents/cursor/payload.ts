/**
 * Reads the payloads that Cursor sends to the hooks in Claude Code's settings, by its documented
 * fields. Its transcripts have no documented format, so a session is made of its events alone.
 *
 * @module
 */
import type { Scrub, Step } from "../../session/types.ts";
import type { PayloadReader } from "../agent.ts";
import { callIdOf, promptEvent, replyEvent } from "../reading/events.ts";
import { inFolder } from "../reading/folder.ts";
import { idOf, parsedRow, type Row, stringOf, textOf } from "../reading/json.ts";
import { type Result, stepReader, withResult } from "../reading/steps.ts";

const stepOf = stepReader({
  tools: {
    Shell: ["shell", "command"],
    Read: ["read", "file_path", "path"],
    ReadLints: ["search", "path"],
    Grep: ["search", "pattern", "path"],
    Glob: ["search", "glob_pattern", "pattern"],
    SemanticSearch: ["search", "query"],
    // Cursor reports changes to an existing file under this name too.
    Write: ["edit", "file_path", "path"],
    Edit: ["edit", "file_path", "path"],
    StrReplace: ["edit", "file_path", "path"],
    Delete: ["edit", "file_path", "path"],
    WebFetch: ["web", "url"],
    WebSearch: ["web", "search_term", "query"],
    Task: ["agent", "description"],
  },
  bookkeeping: /^(?:Todo\w+|AskQuestion|SwitchMode|CreatePlan|Await\w*)$/,
});

function resultOf(payload: Row, failed: boolean): Result {
  if (failed) {
    const refused = payload.failure_type === "permission_denied";
    return {
      output: stringOf(payload.error_message),
      failed,
      refused,
      unfinished: !!payload.is_interrupt,
    };
  }
  const { exitCode, stdout, stderr, output, isError, content } = parsedRow(payload.tool_output);
  const printed = [stdout, stderr, output, content].map(textOf).join("\n");
  const noStatus = payload.tool_name === "Shell" && exitCode === undefined;
  // A tool may answer with bare text, or with JSON of its own.
  const hasFields = [exitCode, stdout, stderr, output, content].some((field) =>
    field !== undefined
  );
  const answer = hasFields ? printed.trim() : stringOf(payload.tool_output);
  return { output: answer, failed: !!exitCode || isError === true, noStatus };
}

function stepIn(payload: Row, cwd: string, failed: boolean, scrub: Scrub): Step {
  const name = stringOf(payload.tool_name).replace(/^MCP: ?/, "mcp__");
  const input = parsedRow(payload.tool_input);
  const folder = stringOf(input.working_directory) || stringOf(input.cwd) || stringOf(payload.cwd);
  const step = inFolder(stepOf(callIdOf(payload), name, input, scrub), folder, cwd, scrub);
  return withResult(step, resultOf(payload, failed), scrub);
}

export const readPayload: PayloadReader = (payload, scrub) => {
  const session = idOf(payload.conversation_id) || idOf(payload.session_id);
  if (!session) return null;
  const [root] = Array.isArray(payload.workspace_roots) ? payload.workspace_roots : [];
  const origin = { session, cwd: stringOf(root) || stringOf(payload.cwd) };
  const event = stringOf(payload.hook_event_name).toLowerCase();
  switch (event) {
    case "sessionstart":
      return { ...origin, event: "start" };
    case "sessionend":
      return { ...origin, event: "end" };
    case "beforesubmitprompt":
    case "userpromptsubmit":
      return promptEvent(origin, payload.prompt, scrub);
    case "afteragentresponse":
    case "stop":
      return replyEvent(origin, payload.text, scrub);
    case "posttooluse":
    case "posttoolusefailure":
      if (!payload.tool_name) return null;
      return {
        ...origin,
        event: "step",
        step: stepIn(payload, origin.cwd, event !== "posttooluse", scrub),
      };
    default:
      return null;
  }
};

export const START_FOLDER_VARIABLE = "CURSOR_PROJECT_DIR";
