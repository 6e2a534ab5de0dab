/** API for the ledger's commits: the list, what each changed, and undoing one. @module */
import { undo } from "../../curate/undo.ts";
import { findCandidate } from "../../ledger/lookup.ts";
import { idIn, kindOf } from "../../ledger/format/paths.ts";
import { commitsOf, type Event, historyOf } from "../../ledger/views/history.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { changesOf } from "../../ledger/recover/git_work.ts";
import type { FileChange } from "../../skill/installed/adopt.ts";
import type { Call } from "../call.ts";
import { Refusal } from "../guards.ts";
import { decodeText } from "../../system/text_file.ts";

export interface Timeline {
  events: Event[];
  more: boolean;
  /** The title of the candidate that it is narrowed to. */
  about: string | null;
}

export interface Changes {
  files: FileChange[];
  total: number;
  /** It is one act, and made a decision that still stands. */
  undoable: boolean;
}

const PAGE = 50;
/** How the subject of a commit begins that is one act. A sync holds many, and other people's. */
const ACTS = /^(?:promote|dismiss|reopen|expire|merge|split|rename|reword|sift|mine|undo)\b/;
const MOST_FILES = 12;
/** What a person came to see comes first. */
const ORDER = ["other", "candidate", "decision", "run", "readme"];

export function timeline({ reader, fields }: Call): Promise<Timeline> {
  const [limit, id] = [fields.count("limit", PAGE), fields.optional("candidate")];
  return reader.read(async (ledger) => {
    const about = id ? findCandidate(ledger.state, id) : undefined;
    const events = await historyOf(ledger, limit + 1, about);
    return {
      events: events.slice(0, limit),
      more: events.length > limit,
      about: about?.title ?? null,
    };
  });
}

async function findCommit(ledger: Ledger, id: string): Promise<string> {
  for await (const [commit] of commitsOf(ledger)) if (commit.startsWith(id)) return commit;
  throw new Refusal(404, `The ledger's history has no commit ${id}.`);
}

async function isOneAct({ store }: Ledger, commit: string): Promise<boolean> {
  const { parent, message } = await store.repo.readCommit(commit);
  return parent.length === 1 && ACTS.test(message);
}

export function changes({ reader, id }: Call): Promise<Changes> {
  return reader.read(async (ledger) => {
    const commit = await findCommit(ledger, id);
    const all = (await changesOf(ledger, commit))
      .sort((a, b) => ORDER.indexOf(kindOf(a.path)) - ORDER.indexOf(kindOf(b.path)));
    const textOf = async (entry?: { oid: string } | null): Promise<string | null> =>
      entry ? decodeText(await ledger.store.repo.readBlob(entry.oid)) : null;
    const files: FileChange[] = [];
    for (const { path, before, after } of all.slice(0, MOST_FILES)) {
      files.push({ path, before: await textOf(before), after: await textOf(after) });
    }
    const made = new Set(
      all.filter(({ path }) => kindOf(path) === "decision").map(({ path }) => idIn(path)),
    );
    const undoable = await isOneAct(ledger, commit) &&
      ledger.state.decisions.some(({ id }) => made.has(id));
    return { files, total: all.length, undoable };
  });
}

export function undoCommit({ reader, id }: Call): ReturnType<typeof undo> {
  return reader.change(async (ledger) => {
    const commit = await findCommit(ledger, id);
    if (await isOneAct(ledger, commit)) return undo(ledger, { commit });
    throw new Refusal(422, "That commit is not one decision; to change a status, decide again.");
  });
}
