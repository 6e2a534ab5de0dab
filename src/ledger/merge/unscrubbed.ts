/** Finds what today's rules would take out of the ledger's files and commit messages. @module */
import type { Ledger } from "../ledger.ts";
import { ofKind } from "../records/decision.ts";
import { commitsOf } from "../views/history.ts";
import { isScrub, Rescrub, type Rescrubbed } from "./rescrub.ts";

export interface Unscrubbed {
  files: Rescrubbed[];
  /** The commits whose messages hold something. Only a purge removes those. */
  messages: { commit: string; kinds: string[] }[];
  /** An earlier scrub left the old versions of its files in the history. */
  inHistory: boolean;
}

/** Writes nothing. */
export async function findUnscrubbed(ledger: Ledger): Promise<Unscrubbed> {
  const rescrub = new Rescrub(ledger);
  const messages: Unscrubbed["messages"] = [];
  for await (const [commit, { message }] of commitsOf(ledger)) {
    // A subject that was cut may end in half a word.
    const { kinds } = rescrub.text("", message.replace(/^Machine: .*|(?<!\S)\S*…$/gm, ""));
    if (kinds.length > 0) messages.push({ commit, kinds });
  }
  const last = ofKind(ledger.state.decisions, "forget")
    .findLast((forget) => forget.epoch || isScrub(forget));
  return {
    files: await rescrub.files(ledger.store.files),
    messages,
    inHistory: last !== undefined && !last.epoch,
  };
}
