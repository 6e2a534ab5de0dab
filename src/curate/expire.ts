/** Marks candidates as expired when their work has not come up for a long time. @module */
import { counted } from "../system/plural.ts";
import { statusIntent, subjectOf } from "../ledger/decide.ts";
import { type Candidate, isReady } from "../ledger/derive/state.ts";
import type { Ledger } from "../ledger/ledger.ts";

const DAY_MS = 86_400_000;

/**
 * Expires the open candidates that are not ready and have been quiet for `days`. A new run brings
 * one back. A person's reopening counts as activity, or it would be undone at the next expiry.
 */
export async function expire(ledger: Ledger, days: number, now: number): Promise<Candidate[]> {
  const stale = [...ledger.state.candidates.values()].filter((candidate) => {
    if (candidate.status !== "candidate" || isReady(candidate, ledger.settings.recurrence)) {
      return false;
    }
    const times = [candidate.members.at(-1)?.run.at, candidate.decided?.at]
      .map((at) => Date.parse(at ?? "")).filter(Number.isFinite);
    return times.length > 0 && now - Math.max(...times) > days * DAY_MS;
  });
  if (stale.length === 0) return [];
  const note = `Not seen for ${counted(days, "day")}.`;
  const lines = stale.map((candidate) => subjectOf("expire", candidate));
  await ledger.commit({
    subject: stale.length === 1 ? lines[0] : `expire ${stale.length} candidates`,
    body: stale.length === 1 ? note : `${note}\n\n${lines.slice(0, 50).join("\n")}`,
    candidates: stale.map(({ id }) => id),
    decisions: stale.map((candidate) => statusIntent(candidate, "expire", "auto", note)),
  });
  return stale;
}
