/** Reads Gemini CLI's sessions: lines of JSON, or from older versions one JSON document. @module */
import { dirname } from "@std/path";
import { hashOf } from "../../text/hash.ts";
import type { Session } from "../../session/types.ts";
import { entriesOf } from "../../system/files.ts";
import type { ReadOptions } from "../agent.ts";
import { readDocument } from "../reading/document.ts";
import { headOf } from "../reading/head.ts";
import { idOf } from "../reading/json.ts";
import { readRows } from "../reading/lines.ts";
import { withoutTurns } from "../reading/rewound.ts";
import { addSubagent } from "../reading/subagent_steps.ts";
import { assignTurnIds } from "../reading/turn_ids.ts";
import { Turns } from "../reading/turns.ts";
import { Chat } from "./chat.ts";
import { FolderFinder } from "./folder.ts";

const HEAD_BYTES = 1000;

async function readChat(path: string, { scrub, warn }: ReadOptions) {
  const turns = new Turns(scrub);
  const finder = new FolderFinder(path);
  const chat = new Chat(turns, finder, scrub);
  if (/^\s*\{ *\n/.test(headOf(path, HEAD_BYTES))) {
    chat.add(readDocument(path, "messages", "Gemini CLI"));
  } else for await (const record of readRows(path, warn)) chat.add(record);
  return { turns, finder, header: chat.header };
}

/** Subagents' sessions are in a folder named after their parent's. */
export function companions(path: string): string[] {
  const id = /"sessionId": ?"([\w-]{1,80})"/.exec(headOf(path, HEAD_BYTES))?.[1];
  const folder = `${dirname(path)}/${id}`;
  return entriesOf(folder).filter(({ name, isFile }) => id && isFile && name.endsWith(".jsonl"))
    .map(({ name }) => `${folder}/${name}`);
}

export async function read(path: string, options: ReadOptions): Promise<Session | null> {
  const { turns, finder, header } = await readChat(path, options);
  const id = idOf(header.sessionId) || hashOf(path);
  const session = turns.session({ id, agent: "gemini", cwd: finder.folder() });
  if (!session || header.kind === "subagent") return null;
  for (const file of companions(path)) {
    addSubagent(session.turns, (await readChat(file, options)).turns.turns);
  }
  assignTurnIds(id, session.turns);
  return withoutTurns(session, turns.rewound);
}
