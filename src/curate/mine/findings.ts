/** Mines the ledger, and works out what is new to it. @module */
import { mine, type Procedure } from "../../detect/mine/mine.ts";
import { inOrderOfWorth } from "../../detect/mine/order.ts";
import type { Tally } from "../../detect/mine/ranking_facts.ts";
import type { Limits } from "../../detect/mine/pattern.ts";
import type { Part } from "../../ledger/records/decision.ts";
import type { Project } from "../../ledger/derive/projects.ts";
import { type Candidate, isReady, type State } from "../../ledger/derive/state.ts";
import { findProject } from "../../ledger/lookup.ts";
import { isMined } from "../../ledger/views/mined.ts";
import { withLedger } from "../../ledger/open.ts";
import { hashOf } from "../../text/hash.ts";
import { stepsOf } from "../../session/run.ts";
import type { Host } from "../../system/host.ts";
import { withSameCalls, withSameRuns } from "./existing_candidates.ts";
import { type ProjectRuns, readProjects } from "./load.ts";

/** A procedure, with where it is in the ledger. */
export interface Finding {
  procedure: Procedure;
  project: Project;
  parts: (Part & Tally)[];
  /** When each part's run began, and in which session. */
  runs: { at: string; session: string }[];
  /** It is a small part of most of its runs. */
  buried: boolean;
}

/** What a finding means for the ledger as it is now. */
export interface Placed extends Finding {
  /** The candidate that it is, or would become. */
  id: string;
  /** The candidates that it already is. */
  known: Candidate[];
  /** A person has yet to see it as a procedure. Otherwise it only adds runs to a candidate. */
  offered: boolean;
  /** The parts that the candidate lacks. */
  fresh: Finding["parts"];
}

export interface MineOptions extends Limits {
  /** A project's name or id. The default is all of them. */
  project?: string;
  warn(text: string): void;
}

/** The most calls of one project that are mined, which bounds time and memory. */
const MOST_CALLS = 60_000;
/** The same for the quick look that ends an import. */
const MOST_CALLS_AT_A_GLANCE = 3_000;
const BURIED_SHARE = 1 / 3;

/** The best first. The ledger is open only while runs are read. */
export async function findProcedures(host: Host, options: MineOptions): Promise<Placed[]> {
  const findings: Finding[] = [];
  let waiting: Set<string> | undefined;
  let state: State;
  do {
    const read = await withLedger(host, waiting ? () => {} : options.warn, (ledger) => {
      const { projects } = ledger.state;
      const wanted = options.project ? [findProject(ledger.state, options.project)] : projects.all;
      waiting ??= new Set(wanted.map(({ id }) => id));
      return { state: ledger.state, projects: readProjects(ledger, waiting, MOST_CALLS) };
    });
    state = read.state;
    for (const one of read.projects) {
      const { older, project } = one;
      if (older > 0) {
        options.warn(`${project.name} is large, so its ${older} oldest runs are not mined.`);
      }
      findings.push(...findingsIn(one, options));
    }
  } while (waiting!.size > 0);
  return place(state, inOrderOfWorth(findings));
}

/** Whether the most recent work alone holds something that `mine` would offer. */
export async function isWorthMining(host: Host, limits: Limits): Promise<boolean> {
  const { state, projects } = await withLedger(host, () => {}, (ledger) => {
    const all = new Set(ledger.state.projects.all.map(({ id }) => id));
    return { state: ledger.state, projects: readProjects(ledger, all, MOST_CALLS_AT_A_GLANCE) };
  });
  return projects.some((one) =>
    place(state, findingsIn(one, limits)).some(({ offered }) => offered)
  );
}

function findingsIn({ project, runs }: ProjectRuns, limits: Limits): Finding[] {
  if (runs.length < limits.minSupport) return [];
  return mine(runs, limits).map((procedure) => {
    const small = procedure.parts.filter(({ run, work }) =>
      stepsOf(work).length < stepsOf(runs[run]).length * BURIED_SHARE
    );
    return {
      procedure,
      project,
      parts: procedure.parts.map(({ run, work, tally }) => (
        { run: runs[run].id, calls: stepsOf(work).map(({ id }) => id), ...tally }
      )),
      runs: procedure.parts.map(({ run }) => ({ at: runs[run].at, session: runs[run].session })),
      buried: small.length > procedure.parts.length / 2,
    };
  });
}

/** Takes the findings best first. Where two are one candidate, the better one speaks for it. */
export function place(state: State, findings: readonly Finding[]): Placed[] {
  const placed = new Map<string, Placed>();
  for (const finding of findings) {
    const { procedure: { defining }, project, parts } = finding;
    const derived = hashOf("mined", project.id, ...defining.changes, ...defining.queries);
    const byId = state.candidates.get(state.groups.leader(derived));
    const pointing = [...new Set([byId ?? [], withSameCalls(state, parts)].flat())];
    const whole = pointing.length > 0 ? undefined : withSameRuns(state, parts, finding.procedure);
    const known = whole ? [whole] : pointing;
    const id = known[0]?.id ?? derived;
    if (placed.has(id)) continue;
    const isOpen = whole?.status === "candidate" && !isMined(whole);
    const offered = known.length === 0 || (isOpen && (finding.buried || !isReady(whole)));
    const had = new Set(known.flatMap(({ members }) => members.map(({ run }) => run.id)));
    const fresh = parts.filter(({ run }) => state.counted.has(run) && (offered || !had.has(run)));
    placed.set(id, { ...finding, id, known, offered, fresh });
  }
  return [...placed.values()];
}
