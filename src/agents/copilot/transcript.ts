/** Reads Copilot CLI's sessions: lines of events, or from its first versions one document. @module */
import { basename, dirname } from "@std/path";
import { parse } from "yaml";
import type { Session } from "../../session/types.ts";
import { statOf } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import { hashOf } from "../../text/hash.ts";
import { cleanText } from "../../text/shorten.ts";
import type { ReadOptions } from "../agent.ts";
import { readDocument } from "../reading/document.ts";
import { headOf, headOrNothing } from "../reading/head.ts";
import { idOf, numberOf, rowOf, stringOf } from "../reading/json.ts";
import { readRows } from "../reading/lines.ts";
import { withoutTurns } from "../reading/rewound.ts";
import { newerFormat, partlyRead } from "../reading/unknown_format.ts";
import { eventsOfDocument } from "./document.ts";
import { Events } from "./events.ts";
import { LABEL, sessionFolders } from "./folders.ts";

const LATEST_VERSION = 1;
const HEAD_BYTES = 2 ** 14;

/** Some versions name the session's folder only in a file beside its events. */
function notedFolder(path: string): string {
  if (!basename(path).startsWith("events.")) return "";
  try {
    return stringOf(rowOf(parse(headOrNothing(`${dirname(path)}/workspace.yaml`, HEAD_BYTES))).cwd);
  } catch {
    return "";
  }
}

export async function read(path: string, { scrub, warn }: ReadOptions): Promise<Session | null> {
  const events = new Events(scrub);
  if (/^\s*\{[^{}]*"chatMessages"/.test(headOf(path, HEAD_BYTES))) {
    events.header = readDocument(path, "timeline", LABEL);
    for (const event of eventsOfDocument(events.header)) events.add(event);
  } else for await (const event of readRows(path, warn)) events.add(event);
  const { header: { sessionId, version }, turns } = events;
  const cwd = cleanText(events.cwd || notedFolder(path));
  const session = turns.session({ id: idOf(sessionId) || hashOf(path), agent: "copilot", cwd });
  if (numberOf(version) > LATEST_VERSION) {
    if (!session) throw newerFormat(path, LABEL);
    warn(partlyRead(path, LABEL));
  }
  return session && withoutTurns(session, turns.rewound);
}

export function locate(host: Host, session: string): Promise<string | undefined> {
  const paths = sessionFolders(host).map((folder) => `${folder}/${session}/events.jsonl`);
  return Promise.resolve(paths.find(statOf));
}
