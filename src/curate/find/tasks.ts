/**
 * Tells the procedures that take several prompts each time: draft, check, shorten. Matching has
 * grouped those as whole runs, and their requests are their steps, not procedures of their own.
 *
 * @module
 */
import type { FoundProcedure } from "../../detect/find/finding.ts";
import type { State } from "../../ledger/derive/state.ts";
import { findTurn } from "../../ledger/derive/turns.ts";
import type { RunHead } from "../../ledger/records/run_head.ts";
import { groupBy } from "../../text/collections.ts";
import { procedureTitle } from "../../detect/title/found.ts";

/** A request is a step of one candidate when this share of its occurrences lies in that one. */
const OWN_SHARE = 2 / 3;
/** That of a clear job: the runs match, and several of their requests do too. */
const STRENGTH = 60;

/** `groups` are the like requests of two sessions or more. Gives the runs of each such procedure. */
export function scriptedTasks(
  state: State,
  runs: readonly RunHead[],
  groups: readonly FoundProcedure[],
): RunHead[][] {
  const { groupOf } = state.groups;
  const matched = groupBy(runs, ({ id }) => groupOf(id));
  const steps = groups.flatMap(({ occurrences, worth }) => {
    const turns = occurrences.map(([turn]) => findTurn(state, turn)!);
    return [...groupBy(turns, ({ counted }) => groupOf(counted.run.id))].flatMap(([id, own]) => {
      const later = new Set(own.filter(({ place }) => place > 0).map(({ counted }) => counted));
      const size = new Set(own.map(({ counted }) => counted)).size;
      if (size < 2 || size * 2 < matched.get(id)!.length) return [];
      const isLaterStep = later.size === size &&
        own.length >= turns.length * OWN_SHARE;
      return { id, isLaterStep, isRoutine: worth === "routine" };
    });
  });
  return [...groupBy(steps, ({ id }) => id)]
    .filter(([, own]) =>
      // A request and the commit after it are no script.
      own.some(({ isLaterStep, isRoutine }) => isLaterStep && own.length > (isRoutine ? 2 : 1))
    )
    .map(([id]) => matched.get(id)!);
}

/** The runs as one procedure, named by how they began. */
export function asProcedure(runs: readonly RunHead[]): FoundProcedure {
  const { title, id } = procedureTitle(
    runs.map(({ title, turnHeads }) => ({ id: turnHeads[0].id, text: title })),
  );
  const occurrences = runs.map(({ turnHeads }) => turnHeads.map(({ id }) => id));
  const sources = occurrences.find(([first]) => first === id)!;
  return { title, sources, worth: "skill", strength: STRENGTH, occurrences };
}
