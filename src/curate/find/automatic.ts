/** What follows new runs into the ledger, in the same commit. @module */
import type { FollowUp } from "../../ledger/ledger.ts";
import { mineNewRuns } from "../mine/automatic.ts";
import { findRulesInNewRuns } from "../rules/builtin.ts";
import { findInNewRuns } from "./builtin.ts";
import { uniteTwins } from "./twins.ts";
import { cutNewOccurrences } from "../../capture/fold/split_halves.ts";

export const AFTER_NEW_RUNS: readonly FollowUp[] = [
  findInNewRuns,
  cutNewOccurrences,
  mineNewRuns,
  findRulesInNewRuns,
];

/** Twins are joined first, so that the passes see one candidate for each procedure. */
export const AFTER_SYNC: readonly FollowUp[] = [uniteTwins, ...AFTER_NEW_RUNS];
