/** The turns that a draft is written from, and so which drafts a forget must take. @module */
import { groupBy } from "../text/collections.ts";
import { type Member, turnPlacesOf } from "./derive/member.ts";
import type { State } from "./derive/state.ts";
import { forgetHash, forgottenBy } from "./derive/undo_and_forget.ts";
import { draftOwner } from "./format/paths.ts";
import type { Decision, ForgetFacts } from "./records/decision.ts";
import type { RunHead } from "./records/run_head.ts";
import { isAmongTurns } from "./records/turn_head.ts";

/** The turn after each occurrence, which may open the session's next run. */
export function turnsAfter(
  state: State,
  members: readonly Member[],
): ({ run: RunHead; place: number } | undefined)[] {
  const sessions = groupBy([...state.counted.values()].map(({ run }) => run), (run) => run.session);
  return members.map((member) => {
    const { run } = member;
    const place = (turnPlacesOf(member).at(-1) ?? 0) + 1;
    if (place < run.turnHeads.length) return { run, place };
    const next = sessions.get(run.session)?.find(({ turn }) => turn === run.turn + place);
    return next && { run: next, place: 0 };
  });
}

/** Those of the decisions that wrote a draft. Their `sources` are what it may quote. */
export function draftings(decisions: readonly Decision[]): Decision[] {
  return decisions.filter(({ kind }) => kind === "draft" || kind === "revise");
}

/**
 * The candidates whose drafts were written from what these forgets take, wherever those turns
 * belong now. `more` are decisions that the state does not have yet.
 */
export function draftedFrom(
  state: State,
  forgets: readonly ForgetFacts[],
  more: readonly Decision[] = [],
): Set<string> {
  const isGone = isAmongTurns([
    ...forgets.flatMap(({ turns = [] }) => turns),
    ...state.runs.filter(forgottenBy(forgets)).flatMap((run) => run.turnHeads.map(({ id }) => id)),
  ]);
  const quoting = draftings([...state.decisions, ...state.undone, ...more])
    .filter(({ sources }) => sources?.some(isGone));
  return new Set(
    quoting.map((each) => state.groups.leader("candidate" in each && each.candidate || "")),
  );
}

/** A test for the files of drafts that were written before these forgets were known. */
export function outdatedBy(
  state: State,
  forgets: readonly ForgetFacts[],
  more?: readonly Decision[],
): (path: string) => boolean {
  if (forgets.length === 0) return () => false;
  const named = new Set(forgets.flatMap((forget) => forget.drafts ?? []));
  const [isForgotten, quoting] = [forgottenBy(forgets), draftedFrom(state, forgets, more)];
  return (path) => {
    const id = draftOwner(path);
    if (!id) return false;
    const leader = state.groups.leader(id);
    return named.has(forgetHash(id)) || quoting.has(leader) ||
      (state.groups.members.get(leader) ?? []).some(({ run }) => isForgotten(run));
  };
}
