/**
 * A forget deletes the decisions whose titles were drawn from what it forgets. This states again
 * what else they said, so that a procedure keeps its other occurrences.
 *
 * @module
 */
import { procedureTitle } from "../detect/title/found.ts";
import { ownWords } from "../session/prompt.ts";
import { groupBy } from "../text/collections.ts";
import { type Member, turnIdsOf } from "./derive/member.ts";
import { type Candidate, judgementOf, type State } from "./derive/state.ts";
import type { Ledger } from "./ledger.ts";
import { readMember } from "./read_member.ts";
import { type Decision, type Intent, ofKind } from "./records/decision.ts";

/** A title from the occurrences' own requests, with the turn that it was drawn from. */
export function titleFrom(
  ledger: Ledger,
  members: readonly Member[],
): { title: string; sources: string[] } {
  const { title, id } = procedureTitle(members.map((member) => ({
    id: turnIdsOf(member)[0],
    text: ownWords(readMember(member, ledger.readRun).turns[0]?.prompt ?? "") || member.run.title,
  })));
  return { title, sources: [id] };
}

function restated(
  ledger: Ledger,
  candidate: Candidate,
  deleted: Decision[],
  next: State,
): Intent[] {
  const left = candidate.members.filter(({ run }) => !next.isForgotten(run));
  if (left.length === 0) return [];
  const named = titleFrom(ledger, left);
  const changes = ofKind(deleted, "occurrences");
  const occurrences: Intent = {
    kind: "occurrences",
    by: "auto",
    candidate: candidate.id,
    ...judgementOf(candidate),
    add: left.filter(({ turns }) => turns).map((member) => turnIdsOf(member).join(" ")),
    remove: changes.flatMap(({ remove = [] }) => remove),
    ...named,
  };
  const mined = ofKind(deleted, "procedure").map(({ id: _, ...old }): Intent => ({
    ...old,
    parts: old.parts.filter(({ calls }) => !next.isForgotten({ calls, session: "", keys: {} })),
    ...named,
  }));
  return [...mined, ...changes.length > 0 ? [occurrences] : []];
}

/** `next` is the state after the forget alone, and `gone` are the candidates that go altogether. */
export function restatements(ledger: Ledger, next: State, gone: ReadonlySet<string>): Intent[] {
  const { decisions, candidates, groups } = ledger.state;
  const kept = new Set(next.decisions.map(({ id }) => id));
  const deleted = ofKind(decisions, "occurrences", "procedure").filter(({ id }) => !kept.has(id));
  return [...groupBy(deleted, ({ candidate }) => groups.leader(candidate))].flatMap(([id, own]) => {
    const candidate = candidates.get(id);
    return candidate && !gone.has(id) ? restated(ledger, candidate, own, next) : [];
  });
}
