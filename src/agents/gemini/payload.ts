/** Reads Gemini CLI's hook payloads. They carry no call id, so a step is named by its time. @module */
import type { Scrub, Step } from "../../session/types.ts";
import type { PayloadReader } from "../agent.ts";
import { originOf, promptEvent, replyEvent } from "../reading/events.ts";
import { idOf, type Row, rowOf, stringOf, textOf } from "../reading/json.ts";
import { withResult } from "../reading/steps.ts";
import { requestIn } from "./prompt.ts";
import { resultOf, stepOf } from "./tools.ts";

function stepIn(payload: Row, scrub: Scrub): Step {
  const id = `~${idOf(payload.timestamp) || crypto.randomUUID()}`;
  const step = stepOf(id, payload.tool_name, payload.tool_input, stringOf(payload.cwd), scrub);
  const { llmContent, error } = rowOf(payload.tool_response);
  const fault = error ? stringOf(rowOf(error).message) || stringOf(error) || "It failed." : "";
  return withResult(step, resultOf(step, textOf(llmContent), fault), scrub);
}

export const readPayload: PayloadReader = (payload, scrub) => {
  // On resuming, the start event names a transcript that the client then discards.
  const origin = originOf(
    payload.source === "resume" ? { ...payload, transcript_path: "" } : payload,
  );
  if (!origin) return null;
  switch (payload.hook_event_name) {
    case "SessionStart":
      return { ...origin, event: "start" };
    case "SessionEnd":
      return { ...origin, event: "end" };
    case "BeforeAgent":
      return promptEvent(origin, requestIn(stringOf(payload.prompt)), scrub);
    case "AfterAgent":
      return replyEvent(origin, payload.prompt_response, scrub);
    case "AfterTool":
      return payload.tool_name ? { ...origin, event: "step", step: stepIn(payload, scrub) } : null;
    default:
      return null;
  }
};

export const START_FOLDER_VARIABLE = "GEMINI_PROJECT_DIR";
