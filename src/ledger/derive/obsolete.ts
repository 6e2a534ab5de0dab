/** The decisions that go with what was forgotten, since their titles and notes may quote it. @module */
import { type Decision, ofKind } from "../records/decision.ts";
import { forgetHash, forgottenBy } from "./undo_and_forget.ts";
import type { State } from "./state.ts";
import { isAmongTurns } from "../records/turn_head.ts";

/**
 * A forgotten candidate's id lives on when another machine had given it a new run. What is decided
 * about it after the forget then stands.
 */
export function isObsolete({ decisions, groups }: State): (decision: Decision) => boolean {
  const forgets = ofKind(decisions, "forget");
  if (forgets.length === 0) return () => false;
  const projects = new Set(forgets.flatMap((forget) => forget.projects));
  const goneAt = new Map(forgets.flatMap(({ gone = [], clock }) => gone.map((id) => [id, clock])));
  const isForgottenTurn = isAmongTurns(forgets.flatMap(({ turns = [] }) => turns));
  // A forget of format 1 names no turns, and left the titles of mined procedures in place.
  const isForgotten = forgottenBy(forgets.filter(({ turns }) => turns));
  const quotes = (decision: Decision): boolean =>
    decision.sources?.some(isForgottenTurn) ||
    ofKind([decision], "procedure").some(({ by, parts }) =>
      by === "auto" && parts.some(({ calls }) => isForgotten({ calls, session: "", keys: {} }))
    );
  return (decision) => {
    if (quotes(decision)) return true;
    const [[alias], [merge]] = [ofKind([decision], "alias"), ofKind([decision], "merge")];
    if (alias) return alias.projects.some((key) => projects.has(forgetHash(key)));
    const about = merge?.candidates ?? ("candidate" in decision ? [decision.candidate ?? ""] : []);
    return about.some((id) => {
      const clock = goneAt.get(forgetHash(id));
      if (clock === undefined) return false;
      return decision.clock <= clock || !groups.members.has(groups.leader(id));
    });
  };
}
