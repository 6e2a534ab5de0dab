/** Checks that the ledger opens, and lists its damaged and unscrubbed files. @module */
import { messageOf, UserError } from "../system/errors.ts";
import { statOf } from "../system/files.ts";
import type { Host } from "../system/host.ts";
import { withLedger } from "../ledger/open.ts";
import { findUnscrubbed } from "../ledger/merge/unscrubbed.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { countRuns } from "../ledger/views/rows.ts";

export interface LedgerHealth {
  exists: boolean;
  runs: number;
  /** Each with its fix. */
  problems: string[];
  /** What today's rules would redact. Missing when the ledger could not be read. */
  unscrubbed?: { files: number; messages: number; kinds: string[]; inHistory: boolean };
}

async function countUnscrubbed(ledger: Ledger): Promise<LedgerHealth["unscrubbed"]> {
  const { files, messages, inHistory } = await findUnscrubbed(ledger);
  return {
    files: files.filter(({ kinds }) => kinds.length > 0).length,
    messages: messages.length,
    kinds: [...new Set([...files, ...messages].flatMap(({ kinds }) => kinds))].sort(),
    inHistory,
  };
}

export async function ledgerHealth(host: Host): Promise<LedgerHealth> {
  if (!statOf(`${host.root}/ledger`)) return { exists: false, runs: 0, problems: [] };
  try {
    return await withLedger(host, () => {}, async (ledger) => ({
      exists: true,
      runs: countRuns(ledger.state),
      problems: [...ledger.problems.values()],
      unscrubbed: await countUnscrubbed(ledger),
    }));
  } catch (error) {
    const problem = error instanceof UserError
      ? error.message
      : `The ledger cannot be read (${messageOf(error)}); run \`git fsck\` in ${host.root}/ledger.`;
    return { exists: true, runs: 0, problems: [problem] };
  }
}
