/** Finds procedures anew in projects that were just joined, whose requests now meet. @module */
import { newlyJoined } from "../../capture/fold/store_runs.ts";
import type { FollowUp } from "../../ledger/ledger.ts";
import { findInProject } from "./builtin.ts";

export const findInJoined: FollowUp = (state, ledger) => {
  const runs = [...ledger.state.counted.values()].map(({ run }) => run);
  const joined = newlyJoined(runs, ledger.state.projects, state.projects).map(state.projects.of);
  return [...new Set(joined)].flatMap((project) => findInProject(ledger, state, project));
};
