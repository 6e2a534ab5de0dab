/** Reads Codex's hook payloads, which have Claude Code's field names. @module */
import type { Scrub, Step } from "../../session/types.ts";
import type { PayloadReader } from "../agent.ts";
import { callIdOf, originOf, promptEvent, replyEvent } from "../reading/events.ts";
import { type Row, rowOf, stringOf, textOf } from "../reading/json.ts";
import { withResult } from "../reading/steps.ts";
import { requestIn } from "./prompt.ts";
import { resultIn, stepsOf } from "./tools.ts";

/** A command's exit code is only in the transcript, so here its outcome stays unknown. */
function settled(step: Step, response: unknown, scrub: Scrub): Step {
  if (step.kind === "shell") {
    return withResult(step, { output: textOf(response), failed: false, noStatus: true }, scrub);
  }
  const { isError, content } = rowOf(response);
  const result = content || isError
    ? { output: textOf(content), failed: !!isError }
    : resultIn(response);
  return withResult(step, result, scrub);
}

function stepsIn(payload: Row, scrub: Scrub): Step[] {
  const { tool_name, tool_input, tool_response, cwd, agent_id } = payload;
  return stepsOf(callIdOf(payload), stringOf(tool_name), rowOf(tool_input), stringOf(cwd), scrub)
    .map((step) => settled(agent_id ? { ...step, subagent: true } : step, tool_response, scrub));
}

export const readPayload: PayloadReader = (payload, scrub) => {
  // A subagent has a transcript of its own, which is not the session's.
  const origin = originOf(payload.agent_id ? { ...payload, transcript_path: "" } : payload);
  if (!origin) return null;
  switch (payload.hook_event_name) {
    case "SessionStart":
      return { ...origin, event: "start" };
    case "SessionEnd":
      return { ...origin, event: "end" };
    case "UserPromptSubmit":
      return payload.agent_id
        ? null
        : promptEvent(origin, requestIn(stringOf(payload.prompt)), scrub);
    case "Stop":
      return replyEvent(origin, payload.last_assistant_message, scrub);
    case "PostToolUse": {
      if (!payload.tool_name) return null;
      const [step, ...more] = stepsIn(payload, scrub);
      return { ...origin, event: "step", step, ...(more.length > 0 && { more }) };
    }
    default:
      return null;
  }
};

export const HAS_BACKGROUND_HOOKS = true;
