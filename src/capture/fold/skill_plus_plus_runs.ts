/** Runs that skill-plus-plus counted. It keeps no call ids, so they are recognised by session. @module */
import { forgetHash } from "../../ledger/derive/undo_and_forget.ts";
import type { State } from "../../ledger/derive/state.ts";
import type { Change } from "../../ledger/ledger.ts";
import type { Run } from "../../session/run.ts";

/** The `engine` of such a run. */
export const PEER = "skill-plus-plus";

/**
 * What a forget lists beside call ids: one of its entries, a session that lost a run, and a session
 * that lost a run which it had counted.
 */
type Mark = "entry" | "session" | "counted";

function markOf(mark: Mark, id: string): string {
  return `~${PEER}:${mark}:${id}`;
}

export function isMarked(state: State, mark: Mark, id: string): boolean {
  return state.isForgotten({ session: "", keys: { path: "" }, calls: [markOf(mark, id)] });
}

/** Its runs and ours share no call id, so unmarked work would come back from the other source. */
export function withPeerMarks(forget: Change, before: State, after: State): Change {
  const kept = new Set(after.decisions.map(({ id }) => id));
  const marks = [
    ...before.runs.filter(after.isForgotten).flatMap(({ engine, session }) => [
      markOf("session", session),
      ...engine === PEER ? [markOf("counted", session)] : [],
    ]),
    ...before.decisions.flatMap((each) =>
      "entry" in each && !kept.has(each.id) ? [markOf("entry", String(each.entry))] : []
    ),
  ].map(forgetHash);
  const decisions = forget.decisions?.map((each) =>
    "calls" in each
      ? { ...each, calls: [...new Set([...each.calls as string[], ...marks])].sort() }
      : each
  );
  return { ...forget, decisions };
}

/** Tells the tasks that it has counted. What a resumed session did afterwards is new. */
export function countedByPeer(
  state: State,
): (run: Pick<Run, "session" | "turn" | "at">) => boolean {
  const countedAt = new Map<string, string>();
  for (const { engine, session, at } of state.runs) {
    if (engine === PEER && at >= (countedAt.get(session) ?? "")) countedAt.set(session, at);
  }
  return ({ session, turn, at }) => {
    if (isMarked(state, "counted", session)) return true;
    const until = countedAt.get(session);
    return until !== undefined && (turn === 0 || until === "" || at <= until);
  };
}
