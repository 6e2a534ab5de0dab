/** Checks that the ledger opens, and lists what is damaged or unscrubbed in it. @module */
import { messageOf, UserError } from "../system/errors.ts";
import { statOf } from "../system/files.ts";
import { askGit } from "../system/git.ts";
import type { Host } from "../system/host.ts";
import { Damaged } from "../ledger/git/repo.ts";
import { isFile } from "../ledger/git/trees.ts";
import { readMessage } from "../ledger/identity.ts";
import { withLedger } from "../ledger/open.ts";
import { findUnscrubbed } from "../ledger/merge/unscrubbed.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { commitsOf } from "../ledger/views/history.ts";
import { countRuns } from "../ledger/views/rows.ts";

export interface LedgerHealth {
  exists: boolean;
  runs: number;
  /** Each with its fix. */
  problems: string[];
  /** Git is set to sign, and the last commit is one of this machine's without a signature. */
  unsigned?: boolean;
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

/** Git checks every object. Without it, the commits and the present files are read. */
async function damageIn(ledger: Ledger): Promise<string[]> {
  const { host, store: { repo, head, files } } = ledger;
  if (head === null) return [];
  const found: Damaged[] = [];
  await Array.fromAsync(commitsOf(ledger, (error) => found.push(error)), () => null);
  if (found.length > 0) return [found[0].message];
  const fsck = askGit(host, { repo: repo.dir, args: ["fsck", "--no-dangling", "--no-reflogs"] });
  const said = `${fsck?.stderr}${fsck?.stdout}`;
  const [fault] = /^(?:error|fatal|missing)\b.*\b[0-9a-f]{38}.*/m.exec(said) ?? [];
  if (fault) return [new Damaged(repo, `git fsck says "${fault}"`).message];
  for (const { oid } of fsck?.success ? [] : [...files.values()].filter(isFile)) {
    await repo.readBlob(oid);
  }
  return [];
}

async function lacksSignature({ store: { repo, head }, identity }: Ledger): Promise<boolean> {
  if (head === null || !identity.wantsSigning) return false;
  const { gpgsig, message } = await repo.readCommit(head);
  return !gpgsig && readMessage(message).machine === identity.machine;
}

export async function ledgerHealth(host: Host): Promise<LedgerHealth> {
  if (!statOf(`${host.root}/ledger`)) return { exists: false, runs: 0, problems: [] };
  try {
    return await withLedger(host, () => {}, async (ledger) => ({
      exists: true,
      runs: countRuns(ledger.state),
      problems: [...ledger.problems.values(), ...await damageIn(ledger)],
      unsigned: await lacksSignature(ledger),
      unscrubbed: await countUnscrubbed(ledger),
    }));
  } catch (error) {
    const problem = error instanceof UserError
      ? error.message
      : `The ledger cannot be read (${messageOf(error)}); run \`git fsck\` in ${host.root}/ledger.`;
    return { exists: true, runs: 0, problems: [problem] };
  }
}
