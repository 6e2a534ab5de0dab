/** Made-up sessions of Copilot CLI, OpenCode and pi, in each form that the clients store. @module */
import { DatabaseSync } from "node:sqlite";
import { lines } from "./reading.ts";
import type { Sandbox } from "./sandbox.ts";

const START = Date.parse("2026-03-02T09:00:00Z");
export const CWD = "/home/dev/shop";

/** A prompt at some minute, then commands. One that begins with `!` fails. */
export type Said = [minute: number, prompt: string, ...commands: string[]];

export const at = (minute: number, second = 0) => START + minute * 60_000 + second * 1000;

/** Every turn's calls have the same ids, as some model servers give them. */
function callsOf([minute, , ...commands]: Said) {
  return commands.map((line, index) => ({
    id: `call_9f3a${index}c27be41d08a`,
    time: at(minute, index + 1),
    command: line.replace(/^!/, ""),
    exit: line.startsWith("!") ? 1 : 0,
    output: line.startsWith("!") ? "error: no such target" : "done",
  }));
}

export function copilotEvent(time: number, type: string, data, more = {}) {
  return { type, data, id: `${type}-${time}`, timestamp: new Date(time).toISOString(), ...more };
}

export function copilotEvents(id: string, turns: Said[]) {
  return [
    copilotEvent(START, "session.start", { sessionId: id, version: 1, context: { cwd: CWD } }),
    ...turns.flatMap((turn) => [
      copilotEvent(at(turn[0]), "user.message", { content: turn[1] }),
      ...callsOf(turn).flatMap(({ id: toolCallId, time, command, exit, output }) => [
        copilotEvent(time, "tool.execution_start", {
          toolCallId,
          toolName: "bash",
          arguments: { command },
        }),
        copilotEvent(time, "tool.execution_complete", {
          toolCallId,
          success: true,
          result: { content: `${output}\n<shellId: 1 completed with exit code ${exit}>` },
        }),
      ]),
    ]),
  ];
}

function copilotDocument(sessionId: string, turns: Said[]) {
  const timeline = turns.flatMap((turn) => [
    { type: "user", text: turn[1], timestamp: new Date(at(turn[0])) },
    ...callsOf(turn).map(({ id, time, command, exit, output }) => ({
      type: "tool_call_completed",
      callId: id,
      name: "bash",
      arguments: { command },
      result: { type: "success", log: `${output}\n<exited with exit code ${exit}>` },
      timestamp: new Date(time),
    })),
  ]);
  return { sessionId, startTime: new Date(START), chatMessages: [], timeline };
}

export function piMessages(turns: Said[]) {
  return turns.flatMap((turn) => [
    { role: "user", content: turn[1], timestamp: at(turn[0]) },
    ...callsOf(turn).flatMap(({ id, time: timestamp, command, exit, output }) => [
      {
        role: "assistant",
        content: [{ type: "toolCall", id, name: "bash", arguments: { command } }],
        timestamp,
      },
      {
        role: "toolResult",
        toolCallId: id,
        content: [{ type: "text", text: output }],
        isError: exit > 0,
        timestamp,
      },
    ]),
  ]);
}

/** A branch of entries with the ids `<name>0`, `<name>1`… */
export function piBranch(name: string, parent: string | null, messages) {
  return messages.map((message, index) => ({
    type: "message",
    id: `${name}${index}`,
    parentId: index === 0 ? parent : `${name}${index - 1}`,
    message,
  }));
}

export const piHeader = (id: string) => ({ type: "session", version: 3, id, cwd: CWD });

function piPage(id: string, turns: Said[]) {
  const entries = piBranch("e", null, piMessages(turns));
  const data = JSON.stringify({ header: piHeader(id), entries, leafId: entries.at(-1).id });
  const encoded = btoa(String.fromCharCode(...new TextEncoder().encode(data)));
  return `<!DOCTYPE html>\n<script id="session-data" type="application/json">${encoded}</script>\n`;
}

export function openCodeInfo(id: string, more = {}) {
  return { id: `ses_${id}`, title: "Work", directory: CWD, ...more };
}

export function openCodeMessage(time: number, role: string, parts, more = {}) {
  return { info: { id: `msg_${time}`, role, time: { created: time }, ...more }, parts };
}

/** In the form of version 1. */
export function openCodeMessages(turns: Said[]) {
  return turns.flatMap((turn) => [
    openCodeMessage(at(turn[0]), "user", [{ type: "text", text: turn[1] }]),
    ...callsOf(turn).map(({ id, time, command, exit, output }) => {
      const state = { status: "completed", input: { command }, output, metadata: { exit } };
      const call = { type: "tool", tool: "bash", callID: id, state };
      return openCodeMessage(time, "assistant", [call], { path: { cwd: CWD } });
    }),
  ]);
}

export function openCode2Messages(turns: Said[]) {
  return turns.flatMap((turn) => [
    { id: `msg_${at(turn[0])}`, type: "user", text: turn[1], time: { created: at(turn[0]) } },
    ...callsOf(turn).map(({ id, time, command, exit, output }) => {
      const content = [{ type: "text", text: output }];
      const state = { status: "completed", input: { command }, content, metadata: { exit } };
      const call = { type: "tool", id, name: "shell", state };
      return { id: `msg_${time}`, type: "assistant", content: [call], time: { created: time } };
    }),
  ]);
}

