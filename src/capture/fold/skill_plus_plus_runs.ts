/**
 * Keeps work that was imported from skill-plus-plus from counting twice, or from coming back after
 * a forget. That tool keeps no call ids, so its runs are recognised by their session.
 *
 * @module
 */
import { forgetHash } from "../../ledger/derive/undo_and_forget.ts";
import type { State } from "../../ledger/derive/state.ts";
import type { Change } from "../../ledger/ledger.ts";
import type { Run } from "../../session/run.ts";

/** The `engine` of such a run. */
export const SKILL_PLUS_PLUS = "skill-plus-plus";

/**
 * Made-up call ids that a forget also lists: `entry` for a forgotten entry of skill-plus-plus,
 * `session` for a session that lost a run, and `counted` when that run came from skill-plus-plus.
 */
type Mark = "entry" | "session" | "counted";

function markOf(mark: Mark, id: string): string {
  return `~${SKILL_PLUS_PLUS}:${mark}:${id}`;
}

export function isMarked(state: State, mark: Mark, id: string): boolean {
  return state.isForgotten({ session: "", keys: { path: "" }, calls: [markOf(mark, id)] });
}

/**
 * Adds the marks to a forget. Runs from skill-plus-plus and from transcripts share no call id, so
 * without them, work forgotten from one source would come back from the other.
 */
export function withSkillPlusPlusMarks(forget: Change, before: State, after: State): Change {
  const kept = new Set(after.decisions.map(({ id }) => id));
  const marks = [
    ...before.runs.filter(after.isForgotten).flatMap(({ engine, session }) => [
      markOf("session", session),
      ...engine === SKILL_PLUS_PLUS ? [markOf("counted", session)] : [],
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

/** Whether skill-plus-plus already counted a task. What a resumed session did later is new. */
export function countedBySkillPlusPlus(
  state: State,
): (run: Pick<Run, "session" | "turn" | "at">) => boolean {
  const countedAt = new Map<string, string>();
  for (const { engine, session, at } of state.runs) {
    if (engine === SKILL_PLUS_PLUS && at >= (countedAt.get(session) ?? "")) {
      countedAt.set(session, at);
    }
  }
  return ({ session, turn, at }) => {
    if (isMarked(state, "counted", session)) return true;
    const until = countedAt.get(session);
    return until !== undefined && (turn === 0 || until === "" || at <= until);
  };
}
