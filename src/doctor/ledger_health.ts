/** Checks that the ledger opens, and lists its damaged files. @module */
import { messageOf, UserError } from "../system/errors.ts";
import { statOf } from "../system/files.ts";
import type { Host } from "../system/host.ts";
import { withLedger } from "../ledger/open.ts";
import { countRuns } from "../ledger/views/rows.ts";

export interface LedgerHealth {
  exists: boolean;
  runs: number;
  /** Each with its fix. */
  problems: string[];
}

export async function ledgerHealth(host: Host): Promise<LedgerHealth> {
  if (!statOf(`${host.root}/ledger`)) return { exists: false, runs: 0, problems: [] };
  try {
    return await withLedger(host, () => {}, (ledger) => ({
      exists: true,
      runs: countRuns(ledger.state),
      problems: [...ledger.problems.values()],
    }));
  } catch (error) {
    const problem = error instanceof UserError
      ? error.message
      : `The ledger cannot be read (${messageOf(error)}); run \`git fsck\` in ${host.root}/ledger.`;
    return { exists: true, runs: 0, problems: [problem] };
  }
}
