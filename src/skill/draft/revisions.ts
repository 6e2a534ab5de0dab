/** Every version that a candidate's draft has had, from the ledger's commits. @module */
import type { Candidate } from "../../ledger/derive/state.ts";
import { type Event, historyOf } from "../../ledger/views/history.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { changesOf } from "../../ledger/recover/git_work.ts";
import { draftPathsOf } from "./stored.ts";
import { decodeText } from "../../system/text_file.ts";

export interface Revision extends Event {
  path: string;
  /** The two sides of its diff; `null` where there was no file. */
  before: string | null;
  after: string | null;
}

/** The newest first, edits by hand included. */
export async function revisionsOf(ledger: Ledger, candidate: Candidate): Promise<Revision[]> {
  const paths = draftPathsOf(ledger, candidate);
  const textOf = async (entry: { oid: string } | null | undefined): Promise<string | null> =>
    entry ? decodeText(await ledger.store.repo.readBlob(entry.oid)) : null;
  const revisions: Revision[] = [];
  for (const event of paths.length > 0 ? await historyOf(ledger, Infinity, candidate) : []) {
    for (const { path, before, after } of await changesOf(ledger, event.commit)) {
      if (!paths.includes(path)) continue;
      revisions.push({ ...event, path, before: await textOf(before), after: await textOf(after) });
    }
  }
  return revisions;
}
