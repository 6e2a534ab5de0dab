/** Brings the candidate files and the README in step with the state. @module */
import { hashOf } from "../text/hash.ts";
import type { Candidate, State } from "./derive/state.ts";
import {
  COMPARED,
  hasSameBody,
  hasSameSignature,
  rewriteCandidate,
  signatureOf,
  writeCandidate,
} from "./format/candidate_file.ts";
import { candidatePath, idIn, kindOf, README } from "./format/paths.ts";
import { FIXED_FILES, writeReadme } from "./format/readme_file.ts";
import type { Lines } from "./format/readme_lists.ts";
import type { Entry } from "./git/trees.ts";
import { readMember } from "./read_member.ts";
import type { Records } from "./records/records.ts";

export interface Before {
  /** The state that the files were right for; `null` when every file must be checked. */
  state: State | null;
  /** Paths that have changed since. */
  touched: ReadonlySet<string>;
}

/** A quick test that most candidates pass: one run, the same as before, and no decision. */
function isUntouched(old: Candidate, now: Candidate): boolean {
  const isBare = ({ members, decisions }: Candidate): boolean =>
    members.length === 1 && decisions.length === 0;
  return isBare(old) && isBare(now) && old.members[0].run === now.members[0].run &&
    old.project.name === now.project.name;
}

/** The new text of each derived file that is out of date; `null` for one that must go. */
export async function derivedFiles(
  state: State,
  files: ReadonlyMap<string, Entry>,
  before: Before,
  records: Records,
  elsewhere: Lines,
): Promise<Map<string, string | null>> {
  const readRun = records.readRun.bind(records);
  const readme = writeReadme(state, { readRun, elsewhere, hasFile: (path) => files.has(path) });
  const texts = new Map<string, string | null>([[README, readme]]);
  for (const [path, text] of Object.entries(FIXED_FILES)) {
    if (!files.has(path)) texts.set(path, text);
  }
  for (const [id, candidate] of state.candidates) {
    const path = candidatePath(id);
    const entry = files.get(path);
    if (entry) {
      const known = before.touched.has(path) ? null : before.state;
      const old = known?.candidates.get(id);
      if (old && isUntouched(old, candidate)) continue;
      if (old && hasSameSignature(old, candidate)) continue;
      const text = old && hasSameBody(old, candidate) && records.peekText(path, entry.oid);
      if (text) {
        texts.set(path, rewriteCandidate(candidate, text));
        continue;
      }
      const file = known ? undefined : (await records.parse(path, entry.oid)).candidate;
      if (file && !file.edit && file.state === hashOf(signatureOf(candidate))) continue;
    }
    const latest = candidate.members.slice(-COMPARED).map((member) => readMember(member, readRun));
    texts.set(path, writeCandidate(candidate, latest));
  }
  for (const path of files.keys()) {
    const id = kindOf(path) === "candidate" && idIn(path);
    if (id && path === candidatePath(id) && !state.candidates.has(id)) texts.set(path, null);
  }
  return texts;
}
