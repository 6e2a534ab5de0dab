/** One reply of a model, as the server-sent events of each vendor's API. @module */

export type Reply =
  | { text: string }
  | { tool: string; input: Record<string, unknown> | string; id?: string };

const newId = (prefix: string) => `${prefix}_${crypto.randomUUID().replaceAll("-", "")}`;

export function anthropicEvents(reply: Reply, model: string) {
  const usage = { input_tokens: 100, output_tokens: 20 };
  const [content_block, delta] = "text" in reply
    ? [{ type: "text", text: "" }, { type: "text_delta", text: reply.text }]
    : [
      { type: "tool_use", id: reply.id ?? newId("toolu"), name: reply.tool, input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(reply.input) },
    ];
  const message = {
    id: newId("msg"),
    type: "message",
    role: "assistant",
    model,
    content: [],
    usage,
  };
  const stop_reason = "text" in reply ? "end_turn" : "tool_use";
  return [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason }, usage },
    { type: "message_stop" },
  ];
}

function openaiItem(reply: Reply) {
  if ("text" in reply) {
    const content = [{ type: "output_text", text: reply.text }];
    return { type: "message", id: newId("msg"), role: "assistant", content };
  }
  const call = { call_id: reply.id ?? newId("call"), name: reply.tool };
  return typeof reply.input === "string"
    ? { type: "custom_tool_call", ...call, input: reply.input }
    : { type: "function_call", ...call, arguments: JSON.stringify(reply.input) };
}

export function openaiEvents(reply: Reply) {
  const usage = { input_tokens: 100, output_tokens: 20, total_tokens: 120 };
  const id = newId("resp");
  return [
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item: openaiItem(reply) },
    { type: "response.completed", response: { id, usage } },
  ];
}

export function geminiEvents(reply: Reply) {
  const part = "text" in reply
    ? reply
    : { functionCall: { id: reply.id, name: reply.tool, args: reply.input } };
  return [{
    candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }],
    usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 20, totalTokenCount: 120 },
  }];
}
