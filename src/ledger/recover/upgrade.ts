/**
 * Brings a ledger of format 1 to the present format, in one commit. Its runs and decisions stay as
 * they are. Format 1 chose titles by another rule, so where the two differ, the title in the
 * candidate's file is recorded as a decision.
 *
 * @module
 */
import { turnIdsOf } from "../derive/member.ts";
import { isListed } from "../derive/state.ts";
import { Malformed, readDocument } from "../format/front_matter.ts";
import { candidatePath, README } from "../format/paths.ts";
import { FORMAT, formatsIn } from "../format/readme_file.ts";
import type { Change, Ledger } from "../ledger.ts";
import type { Intent } from "../records/decision.ts";

async function storedTitle({ store }: Ledger, id: string): Promise<unknown> {
  try {
    return readDocument(await store.text(candidatePath(id)) ?? "").fields.title;
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
  }
}

/** Nothing for a ledger that is new, or of the present format. */
export async function upgradeOf(ledger: Ledger): Promise<Change | undefined> {
  const [format = FORMAT] = formatsIn(await ledger.store.text(README) ?? "");
  if (format >= FORMAT) return undefined;
  const decisions: Intent[] = [];
  for (const candidate of ledger.state.candidates.values()) {
    const { id, members } = candidate;
    if (!isListed(candidate) || members.length + candidate.decisions.length === 1) continue;
    const title = await storedTitle(ledger, id);
    if (typeof title !== "string" || title === candidate.title) continue;
    const sources = members.map((member) => turnIdsOf(member)[0]);
    decisions.push({ kind: "rename", by: "auto", candidate: id, title, sources });
  }
  return {
    subject: `upgrade the ledger to format ${FORMAT}`,
    body: "Earlier releases refuse this format. Upgrade them before their next sync.",
    decisions,
    upgrade: true,
  };
}
