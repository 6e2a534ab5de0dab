/** Turns Claude Code's hook payloads into events. Unknown kinds are ignored. @module */
import type { Scrub, Step } from "../../session/types.ts";
import type { Host } from "../../system/host.ts";
import type { PayloadReader } from "../agent.ts";
import { callIdOf, originOf, promptEvent, replyEvent } from "../reading/events.ts";
import { inShellFolder } from "../reading/folder.ts";
import { type Row, rowOf, stringOf, textOf } from "../reading/json.ts";
import { type Result, withResult } from "../reading/steps.ts";
import { stepOf } from "./tools.ts";

function resultOf(payload: Row): Result {
  if (payload.hook_event_name === "PostToolUseFailure") {
    return { output: stringOf(payload.error), failed: true, unfinished: !!payload.is_interrupt };
  }
  const response = rowOf(payload.tool_response);
  const { stdout, stderr, interrupted, backgroundTaskId, content, result, error } = response;
  // For a file, `content` is the file's.
  const answer = Array.isArray(content) ? textOf(content) : stringOf(error) || stringOf(result);
  const output = textOf(payload.tool_response) || answer ||
    `${stringOf(stdout)}\n${stringOf(stderr)}`;
  const failed = response.isError === true || response.success === false || !!stringOf(error);
  return { output, failed, unfinished: !!(interrupted || backgroundTaskId) };
}

function stepIn(payload: Row, startFolder: string, scrub: Scrub): Step {
  const call = stepOf(callIdOf(payload), payload.tool_name, payload.tool_input, scrub);
  const step = withResult(
    inShellFolder(call, stringOf(payload.cwd), startFolder, scrub),
    resultOf(payload),
    scrub,
  );
  return payload.agent_id ? { ...step, subagent: true } : step;
}

export const readPayload: PayloadReader = (payload, scrub, startFolder = "") => {
  const origin = originOf(payload);
  if (!origin) return null;
  switch (payload.hook_event_name) {
    case "SessionStart":
      return { ...origin, event: "start" };
    case "SessionEnd":
      return { ...origin, event: "end" };
    case "UserPromptSubmit":
      return payload.agent_id ? null : promptEvent(origin, payload.prompt, scrub);
    case "Stop":
      return replyEvent(origin, payload.last_assistant_message, scrub);
    case "PostToolUse":
    case "PostToolUseFailure":
      return payload.tool_name
        ? { ...origin, event: "step", step: stepIn(payload, startFolder, scrub) }
        : null;
    default:
      return null;
  }
};

export const START_FOLDER_VARIABLE = "CLAUDE_PROJECT_DIR";
export const HAS_BACKGROUND_HOOKS = true;

/**
 * Cursor and Copilot CLI run the hooks in Claude Code's settings too. Claude Code inherits Copilot's
 * variable when it is started from there, but puts no time in its payloads.
 */
export function guestOf(payload: Row, env: Host["env"]): string | undefined {
  if (payload.cursor_version || payload.conversation_id) return "cursor";
  if (payload.timestamp && env.COPILOT_CLI) return "copilot";
}
