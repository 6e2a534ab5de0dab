/** The decisions that change a candidate's status, each one commit. @module */
import { UserError } from "../system/errors.ts";
import {
  type Intent,
  type Stamp,
  STATUS_AFTER,
  statusDecisions,
  type StatusKind,
} from "./records/decision.ts";
import type { Candidate } from "./derive/state.ts";
import { short } from "./format/paths.ts";
import type { Ledger } from "./ledger.ts";

/** A commit's subject, as in `promote 3fa91c07: Release the package`. */
export function subjectOf(verb: string, { id, title }: Pick<Candidate, "id" | "title">): string {
  return `${verb} ${short(id)}: ${title}`;
}

export function statusIntent(
  candidate: Candidate,
  kind: StatusKind,
  by: Stamp["by"],
  note?: string,
): Intent {
  const after = statusDecisions(candidate.decisions).map(({ id }) => id);
  const lapses = kind === "park" || kind === "expire";
  const runs = lapses ? candidate.members.map(({ run }) => run.id) : undefined;
  const occurrences = candidate.members.length;
  return { kind, candidate: candidate.id, after, runs, occurrences, by, note };
}

/** Gives `false`, and commits nothing, when it would say nothing new. */
export async function decide(
  ledger: Ledger,
  candidate: Candidate,
  kind: StatusKind,
  { note, skill }: { note?: string; skill?: string } = {},
): Promise<boolean> {
  if (candidate.status === "split") {
    throw new UserError(
      `${
        short(candidate.id)
      } was split in two; decide on its halves, which \`skill-ledger review --all\` lists.`,
    );
  }
  const settled = candidate.status === STATUS_AFTER[kind] && candidate.opposed.length === 0;
  if (settled && !note && !skill) return false;
  await ledger.commit({
    subject: subjectOf(kind, candidate),
    body: note,
    candidates: [candidate.id],
    decisions: [{ ...statusIntent(candidate, kind, "person", note), skill }],
  });
  return true;
}
