/** Finds a candidate's draft in the ledger, also under the id of a candidate merged into it. @module */
import type { Candidate } from "../../ledger/derive/state.ts";
import { draftPath } from "../../ledger/format/paths.ts";
import type { Ledger } from "../../ledger/ledger.ts";

/** Paths inside the ledger: the candidate's own first, then those of its aliases by id. */
export function draftPathsOf(ledger: Ledger, candidate: Pick<Candidate, "id">): string[] {
  const { groups } = ledger.state;
  const leader = groups.leader(candidate.id);
  const aliases = [...groups.merged].filter((id) => id !== leader && groups.leader(id) === leader);
  return [leader, ...aliases.sort()].map(draftPath).filter((path) => ledger.store.files.has(path));
}

/** `path` is inside the ledger, as in `drafts/<id>/SKILL.md`. */
export async function draftOf(
  ledger: Ledger,
  candidate: Pick<Candidate, "id">,
): Promise<{ path: string; text: string } | null> {
  const [path] = draftPathsOf(ledger, candidate);
  const text = path === undefined ? null : await ledger.store.text(path);
  return text === null ? null : { path, text };
}
