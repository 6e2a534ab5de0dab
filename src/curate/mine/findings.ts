/** Mines the ledger's runs, and says where in the ledger each procedure lies. @module */
import { mine, type Procedure } from "../../detect/mine/mine.ts";
import { inOrderOfWorth } from "../../detect/mine/order.ts";
import type { Limits } from "../../detect/mine/pattern.ts";
import { FLAGS } from "../../ledger/cache/catalog.ts";
import type { State } from "../../ledger/derive/state.ts";
import { findProject } from "../../ledger/lookup.ts";
import { readLedger } from "../../ledger/open.ts";
import { isMined, isUnseen } from "../../ledger/views/mined.ts";
import { stepsOf } from "../../session/run.ts";
import type { Host } from "../../system/host.ts";
import { type ProjectRuns, readProjects } from "./load.ts";
import { type Finding, place, type Placed } from "./place.ts";

export type { Placed };

export interface MineOptions extends Limits {
  /** A project's name or id. The default is all of them. */
  project?: string;
  warn(text: string): void;
}

/** The most calls of one project that are mined, which bounds time and memory. */
const MOST_CALLS = 60_000;
const BURIED_SHARE = 1 / 3;

/** The best first. The ledger is open only while runs are read. */
export async function findProcedures(host: Host, options: MineOptions): Promise<Placed[]> {
  const findings: Finding[] = [];
  let waiting: Set<string> | undefined;
  let state: State;
  do {
    const read = await readLedger(host, waiting ? () => {} : options.warn, (ledger) => {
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

/** Whether mining has found something that `mine` would list. It mines nothing itself. */
export function isWorthMining(host: Host): Promise<boolean> {
  return readLedger(
    host,
    () => {},
    ({ state, part }) =>
      part
        ? part.catalog.flagged(FLAGS.unseen).length > 0
        : [...state.candidates.values()].some((one) => isMined(one) && isUnseen(one)),
    {},
  );
}

export function findingsIn({ project, runs }: ProjectRuns, limits: Limits): Finding[] {
  if (runs.length < limits.minSupport) return [];
  const isBuried = ({ run, work, tally }: Procedure["parts"][number]): boolean => {
    const calls = new Set(stepsOf(work).map(({ id }) => id));
    const turns = runs[run].turns.filter(({ steps }) => steps.some(({ id }) => calls.has(id)));
    return tally.asked === 0 && calls.size < stepsOf({ turns }).length * BURIED_SHARE;
  };
  return mine(runs, limits).map((procedure) => ({
    procedure,
    project,
    parts: procedure.parts.map(({ run, work, tally }) => (
      { run: runs[run].id, calls: stepsOf(work).map(({ id }) => id), ...tally }
    )),
    runs: procedure.parts.map(({ run }) => ({ at: runs[run].at, session: runs[run].session })),
    buried: procedure.parts.filter(isBuried).length > procedure.parts.length / 2,
  }));
}
