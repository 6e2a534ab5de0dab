/**
 * A roster lists the occurrences of an abridged candidate, with the few fields of their runs that
 * are read of all. Any other field is fetched when it is asked for, so it is slow but never wrong.
 *
 * @module
 */
import { createHash } from "node:crypto";
import type { Profile } from "../../detect/match/profile.ts";
import { readBytes, removeIfThere, writeWhole } from "../../system/files.ts";
import type { Member } from "../derive/member.ts";
import { idIn } from "../format/paths.ts";
import type { RunHead } from "../records/run_head.ts";
import { DamagedRow } from "./table.ts";

type Brief = [
  at: string,
  session: string,
  source: RunHead["source"],
  under: string[],
  turnHeads: RunHead["turnHeads"],
  changes: string[],
  queries: string[],
];

/** What of its run an occurrence is. A run is written as `BriefRun` takes it. */
type Share = [turns: number[] | null, calls: string[] | null, extras: [string, string[]][]];

const BLOB_DIGITS = 40;

/** Reads all of a run by its path. */
type Fetch = (path: string) => RunHead;

/** Answers for every field that an instance lacks with that of its `whole()`. */
function completeLazily(kind: { prototype: { whole(): object } }): void {
  const get = (_: object, name: PropertyKey, own: { whole(): object }): unknown =>
    Reflect.get(own.whole(), name);
  Object.setPrototypeOf(kind.prototype, new Proxy({}, { get }));
}

class BriefProfile {
  readonly changes: string[];
  readonly queries: string[];
  readonly #run: BriefRun;

  constructor(run: BriefRun, changes: string[], queries: string[]) {
    this.#run = run;
    this.changes = changes;
    this.queries = queries;
  }

  whole(): Profile {
    return this.#run.whole().profile;
  }
}

/** Its text is the blob id, the path, a tab and the `Brief`, which most commands never parse. */
class BriefRun {
  readonly #text: string;
  readonly #fetch: Fetch;
  #brief?: Brief;
  #profile?: BriefProfile;
  #whole?: RunHead;

  constructor(text: string, fetch: Fetch) {
    this.#text = text;
    this.#fetch = fetch;
  }

  static textOf(run: RunHead): string {
    if (#text in run) return run.#text;
    const { blob, path, at, session, source, under, turnHeads, profile } = run;
    const brief: Brief = [at, session, source, under, turnHeads, profile.changes, profile.queries];
    return `${blob}${path}\t${JSON.stringify(brief)}`;
  }

  whole(): RunHead {
    return this.#whole ??= this.#fetch(this.path);
  }

  #read(): Brief {
    return this.#brief ??= JSON.parse(this.#text.slice(this.#text.indexOf("\t")));
  }

  get blob(): string {
    return this.#text.slice(0, BLOB_DIGITS);
  }

  get path(): string {
    return this.#text.slice(BLOB_DIGITS, this.#text.indexOf("\t"));
  }

  get id(): string {
    return idIn(this.path);
  }

  get at(): string {
    return this.#read()[0];
  }

  get session(): string {
    return this.#read()[1];
  }

  get source(): RunHead["source"] {
    return this.#read()[2];
  }

  get under(): string[] {
    return this.#read()[3];
  }

  get turnHeads(): RunHead["turnHeads"] {
    return this.#read()[4];
  }

  get profile(): BriefProfile {
    return this.#profile ??= new BriefProfile(this, this.#read()[5], this.#read()[6]);
  }
}

completeLazily(BriefProfile);
completeLazily(BriefRun);

export function isBrief(run: RunHead): boolean {
  return run instanceof BriefRun;
}

export interface Roster {
  bytes: Uint8Array;
  /** The hash of those. The candidate's row has it. */
  version: string;
}

function versionOf(bytes: Uint8Array): string {
  return createHash("sha1").update(bytes).digest("hex");
}

export function rosterOf(members: readonly Member[]): Roster {
  const text = members.map(({ run, turns = null, calls = null, extras }) => {
    const share: Share = [turns, calls, extras.map((one) => [BriefRun.textOf(one.run), one.calls])];
    return `${JSON.stringify(share)}\t${BriefRun.textOf(run)}`;
  }).join("\n");
  const bytes = new TextEncoder().encode(text);
  return { bytes, version: versionOf(bytes) };
}

function fileOf(folder: string, candidate: string): string {
  return `${folder}/rosters/${candidate}`;
}

/** With no roster, the candidate's file is deleted. */
export function writeRoster(folder: string, candidate: string, roster?: Roster): void {
  if (roster) writeWhole(fileOf(folder, candidate), roster.bytes);
  else removeIfThere(fileOf(folder, candidate));
}

/** The occurrences in all runs but the `open` ones, oldest first. Throws `DamagedRow`. */
export function readRoster(
  folder: string,
  { candidate, version }: { candidate: string; version: string },
  open: ReadonlySet<string>,
  fetch: Fetch,
): Member[] {
  const bytes = readBytes(fileOf(folder, candidate)) ?? new Uint8Array();
  if (versionOf(bytes) !== version) throw new DamagedRow(`${fileOf(folder, candidate)} is damaged`);
  const runOf = (text: string): RunHead => new BriefRun(text, fetch) as unknown as RunHead;
  const shares = new Map<string, Share>();
  const members: Member[] = [];
  for (const line of new TextDecoder().decode(bytes).split("\n")) {
    const tab = line.indexOf("\t");
    const run = runOf(line.slice(tab + 1));
    if (open.has(run.id)) continue;
    const share = line.slice(0, tab);
    if (!shares.has(share)) shares.set(share, JSON.parse(share));
    const [turns, calls, extras] = shares.get(share)!;
    members.push({
      run,
      turns: turns ?? undefined,
      calls: calls ?? undefined,
      extras: extras.map(([text, calls]) => ({ run: runOf(text), calls })),
    });
  }
  return members;
}
