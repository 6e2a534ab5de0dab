/** The ledger's front page, which also holds its format version. @module */
import { UserError } from "../../system/errors.ts";
import { type Candidate, isReady, type State } from "../derive/state.ts";
import { inline, writeDocument } from "./front_matter.ts";
import { candidatePath } from "./paths.ts";

export const FORMAT = 2;

/** Files that every ledger starts with. */
export const FIXED_FILES: Readonly<Record<string, string>> = {
  ".gitattributes": "* text=auto eol=lf\n",
  ".gitignore": ".DS_Store\n*.swp\n*.swo\n*.orig\n*~\n.#*\n",
};

function listOf(heading: string, candidates: Candidate[]): string {
  if (candidates.length === 0) return "";
  const lines = candidates
    .map(({ id, title, project }) =>
      `- ${inline(project.name)}: [${inline(title)}](${candidatePath(id)})\n`
    );
  return `\n## ${heading}\n\n${lines.sort().join("")}`;
}

export function writeReadme(state: State): string {
  const all = [...state.candidates.values()];
  return writeDocument(
    { format: FORMAT, epoch: state.epoch },
    "# Skill ledger\n\n" +
      "skill-ledger writes this page and `candidates/` from `runs/` and `decisions/`.\n" +
      "Edit a candidate's `title`, `status` or `note`, and its next command records that.\n" +
      listOf("Ready", all.filter((candidate) => isReady(candidate))) +
      listOf("Promoted", all.filter((candidate) => candidate.status === "promoted")),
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
