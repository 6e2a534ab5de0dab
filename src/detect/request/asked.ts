/** Whether a person's request names an action or a file. @module */
import { memoised } from "../../text/memo.ts";
import type { Turn } from "../../session/types.ts";
import type { Action } from "../action/action.ts";
import { fileName } from "../action/file_role.ts";
import { meaningOf, meaningsIn } from "./synonyms.ts";
import { termsIn } from "./terms.ts";

/** Words in the name of a step that say nothing of what it is for. */
const PLUMBING = meaningsIn(`git gh glab run edit write read doc config data md post repos list view
  create skill api server mcp plugin exec npm pnpm yarn mise make task python node bash sh py js`);

/** The terms by which a person would ask for an action. */
export function namingTerms(action: Action): readonly string[] {
  return termsOfName(`${action.verb} ${action.target}`);
}

const termsOfName = memoised((name) => termsIn(name).filter((term) => !PLUMBING.has(term)));

/** Whether the stems of a request name an action. */
export function isAskedFor(action: Action, request: ReadonlySet<string>): boolean {
  const terms = namingTerms(action);
  for (const word of request) if (terms.includes(meaningOf(word))) return true;
  return false;
}

/** Whether an action reads a document that the person gave to work from. */
export function readsMaterial(action: Action, turns: readonly Turn[]): boolean {
  return /^read (?:doc|data)$/.test(action.verb) &&
    turns.some(({ prompt }) => prompt.includes(fileName(action.text)));
}
