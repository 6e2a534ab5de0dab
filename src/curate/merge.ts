/** Joins candidates that a person says are the same procedure. @module */
import { statusIntent, subjectOf } from "../ledger/decide.ts";
import type { Candidate } from "../ledger/derive/state.ts";
import { short } from "../ledger/format/paths.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { inOrder, type Intent } from "../ledger/records/decision.ts";
import { UserError } from "../system/errors.ts";

export function refuseIfSplit({ id, status }: Candidate): void {
  if (status !== "split") return;
  throw new UserError(
    `${short(id)} was split in two; use its halves, or \`skill-ledger undo ${short(id)}\`.`,
  );
}

/** Left to themselves, the latest status would stand, and a dismissed duplicate undo a promotion. */
function keptPromotion(candidates: readonly Candidate[]): Intent[] {
  const promoted = candidates.filter(({ status }) => status === "promoted");
  const isContested = candidates.some(({ status, decided }) => decided && status !== "promoted");
  if (promoted.length === 0 || !isContested) return [];
  const whole = {
    ...candidates[0],
    members: candidates.flatMap(({ members }) => members),
    decisions: candidates.flatMap(({ decisions }) => decisions).sort(inOrder),
  };
  const { note, skill } = promoted[0].decided!;
  return [{ ...statusIntent(whole, "promote", "person", note), skill }];
}

/** Gives the candidate that leads. Every id keeps resolving, and every draft is kept. */
export async function merge(ledger: Ledger, given: Candidate[], note?: string): Promise<Candidate> {
  const candidates = [...new Set(given)].sort((a, b) => a.id < b.id ? -1 : 1);
  const [leader, ...others] = candidates;
  candidates.forEach(refuseIfSplit);
  if (others.length === 0) {
    throw new UserError(`Those ids all name ${short(leader.id)}; give two different candidates.`);
  }
  const inOtherProject = others.find(({ project }) => project !== leader.project);
  if (inOtherProject) {
    throw new UserError(
      "They are in different projects; if those are really one, run `skill-ledger projects join " +
        `${short(leader.project.id)} ${short(inOtherProject.project.id)}\` first.`,
    );
  }
  const ids = candidates.map(({ id }) => id);
  await ledger.commit({
    subject: subjectOf("merge", leader),
    body: [note, others.map((other) => subjectOf("with", other)).join("\n")].join("\n\n"),
    candidates: ids,
    decisions: [
      { kind: "merge", by: "person", candidates: ids, note },
      ...keptPromotion(candidates),
    ],
  });
  return ledger.state.candidates.get(leader.id)!;
}
