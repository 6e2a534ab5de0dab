/** Finds the files to import, and remembers those that need no second reading. @module */
import { join, resolve } from "@std/path";
import { partsOf } from "../../agents/reading/address.ts";
import { LINES_FILE } from "../../agents/reading/lines.ts";
import { isTranscript, sessionsIn } from "../../agents/transcripts.ts";
import { keyOf } from "../../ledger/cache/keys.ts";
import { buildId } from "../../ledger/records/content_cache.ts";
import { messageOf, UserError } from "../../system/errors.ts";
import { entriesOf, statOf } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import { readChecksummed, writeChecksummed } from "../../system/checksummed_json.ts";

export interface Source {
  path: string;
  size: number;
  time: number;
  /** The user named this very file. */
  named: boolean;
}

/** The warning for a file that could not be read. A `UserError` names the file itself. */
export function skippedText(path: string, error: unknown): string {
  return error instanceof UserError ? error.message : `Skipped ${path}: ${messageOf(error)}.`;
}

/**
 * The largest come first, so that a session saved many times is cut once, at its fullest. In a
 * folder, a document or a database is only taken when it is an agent's, since most are not.
 */
export function findSources(paths: string[], warn: (text: string) => void): Source[] {
  const found = new Map<string, Source>();
  const visited = new Set<string>();
  const visit = (path: string, named: boolean): void => {
    try {
      const info = statOf(path);
      if (info?.isDirectory) {
        const real = Deno.realPathSync(path);
        if (visited.has(real)) return;
        visited.add(real);
        for (const { name } of entriesOf(path)) {
          if (name !== ".git" && name !== "node_modules") visit(join(path, name), false);
        }
      } else if (info && (named || (info.isFile && isWanted(path)))) {
        found.set(path, { path, size: info.size, time: info.mtime?.getTime() ?? 0, named });
      }
    } catch (error) {
      warn(skippedText(path, error));
    }
  };
  for (const path of paths) visit(resolve(path), true);
  return [...found.values()].sort((a, b) => b.size - a.size || (a.path < b.path ? -1 : 1));
}

/** Claude Code's list of the subagents that a workflow started. Each has a transcript beside it. */
const WORKFLOW_JOURNAL = /(?:^|\/)(?:subagents|workflows)\/(?:.*\/)?journal\.jsonl$/;

const OTHER_FILE = /\.(?:json(?:\.gz)?|html|db|sqlite3?)$/i;

function isWanted(path: string): boolean {
  if (WORKFLOW_JOURNAL.test(path)) return false;
  return LINES_FILE.test(path) || (OTHER_FILE.test(path) && isTranscript(path));
}

/** Puts its sessions in the place of each database. One that cannot be listed stays, to be reported. */
export async function bySession(files: Source[]): Promise<Source[]> {
  const sources: Source[][] = [];
  for (const file of files) {
    const sessions = LINES_FILE.test(file.path)
      ? null
      : await sessionsIn(file.path).catch(() => null);
    sources.push(sessions?.map((session) => ({ ...session, named: false })) ?? [file]);
  }
  return sources.flat();
}

/** A file's size and time, those of its subagents' files, and one of its calls or why it gave none. */
type CacheEntry = [stamp: string, companions: string, call: string];

/** The files that earlier imports read, so that an unchanged one is not read again. */
export class ImportCache {
  /** The entries are spread over many files, so that one more session reads and writes few. */
  readonly #shards = new Map<string, Map<string, CacheEntry>>();
  readonly #changed = new Set<string>();
  /** Those that have been rid of the files which are gone. Once in an import is enough. */
  readonly #pruned = new Set<string>();

  constructor(private readonly host: Host) {}

  #fileFor({ path }: Source): string {
    return `${this.host.root}/cache/imports/${keyOf(path) >>> 26}.json`;
  }

  #shard(file: string): Map<string, CacheEntry> {
    if (!this.#shards.has(file)) {
      const stored = readChecksummed<{ build: string; files: [string, CacheEntry][] }>(file);
      this.#shards.set(file, new Map(stored?.build === buildId() ? stored.files : []));
    }
    return this.#shards.get(file)!;
  }

  /** Take it before reading, so that a file which grows meanwhile is read again next time. */
  static stampOf(source: Source, companions: string[]): [string, string] {
    const stamps = companions.map(statOf).map((info) => `${info?.size} ${info?.mtime?.getTime()}`);
    return [`${source.size} ${source.time}`, stamps.join()];
  }

  /** The call noted for the file, changed since or not. */
  noted(source: Source): string | undefined {
    return this.#shard(this.#fileFor(source)).get(source.path)?.[2];
  }

  /** The call noted for the file, if the file has not changed since. */
  recall(source: Source, stamp: [string, string]): string | undefined {
    const entry = this.#shard(this.#fileFor(source)).get(source.path);
    return entry?.[0] === stamp[0] && entry[1] === stamp[1] ? entry[2] : undefined;
  }

  note(source: Source, stamp: [string, string], call: string): void {
    const file = this.#fileFor(source);
    this.#shard(file).set(source.path, [...stamp, call]);
    this.#changed.add(file);
  }

  save(): void {
    for (const file of this.#changed) {
      const shard = this.#shard(file);
      for (const path of this.#pruned.has(file) ? [] : shard.keys()) {
        if (!statOf(partsOf(path).file)) shard.delete(path);
      }
      this.#pruned.add(file);
      writeChecksummed(file, { build: buildId(), files: [...shard] });
    }
    this.#changed.clear();
  }
}
