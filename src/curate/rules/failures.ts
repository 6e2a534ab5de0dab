/** Reads a project's sessions for the failures that recur in them. @module */
import type { Project } from "../../ledger/derive/projects.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import type { RunHead } from "../../ledger/records/run_head.ts";
import { type RecurringFailure, recurringFailures } from "../../memory/recurring.ts";
import type { Turn } from "../../session/types.ts";
import { groupBy } from "../../text/collections.ts";
import { runsIn } from "../find/requests.ts";
import { keptFor } from "./kept.ts";

export function failuresIn(
  ledger: Ledger,
  project: Project,
): { sessions: number; failures: RecurringFailure[] } {
  const runs = runsIn(ledger.state, project);
  const sessions = [...groupBy(runs, (run) => run.session).values()];
  const turnsOf = (own: RunHead[]): Turn[] =>
    own.sort((a, b) => a.turn - b.turn).flatMap((run) => ledger.readRun(run).turns);
  const failures = keptFor(
    ledger,
    "failures",
    { project, runs },
    () => recurringFailures(sessions.map(turnsOf)),
  );
  return { sessions: sessions.length, failures };
}
