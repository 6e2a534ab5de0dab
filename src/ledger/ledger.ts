/** An open ledger: its derived state, and the one way to change it. @module */
import { hashOf } from "../text/hash.ts";
import type { Run } from "../session/run.ts";
import { makeScrub } from "../session/scrub/scrub.ts";
import { cleanText, oneLine } from "../text/shorten.ts";
import type { Scrub } from "../session/types.ts";
import { UserError } from "../system/errors.ts";
import type { Host } from "../system/host.ts";
import type { Settings } from "../system/settings.ts";
import { type Decision, type Intent, ofKind } from "./records/decision.ts";
import type { Catalog } from "./cache/catalog.ts";
import type { Part } from "./cache/part.ts";
import { NeedsMore } from "./cache/scope.ts";
import { deriveProjects, type Projects } from "./derive/projects.ts";
import { isObsolete } from "./derive/obsolete.ts";
import { applyUndos, forgottenBy } from "./derive/undo_and_forget.ts";
import { type Candidate, derive, type State, TITLE_LENGTH } from "./derive/state.ts";
import { derivedFiles } from "./derived_files.ts";
import { writeDecision } from "./format/decision_file.ts";
import { decisionPath, draftOwner, idIn, isRecord, kindOf, runPath } from "./format/paths.ts";
import { NO_LINES } from "./format/readme_lists.ts";
import { writeRun } from "./format/run_file.ts";
import { Store } from "./git/store.ts";
import { type Edits, type Entry, FILE_MODE } from "./git/trees.ts";
import { Identity, type Message, messageText } from "./identity.ts";
import { readMember } from "./read_member.ts";
import { type Loaded, Records } from "./records/records.ts";
import type { RunHead } from "./records/run_head.ts";
import { layOutRuns } from "./records/run_layout.ts";

type Content = string | Entry | null;

export type FollowUp = (state: State, ledger: Ledger) => Intent[];

/** What one commit adds. Derived files follow by themselves. */
export interface Change extends Message {
  runs?: Run[];
  decisions?: Intent[];
  /** Each sees the state that the change has led to so far, and adds its decisions to it. */
  followUps?: readonly FollowUp[];
  /** Other files by path: scrubbed text, a blob that is staged or stored, or `null` to delete. */
  files?: ReadonlyMap<string, Content> | readonly (readonly [string, Content])[];
  /** More parents, for a merge. */
  parents?: string[];
  /** Starts the history again from `parents`, and deletes the old one. */
  purge?: boolean;
  /** The derived files are of an earlier format, so every one is checked. */
  upgrade?: boolean;
}

/** A change worked out in memory. */
export interface Plan {
  state: State;
  edits: Edits;
  /** The records that cannot be read, with why. */
  problems: Map<string, string>;
}

export class Ledger {
  state: State = derive([], []);
  /** Set when only a part of the ledger is open. `state` and `store.files` are then of that part. */
  part?: Part;
  /** The catalog of the commit at which the work began, if it could be saved. */
  catalog?: Catalog;
  readonly store: Store;
  readonly records: Records;
  readonly identity: Identity;
  readonly scrub: Scrub;
  /** The files that were passed over, each with a sentence that gives cause and fix. */
  readonly problems = new Map<string, string>();

  constructor(readonly host: Host, readonly settings: Settings) {
    this.store = new Store(host.root);
    this.records = new Records(this.store, host.root);
    this.identity = new Identity(host, settings.machine);
    const scrub = makeScrub(settings.scrub);
    this.scrub = (text) => scrub(cleanText(text));
  }

  get dir(): string {
    return this.store.repo.dir;
  }

  derive(runs: readonly RunHead[], decisions: readonly Decision[]): State {
    return this.part?.derive(runs, decisions) ?? derive(runs, decisions);
  }

  /** The projects as they would be if the state had these runs. */
  projectsWith(runs: readonly RunHead[]): Projects {
    return (this.part?.projectsWith ?? deriveProjects)(runs, ofKind(this.state.decisions, "alias"));
  }

  /** Has the work done again with the whole ledger, if only a part is open. */
  needWhole(): void {
    if (this.part) throw new NeedsMore();
  }

  /** The same, if the part lacks any of these files. */
  needFiles(paths: readonly string[]): void {
    this.part?.need(
      paths.flatMap((path) =>
        isRecord(path) || kindOf(path) === "candidate" ? idIn(path) : draftOwner(path) ?? []
      ),
    );
  }

  readonly readRun = (head: RunHead): Run => this.records.readRun(head);

  /** A candidate's runs, oldest first; with `most`, only that many of the latest. */
  runsOf(candidate: Candidate, most = Infinity): Run[] {
    return candidate.members.slice(-most).map((member) => readMember(member, this.readRun));
  }

