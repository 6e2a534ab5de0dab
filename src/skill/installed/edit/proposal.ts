/** An edit to an installed skill, which waits in the data folder until a person accepts it. @module */
import { join } from "@std/path";
import { editsFolder } from "../../../project/known_checkouts.ts";
import { hashOf } from "../../../text/hash.ts";
import { UserError } from "../../../system/errors.ts";
import { readCache, removeIfThere, writeWhole } from "../../../system/files.ts";
import type { Host } from "../../../system/host.ts";
import { findSecrets } from "../../../session/scrub/scrub.ts";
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

export function storedEdit(host: Host, skill: Installed, stage: Stage): Edit | null {
  const edit = readCache<Edit>(pathOf(host, skill, stage));
  return typeof edit?.before === "string" && typeof edit.after === "string" ? edit : null;
}

/** A copy of the skill is stored, and may be sent to an agent. */
export function refuseSecrets({ folder, text }: Installed, patterns: readonly string[]): void {
  const [secret] = findSecrets(text, patterns);
  if (!secret) return;
  throw new UserError(
    `Line ${secret.line} of ${folder}/SKILL.md holds what looks like a secret (${secret.kind}); remove it first.`,
  );
}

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

export function discard(host: Host, skill: Installed): boolean {
  const existed = storedEdit(host, skill, "proposal") !== null;
  removeIfThere(pathOf(host, skill, "proposal"));
  return existed;
}

/** Through any link, and with the file's mode kept. */
function write({ folder }: Installed, text: string): void {
  const path = Deno.realPathSync(join(folder, "SKILL.md"));
  writeWhole(path, text, { mode: (Deno.statSync(path).mode ?? 0o644) & 0o777 });
}

/** Gives the edit, and makes it if `apply`. */
export function accept(host: Host, skill: Installed, apply: boolean): Edit {
  const edit = storedEdit(host, skill, "proposal");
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
