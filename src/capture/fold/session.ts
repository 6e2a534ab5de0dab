/** Folds one session into the ledger: cuts it into runs, matches and stores them. @module */
import type { Engine } from "../../detect/engine.ts";
import { withLedger } from "../../ledger/open.ts";
import type { Session } from "../../session/types.ts";
import type { Host } from "../../system/host.ts";
import { type RunCounts, scopeToStore, storeRuns } from "./store_runs.ts";
import { withOwnCallIds } from "./call_ids.ts";
import { noteCheckout } from "../../project/known_checkouts.ts";
import { Coverage, scopeToCover } from "./coverage.ts";
import { filingOf, runsOf } from "./to_runs.ts";
import type { FollowUp } from "../../ledger/ledger.ts";

export interface FoldOptions {
  engine: Engine;
  /** The name given with `import --project`. */
  project?: string;
  /** Adds decisions to each commit of new runs. */
  followUps: readonly FollowUp[];
  warn(text: string): void;
}

/** Stores one session. Folding it again adds nothing. Throws `NoVerdict` when it must be held. */
export async function foldSession(
  host: Host,
  given: Session,
  { engine, project, followUps, warn }: FoldOptions,
): Promise<RunCounts> {
  const session = withOwnCallIds(given);
  const filing = await filingOf(host, session, project);
  const covered = await withLedger(
    host,
    warn,
    ({ state }) => new Coverage(state).covers(session, filing),
    scopeToCover(session),
  );
  if (covered) return { runs: 0, sightings: 0 };
  noteCheckout(host, filing);
  const runs = await runsOf(session, filing, engine);
  return withLedger(
    host,
    () => {},
    (ledger) => storeRuns(ledger, engine, runs, "fold", followUps),
    scopeToStore(engine, runs),
  );
}
