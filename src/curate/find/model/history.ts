/** Reads from the ledger all that a model's pass needs to know of a project. @module */
import { type Line, linesOf, sessionsIn } from "../../../detect/find/model/digest.ts";
import type { Known } from "../../../detect/find/model/groups.ts";
import { Resemblance } from "../../../detect/find/model/resemblance.ts";
import type { Request } from "../../../detect/find/request.ts";
import { turnIdsOf } from "../../../ledger/derive/member.ts";
import { readByModel } from "../../../ledger/derive/passes.ts";
import type { Project } from "../../../ledger/derive/projects.ts";
import { isListed, isTouched, judgementOf, READY_AT } from "../../../ledger/derive/state.ts";
import { findTurn } from "../../../ledger/derive/turns.ts";
import type { Ledger } from "../../../ledger/ledger.ts";
import type { Run } from "../../../session/run.ts";
import { knownRules } from "../../rules/record.ts";
import { readRequests } from "../requests.ts";
import { proceduresOf } from "../targets.ts";
import { turnsOfForgotten } from "../builtin.ts";

export interface History {
  project: Project;
  /** Its latest turns, in order. */
  turns: Request[];
  resemblance: Resemblance;
  /** The digest of those that no model has read. */
  lines: Line[];
  /** The most frequent first. */
  known: Known[];
  knownRules: Known[];
  fewestSessions: number;
}

/** Gives a function that reads a turn's whole prompt, and each run only once. */
export function promptReader(ledger: Ledger): (turn: Pick<Request, "id">) => string {
  const runs = new Map<string, Run>();
  return ({ id }) => {
    const { counted: { run }, place } = findTurn(ledger.state, id)!;
    if (!runs.has(run.id)) runs.set(run.id, ledger.readRun(run));
    return ledger.scrub(runs.get(run.id)!.turns[place].prompt);
  };
}

/** With `again`, turns that a model has read count as new. Nothing when there is none to send. */
export function readHistory(ledger: Ledger, project: Project, again: boolean): History | undefined {
  const { state, settings } = ledger;
  const wasRead = readByModel(state);
  const turns = readRequests(ledger, state, project);
  const gone = turnsOfForgotten(turns, state, project);
  const unread = turns.filter(({ id }) => (again || !wasRead(id)) && !gone.has(id));
  const fewestSessions = Math.max(2, Math.min(READY_AT, settings.recurrence));
  if (unread.length === 0 || sessionsIn(turns) < fewestSessions) return undefined;
  const resemblance = new Resemblance(turns);
  const lines = linesOf(unread, resemblance.asked, promptReader(ledger));
  const known = proceduresOf(state, project).filter(isListed).flatMap((candidate) => {
    const found = judgementOf(candidate);
    const judgement = found?.finder === "builtin" ? undefined : found;
    const occurrences = candidate.members.map(turnIdsOf);
    const isKnown = judgement || (isTouched(candidate) && occurrences.some(([id]) => wasRead(id)));
    return isKnown ? [{ title: ledger.scrub(candidate.title), judgement, occurrences }] : [];
  }).sort((a, b) => b.occurrences.length - a.occurrences.length);
  if (lines.length === 0) return undefined;
  const rules = knownRules(state, project).map((title) => ({ title, occurrences: [] }));
  return { project, turns, resemblance, lines, known, knownRules: rules, fewestSessions };
}
