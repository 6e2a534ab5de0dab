/** The ledger's front page, which also holds its format version. @module */
import { UserError } from "../../system/errors.ts";
import type { State } from "../derive/state.ts";
import { writeDocument } from "./front_matter.ts";
import { listsOf, type Sources } from "./readme_lists.ts";

export const FORMAT = 2;

/** Files that every ledger starts with. */
export const FIXED_FILES: Readonly<Record<string, string>> = {
  ".gitattributes": "* text=auto eol=lf\n",
  ".gitignore": ".DS_Store\n*.swp\n*.swo\n*.orig\n*~\n.#*\n",
};

export function writeReadme(state: State, sources: Sources): string {
  return writeDocument(
    { format: FORMAT, epoch: state.epoch },
    "# Skill ledger\n\n" +
      "The procedures and rules that repeat in work with a coding agent. skill-ledger writes\n" +
      "this page and `candidates/` from `runs/` and `decisions/`. Edit a candidate's `title`,\n" +
      "`status` or `note`, and its next command records that.\n" + listsOf(state, sources),
  );
}

/** Reads line by line, so that it also sees both sides of a README in conflict. */
export function formatsIn(readme: string): number[] {
  return [...readme.matchAll(/^format: *["']?(\d+)/gm)].map(([, found]) => Number(found));
}

export function checkFormat(readme: string, where: string): void {
  for (const found of formatsIn(readme)) {
    if (found <= FORMAT) continue;
    throw new UserError(
      `The ledger at ${where} has format ${found} and this build stops at ${FORMAT}; ` +
        "upgrade skill-ledger on this machine.",
    );
  }
}
