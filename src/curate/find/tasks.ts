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

/** A request is a step of one candidate when this share of its occurrences lies in that one. */
const OWN_SHARE = 2 / 3;

/** `groups` are the like requests of two sessions or more. Gives the ids of such runs' turns. */
export function turnsOfTasks(
  state: State,
  runs: readonly RunHead[],
  groups: readonly FoundProcedure[],
): Set<string> {
  const { groupOf } = state.groups;
  const matched = groupBy(runs, ({ id }) => groupOf(id));
  const steps = groups.flatMap(({ occurrences, worth }) => {
    const turns = occurrences.map(([turn]) => findTurn(state, turn)!);
    return [...groupBy(turns, ({ counted }) => groupOf(counted.run.id))].flatMap(([id, own]) => {
      const later = new Set(own.filter(({ place }) => place > 0).map(({ counted }) => counted));
      const size = new Set(own.map(({ counted }) => counted)).size;
      if (size < 2 || size * 2 < matched.get(id)!.length) return [];
      const isLaterStep = worth !== "routine" && later.size === size &&
        own.length >= turns.length * OWN_SHARE;
      return { id, isLaterStep };
    });
  });
  return new Set(
    [...groupBy(steps, ({ id }) => id)]
      .filter(([, own]) => own.length > 1 && own.some(({ isLaterStep }) => isLaterStep))
      .flatMap(([id]) => matched.get(id)!).flatMap(({ turnHeads }) =>
        turnHeads.map(({ id }) => id)
      ),
  );
}
