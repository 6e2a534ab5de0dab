/** Reads pi's sessions: its own files, the output of `--mode json`, and the page of `/export`. @module */
import { Buffer } from "node:buffer";
import type { Session } from "../../session/types.ts";
import { UserError } from "../../system/errors.ts";
import { hashOf } from "../../text/hash.ts";
import { cleanText } from "../../text/shorten.ts";
import type { ReadOptions } from "../agent.ts";
import { documentText } from "../reading/document.ts";
import { headOf } from "../reading/head.ts";
import { idOf, numberOf, parsedRow, type Row, rowOf, rowsOf, stringOf } from "../reading/json.ts";
import { readRows } from "../reading/lines.ts";
import { withoutTurns } from "../reading/rewound.ts";
import { newerFormat, partlyRead } from "../reading/unknown_format.ts";
import { Entries } from "./entries.ts";

const LATEST_VERSION = 3;
const HEAD_BYTES = 1000;

/** The page holds the session as JSON in base 64. */
function exportedRows(path: string): Row[] {
  const [, data = ""] = /<script id="session-data"[^>]*>([^<]*)/.exec(documentText(path)) ?? [];
  const { header, entries, leafId } = parsedRow(Buffer.from(data, "base64").toString());
  if (entries) return [rowOf(header), ...rowsOf(entries), { id: "leaf", parentId: leafId }];
  throw new UserError(`Cannot read ${path}: the page is cut short; export it from pi again.`);
}

export async function read(path: string, { scrub, warn }: ReadOptions): Promise<Session | null> {
  const entries = new Entries(scrub);
  const isPage = /^\s*</.test(headOf(path, HEAD_BYTES));
  for await (const row of isPage ? exportedRows(path) : readRows(path, warn)) entries.add(row);
  const { header: { id, cwd, version }, turns } = entries;
  const facts = { id: idOf(id) || hashOf(path), agent: "pi", cwd: cleanText(stringOf(cwd)) };
  const session = turns.session(facts);
  if (numberOf(version) > LATEST_VERSION) {
    if (!session) throw newerFormat(path, "pi");
    warn(partlyRead(path, "pi"));
  }
  return session && withoutTurns(session, turns.rewound);
}
