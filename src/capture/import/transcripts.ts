/**
 * Imports transcripts in batches of one commit each. An interrupted import loses at most its last
 * batch, and the next one takes up from there.
 *
 * @module
 */
import { companionsOf, readTranscript, showsCalls } from "../../agents/transcripts.ts";
import { UnknownFormat } from "../../agents/reading/unknown_format.ts";
import { type Engine, NoVerdict } from "../../detect/engine.ts";
import { RECENT, type Scope } from "../../ledger/cache/scope.ts";
import { keyList } from "../../ledger/derive/projects.ts";
import { withLedger } from "../../ledger/open.ts";
import { memoised } from "../../text/memo.ts";
import type { Run } from "../../session/run.ts";
import { makeScrub } from "../../session/scrub/scrub.ts";
import { detached } from "../../text/shorten.ts";
import type { Scrub, Session } from "../../session/types.ts";
import type { Host } from "../../system/host.ts";
import type { Settings } from "../../system/settings.ts";
import { assignCandidates, countRuns, scopeToStore, storeRuns } from "../fold/store_runs.ts";
import { withOwnCallIds } from "../fold/call_ids.ts";
import { noteCheckout } from "../../project/known_checkouts.ts";
import { Coverage, scopeToCover } from "../fold/coverage.ts";
import { isCaptured } from "../folder_filter.ts";
import { callsOfTask, filingOf, runsOf } from "../fold/to_runs.ts";
import { freeMemory } from "./free_memory.ts";
import { bySession, ImportCache, skippedText, type Source } from "./sources.ts";
import { joinProjects } from "../fold/join_projects.ts";
import { holdTranscript, releaseHold } from "../buffer/held.ts";
import { namedKey } from "../../project/locate.ts";
import type { FollowUp } from "../../ledger/ledger.ts";

export interface ImportOptions {
  engine: Engine;
  settings: Settings;
  project?: string;
  /** Leaves out sessions whose last prompt came before this time. */
  since?: number;
  dryRun?: boolean;
  /** Adds decisions to each commit of new runs. */
  followUps: readonly FollowUp[];
  warn(text: string): void;
  progress(done: number, total: number): void;
}

export interface ImportReport {
  /** Each session of a database counts as a file. */
  files: number;
  /** Sessions that had something new. */
  sessions: number;
  runs: number;
  sightings: number;
  /** Files with nothing new. */
  known: number;
  /** Files left out by `since` or by the capture settings. */
  excluded: number;
  /** Files that are damaged, or in a format that is not understood. */
  unreadable: number;
  /** Files that were read along with their session's. */
  subagents: number;
  /** Files that have tool calls and gave no step. */
  stepless: number;
  held: number;
}

/** Scrubbed texts up to this length are remembered, since short ones repeat. */
const LONGEST_REPEAT = 500;
/** For more files than this, it is quicker to read the whole ledger than to look each one up. */
const MOST_LOOK_UPS = 20;
/** The passes after a batch then see some of what the last ones found, and add to it. */
const BATCH_RUNS = RECENT.runs / 2;
const BATCH_MS = 10_000;
/** Where a commit needs the whole ledger, a long import's batches grow with what it has done. */
const BATCH_SHARE = 1 / 2;
/** On a slow machine, it reads for this many times as long as the last commit took. */
const READING_PER_COMMIT = 5;

/** What the cache notes in place of a call. No call's id has a space. */
const UNKNOWN_FORMAT = "unknown format";
const STEPLESS = "no steps";

interface BatchedSession {
  hold: Parameters<typeof holdTranscript>[1];
  runs: Run[];
  remember(): void;
}

class Importer {
  readonly report: ImportReport;
  readonly #cache: ImportCache;
  readonly #scrub: Scrub;
  readonly #sessions = new Set<string>();
  readonly #held = new Set<string>();
  /** A key of each project that already has some of these sessions, for `--project` to join. */
  readonly #filedElsewhere = new Set<string>();
  readonly #companions = new Set<string>();
  /** The files that gave no step. Only at the end is it known which of them are companions. */
  readonly #stepless: { source: Source; hasCalls: boolean; isNew: boolean }[] = [];
  #batch: BatchedSession[] = [];
  #batchRuns = 0;
  #batchBegan = Date.now();
  #commitMs = 0;
  #needsWhole = false;

