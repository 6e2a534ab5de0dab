/** Turns a person's edit of a candidate's file into decisions. @module */
import { oneLine } from "../../text/shorten.ts";
import { statusIntent, subjectOf } from "../decide.ts";
import { type Intent, STATUS_AFTER } from "../records/decision.ts";
import { type State, TITLE_LENGTH } from "../derive/state.ts";
import { type HandEdit, typedIn } from "../format/candidate_file.ts";
import { readDocument } from "../format/front_matter.ts";
import { idIn } from "../format/paths.ts";
import type { Change, Ledger } from "../ledger.ts";
import { decodeText } from "../../system/text_file.ts";

/** The lines typed below the front matter. The body is written anew, so they move to the note. */
async function addedLines(
  ledger: Ledger,
  path: string,
  blob: string,
  edit: HandEdit,
): Promise<string[]> {
  const committed = await ledger.store.text(path);
  if (committed === null || ledger.store.files.get(path)?.oid === blob) return [];
  const old = new Set(committed.split("\n"));
  const edited = decodeText(await ledger.store.read(blob, path));
  const { body } = readDocument(edited);
  // Our own lines differ too in a file from another commit, and where a title was replaced throughout.
  const isSameVersion = edited.split("\n").some((line) =>
    line.startsWith("hash: ") && old.has(line)
  );
  return (isSameVersion && edit.title === undefined ? body : typedIn(body)).split("\n")
    .filter((line) => !old.has(line));
}

/** The commit that records the edit in this version of a candidate's file, if it holds one. */
export async function handEdit(
  ledger: Ledger,
  path: string,
  blob: string,
  state: State = ledger.state,
): Promise<Change | null> {
  const file = (await ledger.records.parse(path, blob)).candidate;
  const candidate = state.candidates.get(state.groups.leader(idIn(path)));
  if (!file || !candidate) return null;
  const edit: HandEdit = file.edit ?? {};
  const kept = edit.note ?? candidate.note;
  // An editor that stays open saves the same lines again.
  const noted = new Set(kept.split("\n"));
  const added = (await addedLines(ledger, path, blob, edit)).filter((line) => !noted.has(line))
    .join("\n").trim();
  const note = added ? `${kept}\n\n${added}`.trim() : edit.note;
  const title = oneLine(ledger.scrub(edit.title ?? ""), TITLE_LENGTH) || candidate.title;

  const decisions: Intent[] = [];
  if (edit.status && STATUS_AFTER[edit.status] !== candidate.status) {
    decisions.push(statusIntent(candidate, edit.status, "person", note));
  }
  if (edit.fields || (decisions.length === 0 && note !== undefined && note !== candidate.note)) {
    const facts = { candidate: candidate.id, fields: edit.fields ?? candidate.fields };
    decisions.push({ kind: "annotate", by: "person", ...facts, note: note ?? candidate.note });
  }
  if (title !== candidate.title) {
    decisions.push({ kind: "rename", by: "person", candidate: candidate.id, title });
  }
  if (decisions.length === 0) return null;
  return {
    subject: subjectOf(decisions[0].kind, { id: candidate.id, title }),
    body: [note, "Edited by hand."].filter(Boolean).join("\n\n"),
    candidates: [candidate.id],
    decisions,
  };
}
