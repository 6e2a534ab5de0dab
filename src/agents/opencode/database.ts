/**
 * Reads OpenCode's sessions from its SQLite database. Version 2 copies the sessions of version 1
 * into tables of its own and leaves the old ones, so a session is read where it last changed.
 *
 * @module
 */
import type { Session } from "../../session/types.ts";
import { UserError } from "../../system/errors.ts";
import { groupBy } from "../../text/collections.ts";
import type { ReadOptions, StoredSession } from "../agent.ts";
import { addressOf } from "../reading/address.ts";
import { numberOf, parsedRow, type Row, rowsOf, stringOf } from "../reading/json.ts";
import { type Query, readDatabase } from "../reading/sqlite/database.ts";
import { UnknownFormat } from "../reading/unknown_format.ts";
import { sessionOf, type Stored } from "./stored.ts";
import { fromVersion1 } from "./version_1.ts";

/** The columns that are read. A table that lacks one counts as missing. */
const COLUMNS = {
  session: "id parent_id directory revert time_updated",
  session_v2: "id parent_id directory revert time_updated",
  message: "id session_id time_created time_updated data",
  part: "id message_id data",
  session_message: "id session_id type seq time_updated data",
  session_part: "message_id ordinal type call_id data",
};
type Table = keyof typeof COLUMNS;

const LATEST_VERSION = 2;

class Tables {
  readonly #known = new Set<string>();
  /** Whether a later version has been at the database. */
  readonly isNewer: boolean;

