/** Reads Copilot CLI's hook payloads. Those of its tool calls carry no id, and are not used. @module */
import type { PayloadReader } from "../agent.ts";
import { sessionEvent } from "../reading/events.ts";

/** A subagent's events come under an id of its own, although its work is in its parent's file. */
export const readPayload: PayloadReader = (payload) =>
  payload.agent_id ? null : sessionEvent(payload);
