/** An edit to an installed skill, which waits in the data folder until a person accepts it. @module */
import { join } from "@std/path";
import { editsFolder } from "../../../project/known_checkouts.ts";
import { hashOf } from "../../../text/hash.ts";
import { UserError } from "../../../system/errors.ts";
import { readCache, removeIfThere, writeWhole } from "../../../system/files.ts";
import type { Host } from "../../../system/host.ts";
import { readSkill, skillProblems } from "../../document/read.ts";
import { escapeArguments, unescapeArguments } from "../arguments.ts";
import { foldersOf } from "../copies.ts";
import type { Installed } from "../read_skills.ts";

export interface Edit {
  before: string;
  after: string;
}

interface StoredEdit extends Edit {
  /** For an accepted one, the text before the first of the accepted edits in a row. */
  base?: string;
  isUndo?: boolean;
}

/** A `proposal` waits to be accepted; `accepted` is the last one that was, kept for an undo. */
type Stage = "proposal" | "accepted";

function pathOf(host: Host, { home, name }: Installed, stage: Stage): string {
  return join(editsFolder(host, home.path), `${hashOf(name)}.${stage}.json`);
}

function storedEdit(host: Host, skill: Installed, stage: Stage): StoredEdit | null {
  const edit = readCache<StoredEdit>(pathOf(host, skill, stage));
  return typeof edit?.before === "string" && typeof edit.after === "string" ? edit : null;
}

/** The last edit that was accepted, while it can still be undone. */
export function undoableEdit(host: Host, skill: Installed): Edit | null {
  const edit = storedEdit(host, skill, "accepted");
  return edit?.after === skill.text && !edit.isUndo
    ? { before: edit.before, after: edit.after }
    : null;
}

/** The skill's text without the edits that were accepted here. Edits by hand stay in it. */
export function beforeOurEdits(host: Host, skill: Installed): string {
  const edit = storedEdit(host, skill, "accepted");
  return edit?.after === skill.text ? edit.base ?? edit.before : skill.text;
}

export function waitingEdit(host: Host, skill: Installed): Edit | null {
  return storedEdit(host, skill, "proposal");
}

/** Stores `after` as the skill's proposal, unless it breaks, renames or leaves the skill as it is. */
export function propose(host: Host, skill: Installed, after: string): Edit {
  const known = skillProblems(skill.text);
  const problem = skillProblems(after).find((each) => !known.includes(each));
  if (problem) throw new UserError(`The edit would break the skill, so it was dropped. ${problem}`);
  if (skill.skill && readSkill(after).name !== skill.skill.name) {
    throw new UserError("The edit renames the skill, so it was dropped; ask for it without that.");
  }
  if (after.trim() === skill.text.trim()) {
    throw new UserError("The edit changes nothing; say more exactly what should change.");
  }
  const edit = { before: skill.text, after };
  writeWhole(pathOf(host, skill, "proposal"), JSON.stringify(edit));
  return edit;
}

/** Gives whether an edit was waiting. */
export function discard(host: Host, skill: Installed): boolean {
  const existed = waitingEdit(host, skill) !== null;
  removeIfThere(pathOf(host, skill, "proposal"));
  return existed;
}

/**
 * Writes every copy, through any link and with the file's mode kept. Each remembers the edit, in
 * the form that its agent needs.
 */
function write(host: Host, skill: Installed, text: string, base: string, isUndo = false): void {
  for (const copy of foldersOf(skill)) {
    const asOwn = copy.text === skill.text
      ? String
      : copy.text === unescapeArguments(skill.text)
      ? unescapeArguments
      : escapeArguments;
    const edit = { before: copy.text, after: asOwn(text), base: asOwn(base), isUndo };
    writeWhole(pathOf(host, copy, "accepted"), JSON.stringify(edit));
    const path = Deno.realPathSync(join(copy.folder, "SKILL.md"));
    writeWhole(path, edit.after, { mode: (Deno.statSync(path).mode ?? 0o644) & 0o777 });
  }
}

/** Gives the edit, and makes it if `apply`. */
export function accept(host: Host, skill: Installed, apply: boolean): Edit {
  const edit = waitingEdit(host, skill);
  if (!edit) {
    throw new UserError(`No edit of ${skill.name} is waiting; ask for one with --instruction.`);
  }
  if (edit.before !== skill.text) {
    throw new UserError(`${skill.name} has changed since the edit was proposed; ask for it again.`);
  }
  if (apply) {
    write(host, skill, edit.after, beforeOurEdits(host, skill));
    discard(host, skill);
  }
  return edit;
}

/** Gives the edit that takes the last one back, and makes it if `apply`. */
export function undoEdit(host: Host, skill: Installed, apply: boolean): Edit {
  const edit = storedEdit(host, skill, "accepted");
  if (!edit || edit.isUndo) {
    throw new UserError(`No edit of ${skill.name} was accepted here, so there is none to undo.`);
  }
  if (edit.after !== skill.text) {
    throw new UserError(
      `${skill.name} has changed since that edit, and an undo would lose that; edit it by hand.`,
    );
  }
  if (apply) {
    write(host, skill, edit.before, beforeOurEdits(host, skill), true);
    const { before, after } = edit;
    writeWhole(pathOf(host, skill, "proposal"), JSON.stringify({ before, after }));
  }
  return { before: edit.after, after: edit.before };
}