  constructor(private readonly query: Query, path: string) {
    const names = [...query("SELECT name FROM sqlite_master")].map(({ name }) => stringOf(name));
    for (const [table, wanted] of Object.entries(COLUMNS)) {
      const columns = [...query(`PRAGMA table_info(${table})`)].map(({ name }) => name);
      if (wanted.split(" ").every((name) => columns.includes(name))) this.#known.add(table);
    }
    if (!this.#known.has("part")) this.#known.delete("message");
    const has = (...tables: Table[]) => tables.some((table) => this.#known.has(table));
    const isUnderstood = has("session", "session_v2") && has("message", "session_message");
    if (!isUnderstood && names.length > 0) {
      throw new UnknownFormat(
        path,
        "it is a database of another program, or of a newer OpenCode; " +
          "update skill-ledger, or export the sessions and import those",
      );
    }
    this.isNewer =
      names.some((name) => +(/^session_v(\d+)$/.exec(name)?.[1] ?? 0) > LATEST_VERSION) ||
      (names.includes("session_v2") && !(has("session_v2") && has("session_message")));
  }

  select(table: Table, columns: string, rest = "", ...values: string[]): Iterable<Row> {
    if (!this.#known.has(table)) return [];
    return this.query(`SELECT ${columns} FROM ${table} ${rest}`, ...values);
  }

  sessions(where = "", ...values: string[]): Row[] {
    const columns = COLUMNS.session.replaceAll(" ", ", ");
    const rows = (["session", "session_v2"] as const)
      .flatMap((table) => [...this.select(table, columns, where, ...values)])
      .sort((a, b) => numberOf(a.time_updated) - numberOf(b.time_updated));
    return [...new Map(rows.map((row) => [row.id, row])).values()];
  }

  /** How many messages each session has in each table, and when the last one changed. */
  extents(where = "1", ...values: string[]): Row[] {
    const of = (table: Table, filter: string) =>
      this.select(
        table,
        `'${table}' AS form, session_id AS id, count(*) AS size, max(time_updated) AS time`,
        `WHERE ${filter} GROUP BY session_id`,
        ...values,
      );
    // Version 1 notes only changes of model and agent in the newer table.
    return [
      ...of("message", where),
      ...of("session_message", `${where} AND type NOT LIKE '%-switched'`),
    ];
  }
}

function* messagesOf(tables: Tables, session: string): Generator<Row> {
  const [latest] = tables.extents("session_id = ?", session)
    .sort((a, b) => numberOf(b.time) - numberOf(a.time));
  const [ofSession, ofMessage] = ["WHERE session_id = ? ORDER BY", "WHERE message_id = ? ORDER BY"];
  if (latest?.form === "message") {
    for (
      const row of tables.select("message", "id, data", `${ofSession} time_created, id`, session)
    ) {
      const parts = [...tables.select("part", "data", `${ofMessage} id`, stringOf(row.id))]
        .map(({ data }) => parsedRow(data));
      // A part that is no JSON makes its message count as unread, and leaves the rest of it.
      if (parts.some(({ type }) => !type)) yield {};
      yield fromVersion1({ ...parsedRow(row.data), id: row.id }, parts);
    }
    return;
  }
  for (
    const row of tables.select("session_message", "id, type, data", `${ofSession} seq`, session)
  ) {
    const message: Row = { ...parsedRow(row.data), id: row.id, type: row.type };
    const parts = message.type === "assistant" && rowsOf(message.content).length === 0
      ? [...tables.select("session_part", "*", `${ofMessage} ordinal`, stringOf(row.id))]
      : [];
    const content = parts.map(({ type, call_id, data }) => ({
      type,
      id: call_id,
      ...parsedRow(data),
    }));
    yield parts.length > 0 ? { ...message, content } : message;
  }
}

/** A session and its subagents' at any depth, from a function that gives one's children. */
function familyOf(session: Row, childrenOf: (id: string) => Row[]): Row[] {
  const family = new Map([[stringOf(session.id), session]]);
  for (const id of family.keys()) {
    for (const child of childrenOf(id)) family.set(stringOf(child.id), child);
  }
  return [...family.values()];
}

/**
 * The sessions that are no subagent's, the longest first, as files are taken.
 * A database with tables that are not understood is listed too, so that reading it says so.
 */
export function listSessions(path: string): Promise<StoredSession[]> {
  return readDatabase(path, (query) => {
    const tables = new Tables(query, path);
    const sessions = tables.sessions();
    const ids = new Set(sessions.map(({ id }) => id));
    const children = groupBy(sessions, ({ parent_id }) => stringOf(parent_id));
    const extents = groupBy(tables.extents(), ({ id }) => stringOf(id));
    const listed = sessions.filter(({ parent_id }) => !ids.has(parent_id)).map((session) => {
      const own = familyOf(session, (id) => children.get(id) ?? [])
        .flatMap(({ id }) => extents.get(stringOf(id)) ?? []);
      return {
        path: addressOf(path, stringOf(session.id)),
        size: own.reduce((sum, { size }) => sum + numberOf(size), 0),
        time: Math.max(numberOf(session.time_updated), ...own.map(({ time }) => numberOf(time))),
      };
    }).sort((a, b) => b.size - a.size);
    return tables.isNewer ? [{ path, size: 0, time: 0 }, ...listed] : listed;
  });
}

export function hasSession(path: string, id: string): Promise<boolean> {
  return readDatabase(
    path,
    (query) => new Tables(query, path).sessions("WHERE id = ?", id).length > 0,
  );
}

function sessionIn(
  query: Query,
  path: string,
  id: string | undefined,
  options: ReadOptions,
): Session | null {
  const tables = new Tables(query, path);
  if (id === undefined && tables.isNewer) {
    throw new UnknownFormat(
      path,
      "some of its sessions are in tables of a newer OpenCode; update skill-ledger",
    );
  }
  const [session] = tables.sessions("WHERE id = ?", id ?? "");
  if (!session) {
    // Listing shows the damage, if that is why the whole file was asked for.
    tables.sessions();
    tables.extents();
    throw new UserError(
      `${path} holds ${id ? `no session ${id}` : "many sessions"}; name one as ${path}#ID, ` +
        "with an id from `opencode session list`.",
    );
  }
  const parent = stringOf(session.parent_id);
  if (parent && tables.sessions("WHERE id = ?", parent).length > 0) return null;
  const [own, ...subagents] = familyOf(
    session,
    (id) => tables.sessions("WHERE parent_id = ?", id),
  )
    .map(({ id, parent_id, directory, revert }): Stored => ({
      info: { id, parentID: parent_id, directory, revert: parsedRow(revert) },
      messages: messagesOf(tables, stringOf(id)),
    }));
  return sessionOf(addressOf(path, stringOf(session.id)), own, subagents, options);
}

export async function readSession(
  path: string,
  id: string | undefined,
  { scrub, warn }: ReadOptions,
): Promise<Session | null> {
  // A read that has to be repeated may have seen half-written pages, so its warnings are dropped.
  const { session, warnings } = await readDatabase(path, (query) => {
    const warnings: string[] = [];
    const options = { scrub, warn: (text: string) => void warnings.push(text) };
    return { session: sessionIn(query, path, id, options), warnings };
  });
  for (const warning of warnings) warn(warning);
  return session;
}
