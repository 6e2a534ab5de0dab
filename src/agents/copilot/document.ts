/** Turns a session of Copilot CLI's first versions, one JSON document, into the later events. @module */
import { type Row, rowOf, rowsOf } from "../reading/json.ts";

/** Its timeline is what the person saw. Its chat messages have the client's additions in them. */
export function eventsOfDocument({ timeline }: Row): Row[] {
  return rowsOf(timeline).flatMap(({ id, timestamp, type, text, callId, name, ...entry }) => {
    const event = (type: string, data: Row): Row => ({ type, id, timestamp, data });
    if (type === "user") return [event("user.message", { content: text })];
    if (type === "copilot") return [event("assistant.message", { content: text })];
    if (type !== "tool_call_requested" && type !== "tool_call_completed") return [];
    const call = { toolCallId: callId, toolName: name, arguments: entry.arguments };
    const { type: code, log } = rowOf(entry.result);
    const end = { success: code === "success", result: { content: log }, error: { code } };
    return [
      event("tool.execution_start", call),
      ...code ? [event("tool.execution_complete", { ...call, ...end })] : [],
    ];
  });
}
