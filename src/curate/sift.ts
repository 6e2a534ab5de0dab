/**
 * Asks the engine whether each candidate is a method or a one-off, and records that as a hint. A
 * hint only orders the list; parking hides a candidate, and can be undone.
 *
 * @module
 */
import type { Engine, Opinion } from "../detect/engine.ts";
import { statusIntent } from "../ledger/decide.ts";
import { turnIdsOf } from "../ledger/derive/member.ts";
import type { Intent } from "../ledger/records/decision.ts";
import { findCandidate } from "../ledger/lookup.ts";
import { short } from "../ledger/format/paths.ts";
import type { Ledger } from "../ledger/ledger.ts";
import type { Run } from "../session/run.ts";
import { counted } from "../system/plural.ts";

export interface ToSift {
  id: string;
  title: string;
  occurrences: number;
  /** Set when the engine has to be asked: work done twice is a method without asking. */
  run?: Run;
}

export type Sifted = Omit<ToSift, "run"> & Opinion;

/** The named candidates, or else every open one. */
export function toSift(ledger: Ledger, ids: string[]): ToSift[] {
  const candidates = ids.length > 0
    ? [...new Set(ids.map((id) => findCandidate(ledger.state, id)))]
    : [...ledger.state.candidates.values()].filter(({ status }) => status === "candidate");
  return candidates.map((candidate) => ({
    id: candidate.id,
    title: candidate.title,
    occurrences: candidate.members.length,
    run: candidate.members.length === 1 ? ledger.runsOf(candidate)[0] : undefined,
  }));
}

export async function siftOne({ run, ...subject }: ToSift, engine: Engine): Promise<Sifted> {
  const repeated: Opinion = { hint: "method", why: `It was done ${subject.occurrences} times.` };
  return { ...subject, ...(run ? await engine.sift(run) : repeated) };
}

/** Records the hints that are new, in one commit, and gives the ids that it parked. */
export async function recordHints(
  ledger: Ledger,
  sifted: Sifted[],
  park: boolean,
): Promise<string[]> {
  const hints: Intent[] = [];
  const parks = new Map<string, Intent>();
  const lines = new Map<string, string>();
  for (const { id, hint, why } of sifted) {
    const candidate = ledger.state.candidates.get(id);
    if (!hint || candidate?.members.length !== 1) continue;
    const parking = park && hint === "one-off" && candidate.status === "candidate";
    const sources = turnIdsOf(candidate.members[0]);
    if (parking) parks.set(id, { ...statusIntent(candidate, "park", "auto", why), sources });
    if (hint !== candidate.hint) {
      hints.push({ kind: "hint", by: "auto", candidate: id, hint, note: why, sources });
    } else if (!parking) continue;
    lines.set(id, `${parking ? "park" : hint} ${short(id)}: ${candidate.title}`);
  }
  if (lines.size === 0) return [];
  await ledger.commit({
    subject: `sift: ${counted(hints.length, "hint")}${park ? `, ${parks.size} parked` : ""}`,
    body: [...lines.values()].slice(0, 50).join("\n"),
    candidates: [...lines.keys()],
    decisions: [...hints, ...parks.values()],
  });
  return [...parks.keys()];
}
