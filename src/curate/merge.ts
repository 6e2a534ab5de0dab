/** Joins candidates that a person says are the same procedure. @module */
import { subjectOf } from "../ledger/decide.ts";
import type { Candidate } from "../ledger/derive/state.ts";
import { short } from "../ledger/format/paths.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { UserError } from "../system/errors.ts";

export function refuseIfSplit({ id, status }: Candidate): void {
  if (status !== "split") return;
  throw new UserError(
    `${short(id)} was split in two; use its halves, or \`skill-ledger undo ${short(id)}\`.`,
  );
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
    decisions: [{ kind: "merge", by: "person", candidates: ids, note }],
  });
  return ledger.state.candidates.get(leader.id)!;
}
