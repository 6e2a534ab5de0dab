/** Says what becomes of a candidate's skill or draft when its steps are cut in two. @module */
import type { Candidate } from "../../ledger/derive/state.ts";
import { short } from "../../ledger/format/paths.ts";
import { installsOf } from "./installs.ts";

/** `null` when it has neither. */
export function skillAfterSplit(candidate: Candidate): string | null {
  const last = installsOf(candidate).at(-1);
  if (last?.kind === "install") {
    const scope = last.scope === "user" ? " --user" : "";
    return `The skill ${last.name} stays installed as it is, with the steps of both halves. ` +
      "To replace it, draft and adopt each half, then run " +
      `\`skill-ledger adopt ${short(candidate.id)} --remove${scope} --apply\`.`;
  }
  return candidate.decisions.some(({ kind }) => kind === "draft")
    ? "Its draft stays in the ledger, and covers the whole; each half needs a draft of its own."
    : null;
}
