/** Turns a message of OpenCode before version 2, which has its parts apart, into a later one. @module */
import { type Row, rowOf, stringOf, textOf } from "../reading/json.ts";

function userMessage(parts: Row[]): Row {
  const part = (type: string): Row | undefined => parts.find((each) => each.type === type);
  const texts = parts.filter(({ type }) => type === "text");
  const typed = textOf(texts.filter(({ synthetic, ignored }) => !synthetic && !ignored));
  if (part("compaction")) return { type: "compaction", overflow: part("compaction")?.overflow };
  // A command that runs in a subagent leaves its name, and the text of its file.
  const command = stringOf(part("subtask")?.command);
  const files = parts.filter(({ type }) => type === "file");
  if (typed || command || files.length > 0) {
    return { type: "user", text: typed || (command && `/${command}`), files };
  }
  return { type: "synthetic", text: textOf(texts) };
}

function contentOf(part: Row): Row {
  if (part.type !== "tool") return part;
  const { output, error, ...state } = rowOf(part.state);
  const result = { content: output, error: { message: error } };
  return { type: "tool", id: part.callID, name: part.tool, state: { ...state, ...result } };
}

export function fromVersion1(info: Row, parts: Row[]): Row {
  const { id, time, role, summary, finish, error, path } = info;
  if (role === "user") return { id, time, ...userMessage(parts) };
  if (role !== "assistant") return { id };
  if (summary !== true) {
    const content = parts.map(contentOf);
    return { id, time, type: "assistant", finish, error, cwd: rowOf(path).cwd, content };
  }
  const text = textOf(parts.filter(({ type }) => type === "text"));
  return { id, time, type: "compaction", status: error ? "failed" : "completed", summary: text };
}