  constructor(
    private readonly host: Host,
    private readonly options: ImportOptions,
    private readonly coverage: Coverage,
    /** Lets `coverage` learn of a part of the ledger, unless it knows the whole. */
    private readonly lookUp: (scope: Scope) => Promise<void>,
  ) {
    this.#cache = new ImportCache(host);
    // Commands, paths and lines of output come up again and again.
    const scrub = makeScrub(options.settings.scrub);
    const remembering = memoised(scrub);
    this.#scrub = (text) =>
      text.length > LONGEST_REPEAT ? scrub(text) : remembering(detached(text));
    const none = { runs: 0, sightings: 0, known: 0, excluded: 0, unreadable: 0, held: 0 };
    this.report = { files: 0, sessions: 0, ...none, subagents: 0, stepless: 0 };
  }

  async importFile(source: Source): Promise<void> {
    const { options, report } = this;
    report.files++;
    const noted = this.#cache.noted(source);
    if (noted) await this.lookUp({ work: [noted] });
    let session: Session | null;
    let stamp: [string, string] = ["", ""];
    try {
      const companions = await companionsOf(source.path);
      for (const path of companions) this.#companions.add(path);
      stamp = ImportCache.stampOf(source, companions);
      const call = this.#cache.recall(source, stamp);
      if (call === UNKNOWN_FORMAT && !source.named) return void report.unreadable++;
      if (call === "" || call === STEPLESS) {
        return void this.#stepless.push({ source, hasCalls: call === STEPLESS, isNew: false });
      }
      if (call && this.coverage.holderOf(call)) return this.#known(call);
      session = await readTranscript(source.path, { scrub: this.#scrub, warn: options.warn });
    } catch (error) {
      if (error instanceof UnknownFormat) this.#cache.note(source, stamp, UNKNOWN_FORMAT);
      report.unreadable++;
      return options.warn(skippedText(source.path, error));
    }
    session &&= withOwnCallIds(session);
    const last = session && callsOfTask(session.id, 0, session.turns).at(-1);
    const remember = (): void => this.#cache.note(source, stamp, last ?? "");
    const hasLostCalls = !session?.turns.some(({ steps }) => steps.length > 0) &&
      showsCalls(source.path);
    if (!session || !last || hasLostCalls) {
      this.#cache.note(source, stamp, hasLostCalls ? STEPLESS : "");
      return void this.#stepless.push({ source, hasCalls: hasLostCalls, isNew: true });
    }
    if (this.#isExcluded(session)) return void report.excluded++;
    const filing = await filingOf(this.host, session, options.project);
    await this.lookUp(scopeToCover(session));
    if (this.coverage.covers(session, filing)) {
      remember();
      return this.#known(last);
    }
    if (!options.dryRun) noteCheckout(this.host, filing);
    const { id, agent } = session;
    const hold = { session: id, agent, path: source.path, project: options.project };
    try {
      const runs = await runsOf(session, filing, options.engine);
      this.coverage.add(runs);
      this.#batch.push({ hold, runs, remember });
      this.#batchRuns += runs.length;
    } catch (error) {
      this.#hold([hold], error);
    }
    const done = this.#needsWhole ? report.runs + report.sightings : 0;
    const growth = Math.max(1, done * BATCH_SHARE / BATCH_RUNS);
    const due = this.#batchRuns >= BATCH_RUNS * growth ||
      Date.now() - this.#batchBegan >
        Math.max(BATCH_MS * growth, this.#commitMs * READING_PER_COMMIT);
    if (!due || options.dryRun) return;
    freeMemory();
    await this.#flush();
    freeMemory();
  }

  #known(call: string): void {
    this.report.known++;
    const keys = this.coverage.holderOf(call)?.keys;
    if (keys) this.#filedElsewhere.add(keyList(keys)[0]);
  }

  /** Each is warned of once, and again when it changes or is asked for by name. */
  #countStepless(): void {
    for (const { source: { path, named }, hasCalls, isNew } of this.#stepless) {
      const kind = this.#companions.has(path) ? "subagents" : hasCalls ? "stepless" : "known";
      this.report[kind]++;
      if (kind !== "stepless" || !(isNew || named)) continue;
      this.options.warn(
        `${path} has tool calls but gave no steps: it is a subagent's file, or its calls are in ` +
          "a form that is not understood; import it with its session, or update skill-ledger.",
      );
    }
  }

  #isExcluded(session: Session): boolean {
    const { since, settings } = this.options;
    const last = Date.parse(session.turns.findLast((turn) => turn.at)?.at ?? "");
    return (since !== undefined && last < since) || !isCaptured(session.cwd, settings, this.host);
  }

  /** The first copy of a session to be held is its fullest, and stays the one that is retried. */
  #hold(holds: BatchedSession["hold"][], error: unknown): void {
    if (!(error instanceof NoVerdict)) throw error;
    if (this.#held.size === 0) this.options.warn(error.message);
    for (const hold of holds.filter(({ session }) => !this.#held.has(session))) {
      this.#held.add(hold.session);
      if (!this.options.dryRun) holdTranscript(this.host, hold, error.message);
    }
    this.report.held = this.#held.size;
  }

  async #flush(): Promise<void> {
    const { engine, dryRun } = this.options;
    const [batch, began] = [this.#batch, Date.now()];
    const runs = batch.flatMap((waiting) => waiting.runs);
    [this.#batch, this.#batchRuns] = [[], 0];
    try {
      const stored = runs.length === 0 ? countRuns([]) : await withLedger(
        this.host,
        () => {},
        async (ledger) => {
          this.#needsWhole = !ledger.part;
          return dryRun
            ? countRuns((await assignCandidates(ledger, engine, runs)).runs)
            : storeRuns(ledger, engine, runs, "import", this.options.followUps);
        },
        scopeToStore(engine, runs),
      );
      this.report.runs += stored.runs;
      this.report.sightings += stored.sightings;
      for (const { hold, remember } of batch) {
        this.report.sessions = this.#sessions.add(hold.session).size;
        if (!dryRun && !this.#held.has(hold.session)) releaseHold(this.host, hold.session);
        remember();
      }
    } catch (error) {
      this.#hold(batch.map((waiting) => waiting.hold), error);
    }
    if (!dryRun) this.#cache.save();
    this.#batchBegan = Date.now();
    this.#commitMs = this.#batchBegan - began;
  }

  /** Work that was already in the ledger comes under `--project` too, by joining its projects. */
  async finish(): Promise<void> {
    await this.#flush();
    this.#countStepless();
    const { project: name, engine, dryRun } = this.options;
    if (!name || dryRun) return;
    const keys = this.#filedElsewhere.add(`named:${namedKey(name)}`);
    if (keys.size === 1) return;
    await withLedger(this.host, () => {}, async (ledger) => {
      const projects = ledger.state.projects.all.filter((p) => p.keys.some((key) => keys.has(key)));
      await joinProjects(ledger, engine, projects, name, this.options.followUps);
    });
  }
}

export async function importSources(
  host: Host,
  files: Source[],
  options: ImportOptions,
): Promise<ImportReport> {
  const sources = await bySession(files);
  const coverage = new Coverage();
  let knowsAll = false;
  const lookUp = async (scope?: Scope, warn: ImportOptions["warn"] = () => {}): Promise<void> => {
    if (knowsAll) return;
    await withLedger(host, warn, ({ state, part }) => {
      coverage.learn(state);
      knowsAll = !part;
    }, scope);
  };
  await lookUp(sources.length > MOST_LOOK_UPS ? undefined : {}, options.warn);
  const importer = new Importer(host, options, coverage, lookUp);
  for (const [done, source] of sources.entries()) {
    options.progress(done, sources.length);
    await importer.importFile(source);
  }
  await importer.finish();
  return importer.report;
}
