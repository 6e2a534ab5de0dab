/** Queries another program's SQLite database where it lies, with its write-ahead log. @module */
import initialise, { type Database, type Sqlite3Static } from "@sqlite.org/sqlite-wasm";
import WASM from "@sqlite.org/sqlite-wasm/sqlite3.wasm" with { type: "bytes" };
import { messageOf, UserError } from "../../../system/errors.ts";
import { statOf } from "../../../system/files.ts";
import { bytesOf } from "../bytes.ts";
import type { Row } from "../json.ts";
import { FILE_SYSTEM, installFileSystem } from "./file_system.ts";

/** Gives the rows one at a time. */
export type Query = (sql: string, ...values: string[]) => Iterable<Row>;

const MOST_TRIES = 5;
const PAUSE_MS = 100;
const LOG_HEADER_BYTES = 32;

// The library's own file systems are a browser's, and it would report each as missing.
Object.assign(globalThis, { sqlite3ApiConfig: { warn() {}, error() {} } });
const sqlite: Sqlite3Static = await Reflect.apply(initialise, null, [{
  instantiateWasm: (imports: WebAssembly.Imports, done: (ready: unknown) => void) =>
    done(new WebAssembly.Instance(new WebAssembly.Module(WASM), imports)),
}]);
const closeFiles = installFileSystem(sqlite);

function stampOf(path: string): string {
  const info = statOf(path);
  return `${path} ${info?.size} ${info?.mtime?.getTime()}`;
}

/**
 * Changes when pages that a reader relies on are overwritten: when the log is copied into the
 * database, or begun again. A writer that only adds to the log leaves a reader's view whole.
 */
function generationOf(path: string): string {
  const [header] = statOf(`${path}-wal`) ? bytesOf(`${path}-wal`, LOG_HEADER_BYTES) : [];
  return `${stampOf(path)} ${header}`;
}

/** Opening reads the whole log, so the last database stays open while its files are unchanged. */
let last: { stamp: string; database: Database } | undefined;

function forget(): void {
  last?.database.close();
  last = undefined;
}

function queryOf(path: string, stamp: string): Query {
  if (last?.stamp !== stamp) {
    forget();
    last = { stamp, database: new sqlite.oo1.DB({ filename: path, flags: "r", vfs: FILE_SYSTEM }) };
    // In this mode SQLite indexes the log in its own memory, and needs no shared file.
    last.database.exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA temp_store = MEMORY");
  }
  const { database } = last;
  return function* (sql, ...values) {
    const statement = database.prepare(sql);
    try {
      if (values.length > 0) statement.bind(values);
      while (statement.step()) yield statement.get({});
    } finally {
      statement.finalize();
    }
  };
}

/** The kind of SQLite's error; 0 for any other. */
function codeOf(error: unknown): number {
  return error instanceof sqlite.SQLite3Error ? error.resultCode & 0xff : 0;
}

/** With no lock, `read` may see pages change under it. It is then run again. */
export async function readDatabase<T>(path: string, read: (query: Query) => T): Promise<T> {
  const real = Deno.realPathSync(path);
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const generation = generationOf(real);
    try {
      const result = read(queryOf(real, `${generation} ${stampOf(`${real}-wal`)}`));
      if (generationOf(real) === generation) return result;
    } catch (error) {
      forget();
      // A write that is under way in a database without a log looks like one to be rolled back.
      const isWritten = codeOf(error) === sqlite.capi.SQLITE_READONLY ||
        generationOf(real) !== generation;
      if (!isWritten && !codeOf(error)) throw error;
      if (!isWritten) {
        const cause = messageOf(error).replace(/^.*: /, "");
        throw new UserError(
          `Cannot read ${path}: the database is damaged (${cause}); ` +
            "restore it, or export its sessions from the agent and import those.",
        );
      }
    } finally {
      closeFiles();
    }
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
  throw new UserError(
    `Cannot read ${path}: the database is locked by a write in progress; ` +
      "import again when the agent is idle, or start the agent once if it crashed.",
  );
}
