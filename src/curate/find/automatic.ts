/** What follows new runs into the ledger, in the same commit. @module */
import type { FollowUp } from "../../ledger/ledger.ts";
import { findInNewRuns } from "./builtin.ts";

export const AFTER_NEW_RUNS: readonly FollowUp[] = [findInNewRuns];
