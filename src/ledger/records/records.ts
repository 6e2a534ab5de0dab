/** Parses the ledger's files, each version of a file once. @module */
import type { Run } from "../../session/run.ts";
import { ContentCache } from "./content_cache.ts";
import type { Decision } from "./decision.ts";
import { type CandidateFile, readCandidate } from "../format/candidate_file.ts";
import { readDecision } from "../format/decision_file.ts";
import { Malformed } from "../format/front_matter.ts";
import { idIn, isRecord, kindOf, runPath } from "../format/paths.ts";
import { readRun } from "../format/run_file.ts";
import { blobId } from "../git/repo.ts";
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

function checked(path: string, parsed: Parsed): Parsed {
  const id = (parsed.run ?? parsed.decision)?.id;
  return id && id !== idIn(path) ? { problem: "has another's id" } : parsed;
}

export class Records {
  /** Runs and decisions, by kind and blob. */
  readonly #parsed = new Map<string, Parsed>();
  readonly #written = new Map<string, Run>();
  /** Candidates' files are read only when someone else has changed them. */
  #candidates?: ContentCache<Parsed>;

  constructor(private readonly store: Store, private readonly root: string) {}

  /** Spares the parsing of a file that the catalog has. */
  know(path: string, blob: string, parsed: Parsed): void {
    this.#parsed.set(path[0] + blob, parsed);
  }

  /** Spares the parsing of a file that was just written from this run. */
  remember(path: string, blob: string, run: Run): void {
    this.know(path, blob, { run: headOf(run, blob, runPath(run.id)) });
    this.#written.set(blob, run);
  }

  /** What `load` made of a file, if it is a record. */
  recordAt(path: string, entry: Entry): Parsed | undefined {
    const parsed = isRecord(path) && isFile(entry) && this.#parsed.get(path[0] + entry.oid);
    if (!parsed || !parsed.run) return parsed ? checked(path, parsed) : undefined;
    return checked(path, parsed.run.path === path ? parsed : { run: { ...parsed.run, path } });
  }

  async parse(path: string, blob: string): Promise<Parsed> {
    const cache = kindOf(path) === "candidate" && !this.store.isPartial
      ? this.#candidates ??= ContentCache.open(`${this.root}/cache/candidates.json`)
      : this.#parsed;
    const parsed = cache.get(path[0] + blob);
    if (parsed) return parsed;
    cache.set(path[0] + blob, parseFile(path, blob, await this.store.read(blob, path)));
    return cache.get(path[0] + blob)!;
  }

  /** As `parse`, for a record that must also be the one that its name says. */
  async check(path: string, blob: string): Promise<Parsed> {
    return checked(path, await this.parse(path, blob));
  }

  async load(files: ReadonlyMap<string, Entry>): Promise<Loaded> {
    const loaded: Loaded = { runs: [], decisions: [], problems: new Map() };
    for (const [path, entry] of files) {
      if (!isRecord(path) || !isFile(entry)) continue;
      if (!this.#parsed.has(path[0] + entry.oid)) await this.parse(path, entry.oid);
      const parsed = this.recordAt(path, entry)!;
      if (parsed.problem) loaded.problems.set(path, parsed.problem);
      else if (parsed.decision) loaded.decisions.push(parsed.decision);
      else if (parsed.run) {
        // `readRun` is synchronous, so a run that is not on disk as it is committed is fetched now.
        if (this.store.onDisk.get(path) !== entry.oid) await this.store.read(entry.oid, path);
        // Kept under its present path, so that the next load gives the very same object.
        this.know(path, entry.oid, parsed);
        loaded.runs.push(parsed.run);
      }
    }
    return loaded;
  }

  /** `null` when the file on disk is not this version. */
  peekText(path: string, blob: string): string | null {
    const bytes = this.store.peek(blob, path);
    return bytes && decodeText(bytes);
  }

  /** The runs of an abridged candidate are not all among a part's files. */
  #textOutside({ path, blob }: RunHead): string | null {
    const bytes = this.store.isPartial ? this.store.worktree.read(path) : null;
    return bytes && blobId(bytes) === blob ? decodeText(bytes) : null;
  }

  readRun(head: RunHead): Run {
    if (this.#written.has(head.blob)) return this.#written.get(head.blob)!;
    const text = this.peekText(head.path, head.blob) ?? this.#textOutside(head);
    if (text === null) {
      throw new Deno.errors.NotFound(`${head.path} changed while it was being read`);
    }
    return readRun(text);
  }

  save(): void {
    this.#candidates?.save();
  }
}
