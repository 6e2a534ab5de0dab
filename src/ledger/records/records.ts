/** Parses the ledger's files, each version of a file once. @module */
import type { Run } from "../../session/run.ts";
import { ContentCache } from "./content_cache.ts";
import type { Decision } from "./decision.ts";
import { type CandidateFile, readCandidate } from "../format/candidate_file.ts";
import { readDecision } from "../format/decision_file.ts";
import { Malformed } from "../format/front_matter.ts";
import { idIn, kindOf, runPath } from "../format/paths.ts";
import { readRun } from "../format/run_file.ts";
import type { Store } from "../git/store.ts";
import { type Entry, isFile } from "../git/trees.ts";
import { MOST_FILE_BYTES } from "../git/worktree.ts";
import { headOf, type RunHead } from "./run_head.ts";
import { decodeText } from "../../system/text_file.ts";

/** One of the fields is set. */
export interface Parsed {
  run?: RunHead;
  decision?: Decision;
  candidate?: CandidateFile;
  /** Completes "the file …". */
  problem?: string;
}

export function parseFile(path: string, blob: string, bytes: Uint8Array): Parsed {
  const kind = kindOf(path);
  try {
    if (bytes.length > MOST_FILE_BYTES) throw new Malformed("is larger than 16 MiB");
    const text = decodeText(bytes);
    if (kind === "candidate") return { candidate: readCandidate(text) };
    if (kind === "decision") return { decision: readDecision(text) };
    return kind === "run" ? { run: headOf(readRun(text), blob, path) } : {};
  } catch (error) {
    if (error instanceof Malformed) return { problem: error.message };
    throw error;
  }
}

export interface Loaded {
  runs: RunHead[];
  decisions: Decision[];
  /** The files that cannot be read, with why. */
  problems: Map<string, string>;
}

export class Records {
  readonly #cache: ContentCache<Parsed>;
  readonly #written = new Map<string, Run>();

  constructor(private readonly store: Store, root: string) {
    this.#cache = ContentCache.open(`${root}/cache/records.json`);
  }

  /** Spares the parsing of a file that was just written from this run. */
  remember(path: string, blob: string, run: Run): void {
    this.#cache.set(path[0] + blob, { run: headOf(run, blob, runPath(run.id)) });
    this.#written.set(blob, run);
  }

  async parse(path: string, blob: string): Promise<Parsed> {
    return this.#cache.get(path[0] + blob) ??
      this.#cache.set(path[0] + blob, parseFile(path, blob, await this.store.read(blob, path)));
  }

  /** As `parse`, for a record that must also be the one that its name says. */
  async check(path: string, blob: string): Promise<Parsed> {
    const parsed = await this.parse(path, blob);
    const id = (parsed.run ?? parsed.decision)?.id;
    return id && id !== idIn(path) ? { problem: "has another's id" } : parsed;
  }

  /** Keeps what was read from a forgotten file out of the saved cache. */
  drop(path: string, blob: string): void {
    this.#cache.drop(path[0] + blob);
  }

  async load(files: ReadonlyMap<string, Entry>): Promise<Loaded> {
    const loaded: Loaded = { runs: [], decisions: [], problems: new Map() };
    for (const [path, entry] of files) {
      const kind = kindOf(path);
      if (kind === "candidate") this.#cache.get(path[0] + entry.oid);
      if ((kind !== "run" && kind !== "decision") || !isFile(entry)) continue;
      const { run, decision, problem } = this.#cache.get(path[0] + entry.oid) ??
        await this.parse(path, entry.oid);
      if (problem) loaded.problems.set(path, problem);
      else if ((run ?? decision)!.id !== idIn(path)) loaded.problems.set(path, "has another's id");
      else if (decision) loaded.decisions.push(decision);
      else if (run) {
        // `readRun` is synchronous, so a run that is not on disk as it is committed is fetched now.
        if (this.store.onDisk.get(path) !== entry.oid) await this.store.read(entry.oid, path);
        // Kept under its present path, so that the next load gives the very same object.
        const head = run.path === path ? run : { ...run, path };
        if (head !== run) this.#cache.set(path[0] + entry.oid, { run: head });
        loaded.runs.push(head);
      }
    }
    return loaded;
  }

  readRun(head: RunHead): Run {
    if (this.#written.has(head.blob)) return this.#written.get(head.blob)!;
    const bytes = this.store.peek(head.blob, head.path);
    if (!bytes) throw new Deno.errors.NotFound(`${head.path} changed while it was being read`);
    return readRun(decodeText(bytes));
  }

  save(): void {
    this.#cache.save();
  }
}
