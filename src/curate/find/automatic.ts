/** What follows new runs into the ledger, in the same commit. @module */
import type { State } from "../../ledger/derive/state.ts";
import type { FollowUp } from "../../ledger/ledger.ts";
import { isBuried } from "../../ledger/views/mined.ts";
import { mineNewRuns } from "../mine/automatic.ts";
import { findRulesInNewRuns } from "../rules/builtin.ts";
import { findInNewRuns } from "./builtin.ts";
import { uniteTwins } from "./twins.ts";

/** Like requests must not take over a procedure that was only buried in their turns. */
function withoutBuried(state: State): State {
  return {
    ...state,
    candidates: new Map([...state.candidates].filter(([, one]) => !isBuried(one))),
  };
}

export const AFTER_NEW_RUNS: readonly FollowUp[] = [
  (state, ledger) => findInNewRuns(withoutBuried(state), ledger),
  mineNewRuns,
  findRulesInNewRuns,
];

/** Twins are joined first, so that the passes see one candidate for each procedure. */
export const AFTER_SYNC: readonly FollowUp[] = [uniteTwins, ...AFTER_NEW_RUNS];
