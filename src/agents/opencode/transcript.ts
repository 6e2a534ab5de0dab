/** Reads OpenCode's sessions from whichever store holds them. SQLite loads only for a database. @module */
import type { Session } from "../../session/types.ts";
import { entriesOf, statOf } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import type { ReadOptions, StoredSession } from "../agent.ts";
import { addressOf, partsOf } from "../reading/address.ts";
import { headOf } from "../reading/head.ts";
import { companionFiles, readFiles } from "./files.ts";
import { DATABASE_NAME, DATABASE_START, stores } from "./folders.ts";

const database = () => import("./database.ts");

function isDatabase(path: string): boolean {
  return DATABASE_NAME.test(path) || headOf(path, DATABASE_START.length) === DATABASE_START;
}

export async function read(path: string, options: ReadOptions): Promise<Session | null> {
  const { file, session } = partsOf(path);
  if (!isDatabase(file)) return readFiles(file, options);
  return await (await database()).readSession(file, session, options);
}

export function companions(path: string): string[] {
  return isDatabase(path) ? [] : companionFiles(path);
}

export async function sessionsIn(path: string): Promise<StoredSession[] | null> {
  return isDatabase(path) ? await (await database()).listSessions(path) : null;
}

/** Throws when the session may be in a store that cannot be read, so that it is held. */
export async function locate(host: Host, session: string): Promise<string | undefined> {
  let failure: unknown;
  for (const store of stores(host).filter(statOf)) {
    try {
      const found = statOf(store)?.isFile
        ? await (await database()).hasSession(store, session) && addressOf(store, session)
        : entriesOf(store).filter(({ isDirectory }) => isDirectory)
          .map(({ name }) => `${store}/${name}/${session}.json`).find(statOf);
      if (found) return found;
    } catch (error) {
      failure = error;
    }
  }
  if (failure) throw failure;
}