/** A database that stays open, as OpenCode's does, so that all that is written stays in its log. */
export class OpenCodeDatabase {
  path: string;
  sql: DatabaseSync;

  constructor(box: Sandbox, name = ".local/share/opencode/opencode.db") {
    this.path = box.write(name, "");
    this.sql = new DatabaseSync(this.path);
    const session = "(id PRIMARY KEY, project_id, parent_id, directory, revert, time_updated)";
    this.sql.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;
      CREATE TABLE session ${session};
      CREATE TABLE session_v2 ${session};
      CREATE TABLE message (id, session_id, time_created, time_updated, data);
      CREATE TABLE part (id, message_id, data);
      CREATE TABLE session_message (id, session_id, type, seq, time_updated, data)`);
  }

  #insert(table: string, ...values) {
    this.sql.prepare(`REPLACE INTO ${table} VALUES (${values.map(() => "?")})`).run(...values);
  }

  /** Adds messages of either version to a session. */
  add(id: string, messages, parent?: string) {
    const session = `ses_${id}`;
    const table = messages[0].info ? "session" : "session_v2";
    this.#insert(table, session, "p", parent ? `ses_${parent}` : null, CWD, null, START);
    for (const { info, parts, id, type, ...data } of messages) {
      const { created } = (info ?? data).time;
      if (!info) {
        this.#insert("session_message", id, session, type, created, created, JSON.stringify(data));
      } else {this.#insert(
          "message",
          info.id + session,
          session,
          created,
          created,
          JSON.stringify(info),
        );}
      parts?.forEach((part, index) =>
        this.#insert("part", index, info.id + session, JSON.stringify(part))
      );
    }
    return `${this.path}#${session}`;
  }
}

function inDatabase(box: Sandbox, id: string, messages) {
  const database = new OpenCodeDatabase(box, `in/${id}/opencode.db`);
  const address = database.add(id, messages);
  database.sql.close();
  return address;
}

/** Writes a file for each message and part, below the folders that a version has for them. */
function inFiles(box: Sandbox, id: string, turns: Said[], messages: string, parts: string) {
  for (const { info, parts: [part] } of openCodeMessages(turns)) {
    box.write(`in/${id}/storage/${messages}/ses_${id}/${info.id}.json`, pretty(info));
    box.write(`in/${id}/storage/${parts}/${info.id}/prt_1.json`, pretty({ id: "prt_1", ...part }));
  }
}

export const pretty = (value) => JSON.stringify(value, null, 2);

/** Each writes a session somewhere in `~/in`, and gives its path. */
export const FORMS: Record<string, (box: Sandbox, id: string, turns: Said[]) => string> = {
  "Copilot CLI's events": (box, id, turns) =>
    box.write(`in/${id}/events.jsonl`, lines(copilotEvents(id, turns))),
  "Copilot CLI's first document": (box, id, turns) =>
    box.write(`in/session_${id}.json`, pretty(copilotDocument(id, turns))),
  "Copilot CLI's document, resumed later": (box, id, turns) => {
    const legacySession = copilotDocument(id, turns);
    const imported = copilotEvent(at(99), "session.import_legacy", { legacySession });
    return box.write(`in/${id}.jsonl`, lines([...copilotEvents(id, []), imported]));
  },
  "pi's tree": (box, id, turns) =>
    box.write(`in/${id}.jsonl`, lines([piHeader(id), ...piBranch("e", null, piMessages(turns))])),
  "pi's first list": (box, id, turns) => {
    const entries = piMessages(turns).map((message) => ({ type: "message", message }));
    return box.write(`in/${id}.jsonl`, lines([{ type: "session", id, cwd: CWD }, ...entries]));
  },
  "pi's printed events": (box, id, turns) => {
    const events = piMessages(turns)
      .flatMap((message) => ["message_start", "message_end"].map((type) => ({ type, message })));
    return box.write(`in/${id}.jsonl`, lines([piHeader(id), ...events]));
  },
  "pi's exported page": (box, id, turns) => box.write(`in/${id}.html`, piPage(id, turns)),
  "OpenCode 1's export": (box, id, turns) =>
    box.write(
      `in/${id}.json`,
      pretty({ info: openCodeInfo(id), messages: openCodeMessages(turns) }),
    ),
  "OpenCode 2's export": (box, id, turns) => {
    const info = { id: `ses_${id}`, location: { directory: CWD } };
    return box.write(`in/${id}.json`, JSON.stringify({ info, messages: openCode2Messages(turns) }));
  },
  "OpenCode 1's database": (box, id, turns) => inDatabase(box, id, openCodeMessages(turns)),
  "OpenCode 2's database": (box, id, turns) => inDatabase(box, id, openCode2Messages(turns)),
  "OpenCode's files": (box, id, turns) => {
    inFiles(box, id, turns, "message", "part");
    return box.write(`in/${id}/storage/session/p/ses_${id}.json`, pretty(openCodeInfo(id)));
  },
  "OpenCode's first files": (box, id, turns) => {
    inFiles(box, id, turns, "session/message", `session/part/ses_${id}`);
    return box.write(`in/${id}/storage/session/info/ses_${id}.json`, pretty({ id: `ses_${id}` }));
  },
};