  /** A title drops marks and joins lines, which can bring a secret to light. */
  #withScrubbedTitle<T extends object>(record: T): T {
    if (!("title" in record) || typeof record.title !== "string") return record;
    const title = this.scrub(record.title);
    return title === record.title ? record : { ...record, title: oneLine(title, TITLE_LENGTH) };
  }

  #stamp(intent: Intent, clock: number): Decision {
    const { name: who, machine } = this.identity;
    const note = this.scrub(intent.note ?? "").trim();
    const facts = {
      ...this.#withScrubbedTitle(intent),
      note,
      clock,
      at: new Date().toISOString(),
      who,
      machine,
    };
    return JSON.parse(JSON.stringify({ id: hashOf(crypto.randomUUID()), ...facts }));
  }

  /** The files as they would be with the change's own, before anything is derived. */
  #filesWith(change: Omit<Change, keyof Message>): Map<string, Entry> {
    const files = new Map(this.store.files);
    const put = (path: string, oid: string): unknown =>
      files.set(path, { oid, mode: files.get(path)?.mode ?? FILE_MODE });
    for (const [path, content] of change.files ?? []) {
      if (this.store.leftAlone.has(path) && typeof content === "string") {
        throw new UserError(this.problems.get(path));
      }
      if (content === null) files.delete(path);
      else if (typeof content === "string") put(path, this.store.stage(content));
      else files.set(path, content);
    }
    for (const run of change.runs?.map((each) => this.#withScrubbedTitle(each)) ?? []) {
      const blob = this.store.stage(writeRun(run));
      const path = runPath(run.id, files.has(runPath(run.id)) ? blob : undefined);
      this.records.remember(path, blob, run);
      put(path, blob);
    }
    return files;
  }

  /** New decisions come after all the others, those that the same change brings in included. */
  async #addDecisions(intents: Intent[], files: Map<string, Entry>, loaded: Loaded): Promise<void> {
    let clock = loaded.decisions.reduce(
      (most, each) => Math.max(most, each.clock),
      this.state.clock,
    );
    for (const intent of intents) {
      const stamped = this.#stamp(intent, ++clock);
      const [path, oid] = [decisionPath(stamped.id), this.store.stage(writeDecision(stamped))];
      const { decision, problem } = await this.records.parse(path, oid);
      if (!decision) throw new Error(`A new ${intent.kind} decision ${problem}`);
      files.set(path, { oid, mode: FILE_MODE });
      loaded.decisions.push(decision);
    }
  }

  /** Derives the state, and takes the decisions about forgotten things out of the files. */
  #deriveWithout(runs: RunHead[], decisions: Decision[], files: Map<string, Entry>): State {
    const state = this.derive(runs, decisions);
    const obsolete = new Set(decisions.filter(isObsolete(state)).map(({ id }) => id));
    if (obsolete.size === 0) return state;
    for (const path of files.keys()) {
      if (kindOf(path) !== "decision" || !obsolete.has(idIn(path))) continue;
      files.delete(path);
    }
    return this.#deriveWithout(runs, decisions.filter(({ id }) => !obsolete.has(id)), files);
  }

  /** Derives the state of `files`, and lays their runs out. */
  async #settle(files: Map<string, Entry>, loaded: Loaded): Promise<State> {
    const { store } = this;
    const { runs: stored, decisions } = loaded;
    const isForgotten = forgottenBy(decisions);
    const runs = layOutRuns(stored, isForgotten, applyUndos(decisions).withdrawn);
    const unmoved = new Set(runs);
    for (const run of stored.filter((each) => !unmoved.has(each))) {
      // One that moves is not on disk under its new name yet.
      if (!isForgotten(run)) store.stage(await store.read(run.blob, run.path));
      files.delete(run.path);
    }
    for (const { path, blob } of runs) {
      const entry = files.get(path);
      if (entry?.oid !== blob || entry.mode !== FILE_MODE) {
        files.set(path, { oid: blob, mode: FILE_MODE });
      }
    }
    loaded.runs = runs;
    return this.#deriveWithout(runs, decisions, files);
  }

  /**
   * Throws away what is uncommitted of files that a forget takes. Call it before the commit, or a
   * kill would leave them to be taken for hand edits.
   */
  async discard(paths: readonly string[]): Promise<void> {
    for (const path of paths) {
      this.problems.delete(path);
      this.store.leftAlone.delete(path);
      await this.store.restore(path);
    }
  }

  /** Works out what a change would do, and writes nothing. */
  async plan(change: Omit<Change, keyof Message>): Promise<Plan> {
    const { store, records } = this;
    const given = [...change.files ?? []].map(([path]) => path);
    this.needFiles(given);
    const files = this.#filesWith(change);
    const loaded = await records.load(files);
    await this.#addDecisions(change.decisions ?? [], files, loaded);
    let state = await this.#settle(files, loaded);
    for (const step of change.followUps ?? []) {
      const intents = step(state, this);
      if (intents.length === 0) continue;
      await this.#addDecisions(intents, files, loaded);
      state = this.#deriveWithout(loaded.runs, loaded.decisions, files);
    }

    const touched = new Set(
      given.filter((path) => store.files.get(path)?.oid !== files.get(path)?.oid),
    );
    const isCurrent = store.settled === store.head && !change.upgrade;
    const before = { state: isCurrent ? this.state : null, touched };
    const elsewhere = this.part?.linesElsewhere ?? NO_LINES;
    for (const [path, text] of await derivedFiles(state, files, before, records, elsewhere)) {
      if (text === null) files.delete(path);
      else files.set(path, { oid: store.stage(text), mode: FILE_MODE });
    }

    const edits: Edits = new Map();
    for (const [path, entry] of files) {
      const old = store.files.get(path);
      if (old?.oid !== entry.oid || old.mode !== entry.mode) edits.set(path, entry);
    }
    for (const path of store.files.keys()) if (!files.has(path)) edits.set(path, null);
    return { state, edits, problems: loaded.problems };
  }

  /** Makes one commit and gives its id, or `null` when the change changes nothing. */
  async commit(change: Change, planned?: Plan): Promise<string | null> {
    const { state, edits } = planned ?? await this.plan(change);
    const { parents = [], subject, body = "", candidates, purge } = change;
    const message = { subject: this.scrub(subject), body: this.scrub(body), candidates };
    const commit = edits.size === 0 && parents.length === 0 && !purge
      ? null
      : await this.store.commit(edits, {
        message: messageText(message, this.identity.machine),
        person: this.identity,
        parents,
        purge,
      });
    this.state = state;
    return commit;
  }
}
