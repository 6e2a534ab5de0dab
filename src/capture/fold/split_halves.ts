/** Cuts runs where a person cut their candidate, including the runs that come later. @module */
import { actionsOf } from "../../detect/action/action.ts";
import { keyOf } from "../../detect/action/same_step.ts";
import { type Intent, ofKind, type Stamp } from "../../ledger/records/decision.ts";
import type { State } from "../../ledger/derive/state.ts";
import { isText, listOf } from "../../ledger/format/front_matter.ts";
import { type Run, stepsOf } from "../../session/run.ts";
import type { Step } from "../../session/types.ts";
import type { Member } from "../../ledger/derive/member.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { readMember } from "../../ledger/read_member.ts";

/** The fields of a `split` decision that say where the cut is. */
export interface Cut {
  into: string[];
  titles: string[];
  /** The kinds of step on each side. */
  before: string[];
  after: string[];
  /** The share of the steps that came before it. */
  share: number;
}

export function keysOf(step: Step): string[] {
  return actionsOf(step).map(keyOf);
}

/** The place that puts most steps on their own side; among equals, the nearest to `share`. */
function boundaryIn(steps: Step[], { before, after, share }: Cut): number {
  let [agreement, best] = [0, { place: 0, score: -Infinity }];
  for (let place = 0; place <= steps.length; place++) {
    const score = agreement - Math.abs(place / steps.length - share) / 2;
    if (score > best.score) best = { place, score };
    const keys = steps[place] ? keysOf(steps[place]) : [];
    agreement += Number(keys.some((key) => before.includes(key))) -
      Number(keys.some((key) => after.includes(key)));
  }
  return best.place;
}

export function halfIntents(cut: Cut, runs: readonly Run[], by: Stamp["by"]): Intent[] {
  const halves = runs.map((run) => {
    const steps = stepsOf(run);
    const place = boundaryIn(steps, cut);
    return [steps.slice(0, place), steps.slice(place)]
      .map((half) => ({ run: run.id, calls: half.map(({ id }) => id) }));
  });
  return cut.into.map((candidate, side) => ({
    kind: "procedure",
    by,
    candidate,
    title: cut.titles[side],
    parts: halves.map((both) => both[side]).filter(({ calls }) => calls.length > 0),
  }));
}

function isCut(fields: Partial<Record<keyof Cut, unknown>>): fields is Cut {
  return [fields.titles, fields.before, fields.after].every(listOf(isText)) &&
    typeof fields.share === "number";
}

/** The decisions that hand new runs of a split candidate on to its halves. */
export function followSplits(state: State, runs: readonly Run[]): Intent[] {
  return ofKind(state.decisions, "split").flatMap((split) => {
    const group = state.groups.leader(split.candidate);
    const own = runs.filter((run) => state.groups.leader(run.candidate) === group);
    return isCut(split) && own.length > 0 ? halfIntents(split, own, "auto") : [];
  });
}

/** The same for the occurrences that finding has added to a split candidate. */
export function cutNewOccurrences(state: State, ledger: Ledger): Intent[] {
  return ofKind(state.decisions, "split").flatMap((split) => {
    const membersOf = (id: string): Member[] =>
      state.groups.members.get(state.groups.leader(id)) ?? [];
    const cut = new Set(split.into.flatMap(membersOf).map(({ run }) => run));
    const runs = membersOf(split.candidate).filter(({ run, turns }) => turns && !cut.has(run))
      .map((member) => readMember(member, ledger.readRun)).filter((run) => stepsOf(run).length > 0);
    return isCut(split) && runs.length > 0 ? halfIntents(split, runs, "auto") : [];
  });
}
