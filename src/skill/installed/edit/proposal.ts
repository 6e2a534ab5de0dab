/** An edit to an installed skill, which waits in the data folder until a person accepts it. @module */
import { join } from "@std/path";
import { editsFolder } from "../../../project/known_checkouts.ts";
import { hashOf } from "../../../text/hash.ts";
import { UserError } from "../../../system/errors.ts";
import { readCache, removeIfThere, writeWhole } from "../../../system/files.ts";
import type { Host } from "../../../system/host.ts";
import { readSkill, skillProblems } from "../../document/read.ts";
import type { Installed } from "../scan.ts";

export interface Edit {
  before: string;
  after: string;
}

/** A `proposal` waits to be accepted; `accepted` is the last one that was, kept for an undo. */
type Stage = "proposal" | "accepted";

function pathOf(host: Host, { home, name }: Installed, stage: Stage): string {
  return join(editsFolder(host, home.path), `${hashOf(name)}.${stage}.json`);
}

function storedEdit(host: Host, skill: Installed, stage: Stage): Edit | null {
  const edit = readCache<Edit>(pathOf(host, skill, stage));
  return typeof edit?.before === "string" && typeof edit.after === "string" ? edit : null;
}

/** The last edit that was accepted, while it can still be undone. */
export function undoableEdit(host: Host, skill: Installed): Edit | null {
  const edit = storedEdit(host, skill, "accepted");
  return edit?.after === skill.text ? edit : null;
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

/** Writes through any link, with the file's mode kept. */
function write({ folder }: Installed, text: string): void {
  const path = Deno.realPathSync(join(folder, "SKILL.md"));
  writeWhole(path, text, { mode: (Deno.statSync(path).mode ?? 0o644) & 0o777 });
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
    writeWhole(pathOf(host, skill, "accepted"), JSON.stringify(edit));
    write(skill, edit.after);
    discard(host, skill);
  }
  return edit;
}

/** Gives the edit that takes the last one back, and makes it if `apply`. */
export function undoEdit(host: Host, skill: Installed, apply: boolean): Edit {
  const edit = storedEdit(host, skill, "accepted");
  if (!edit) {
    throw new UserError(`No edit of ${skill.name} was accepted here, so there is none to undo.`);
  }
  if (edit.after !== skill.text) {
    throw new UserError(
      `${skill.name} has changed since that edit, and an undo would lose that; edit it by hand.`,
    );
  }
  if (apply) {
    write(skill, edit.before);
    Deno.renameSync(pathOf(host, skill, "accepted"), pathOf(host, skill, "proposal"));
  }
  return { before: edit.after, after: edit.before };
}
