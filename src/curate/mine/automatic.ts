/** Mines a project's latest work after every import and fold, in the same commit. @module */
import { inOrderOfWorth } from "../../detect/mine/order.ts";
import { DEFAULT_LIMITS } from "../../detect/mine/pattern.ts";
import { RECENT } from "../../ledger/cache/scope.ts";
import { type Member, turnIdsOf } from "../../ledger/derive/member.ts";
import { type Candidate, judgementOf, type State } from "../../ledger/derive/state.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import type { Intent } from "../../ledger/records/decision.ts";
import { isMined, isUnseen } from "../../ledger/views/mined.ts";
import { grownProjects } from "../find/builtin.ts";
import { mergeOfTwins, partsDecision } from "./apply.ts";
import { findingsIn } from "./findings.ts";
import { type ProjectRuns, readLatest, runsByProject } from "./load.ts";
import { place, type Placed } from "./place.ts";

/** The parts that mining no longer finds, though it has just read their runs. */
function staleParts(candidate: Candidate, read: ReadonlySet<string>, found?: Placed): Member[] {
  const parts = candidate.members.filter(({ calls }) => calls);
  const isRead = ({ run }: Member): boolean => read.has(run.id);
  // With some of its runs out of sight, the rest may be too few to show it.
  if (!found) return parts.every(isRead) ? parts : [];
  const runs = new Set(found.parts.map(({ run }) => run));
  return parts.filter((part) => isRead(part) && !runs.has(part.run.id));
}

/** At most one for a candidate: one that gains a part keeps its stale ones until the next pass. */
function decisionsIn(state: State, latest: ProjectRuns): Intent[] {
  const placed = place(state, inOrderOfWorth(findingsIn(latest, DEFAULT_LIMITS)));
  const decisions = placed.flatMap((one): Intent[] => [
    ...one.fresh.length > 0 ? [{ ...partsDecision(state, one), automatic: true }] : [],
    ...mergeOfTwins(state, one),
  ]);
  const read = new Set(latest.runs.map(({ id }) => id));
  for (const candidate of state.candidates.values()) {
    const { id, project } = candidate;
    const isOpen = project === latest.project && isMined(candidate) && isUnseen(candidate);
    if (!isOpen || judgementOf(candidate)) continue;
    const found = placed.find(({ known }) => known.includes(candidate));
    if (found && (found.fresh.length > 0 || found.known.length > 1)) continue;
    const remove = staleParts(candidate, read, found).map((part) => turnIdsOf(part)[0]);
    if (remove.length === 0) continue;
    decisions.push({
      kind: "occurrences",
      by: "auto",
      candidate: id,
      finder: "builtin",
      remove,
    });
  }
  return decisions;
}

export function mineNewRuns(state: State, ledger: Ledger): Intent[] {
  const grown = new Set(grownProjects(state, ledger));
  return runsByProject(state).filter(([project]) => grown.has(project))
    .flatMap(([project, runs]) =>
      decisionsIn(state, readLatest(ledger, project, runs, RECENT.calls))
    );
}
