/** Reads a project's sessions for the failures that recur in them. @module */
import type { Project } from "../../ledger/derive/projects.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { type RecurringFailure, recurringFailures } from "../../memory/recurring.ts";
import { groupBy } from "../../text/collections.ts";
import { runsIn } from "../find/requests.ts";

export function failuresIn(
  ledger: Ledger,
  project: Project,
): { sessions: number; failures: RecurringFailure[] } {
  const sessions = [...groupBy(runsIn(ledger.state, project), (run) => run.session).values()]
    .map((runs) =>
      runs.sort((a, b) => a.turn - b.turn).flatMap((run) => ledger.readRun(run).turns)
    );
  return { sessions: sessions.length, failures: recurringFailures(sessions) };
}
