/** The whole pass in one project: a model groups, names and judges, and code verifies. @module */
import type { FoundProcedure } from "../../../detect/find/finding.ts";
import { type Line, sessionsIn, turnsOf } from "../../../detect/find/model/digest.ts";
import {
  type Group,
  holdsTogether,
  proceduresFrom,
  rulesFrom,
  withEqualsJoined,
} from "../../../detect/find/model/groups.ts";
import type { Project } from "../../../ledger/derive/projects.ts";
import type { State } from "../../../ledger/derive/state.ts";
import { findTurn } from "../../../ledger/derive/turns.ts";
import type { Ledger } from "../../../ledger/ledger.ts";
import type { Finder, Intent } from "../../../ledger/records/decision.ts";
import { isAmongTurns } from "../../../ledger/records/turn_head.ts";
import {
  type Batch,
  groupQuestion,
  groupsIn,
  rulesIn,
} from "../../../model/find/group_question.ts";
import type { Model } from "../../../model/model.ts";
import { ruleDecisions } from "../../rules/record.ts";
import { decisionsFor } from "../record.ts";
import { batchesOf } from "./batching.ts";
import { askInParts } from "./halving.ts";
import { type History, readHistory } from "./history.ts";
import { joinGroups } from "./joining.ts";
import type { Asking, Result, Work } from "./work.ts";

/** A title goes when one of its turns is forgotten. On its own, it takes no occurrence along. */
function withTitleApart(intent: Intent): Intent[] {
  if (intent.kind !== "occurrences" || !intent.title) return [intent];
  const { title, sources, ...rest } = intent;
  const { kind, by, candidate, finder } = rest;
  return [rest, { kind, by, candidate, finder, title, sources }];
}

/** The ledger was open to others while the model answered, and may have lost turns or a project. */
function decisionsOf(
  state: State,
  found: readonly FoundProcedure[],
  read: readonly string[],
  finder: Finder,
): Intent[] {
  const isThere = (id: string): boolean => findTurn(state, id) !== undefined;
  const turns = read.filter(isThere);
  if (turns.length === 0) return [];
  const project = state.projects.of(findTurn(state, turns[0])!.counted.run);
  const procedures = found.map((one) => ({
    ...one,
    occurrences: one.occurrences.filter(([first]) => isThere(first)),
  })).filter(({ occurrences }) => occurrences.length > 0);
  return [
    ...decisionsFor(state, procedures, { finder, project, examined: isAmongTurns(turns) })
      .flatMap(withTitleApart),
    { kind: "pass", by: "auto", finder, turns: turns.join(" ") },
  ];
}

async function group(history: History, batches: Batch[], asking: Asking): Promise<Result> {
  const { answers, dropped, progress } = asking;
  const { project, resemblance, turns, fewestSessions } = history;
  const finder = answers.model.kind;
  const found: Group[] = [];
  const read: string[] = [];
  let parts = 0;
  for (const [at, batch] of batches.entries()) {
    progress(`${project.name}: reading part ${at + 1} of ${batches.length}`);
    const partOf = (lines: Line[]): Batch =>
      lines === batch.lines ? batch : { ...batch, lines, fewestSessions: undefined };
    const answered = await askInParts(answers, batch.lines, (part) => groupQuestion(partOf(part)));
    for (const [lines, answer] of answered) {
      const proposed = groupsIn(answer, partOf(lines), dropped);
      const sound = proposed.filter((one) => holdsTogether(one, resemblance));
      dropped.unlikeGroups += proposed.length - sound.length;
      const rules = rulesIn(answer, partOf(lines), dropped);
      found.push(...sound, ...rules);
      parts++;
      // An answer whose every group is wrong is no reason to set the builtin candidates aside.
      const isWrong = sound.length === 0 && answer.procedures.length > 0;
      if (isWrong && rules.length === 0) answers.turnDown();
      if (!isWrong) read.push(...turnsOf(lines).map(({ id }) => id));
    }
  }
  if (parts > 1) progress(`${project.name}: joining what the parts have in common`);
  const groups = parts > 1
    ? await joinGroups(found, resemblance, answers, dropped)
    : withEqualsJoined(found);
  const procedures = proceduresFrom(groups, turns, fewestSessions, dropped);
  return {
    procedures: procedures.map(({ title, worth, occurrences }) => (
      { title, worth, occurrences: occurrences.length }
    )),
    record: [(state) => decisionsOf(state, procedures, read, finder), (state, ledger) => {
      const now = state.projects.all.find(({ id }) => id === project.id) ?? project;
      const checked = ruleDecisions(ledger, state, now, rulesFrom(groups), finder);
      dropped.quotations += checked.dropped;
      return checked.intents;
    }],
  };
}

/** Nothing when the project has no new turns, or too few sessions for anything to repeat. */
export function groupingIn(
  ledger: Ledger,
  project: Project,
  model: Model,
  again: boolean,
): Work | undefined {
  const history = readHistory(ledger, project, again);
  if (!history) return undefined;
  const batches = batchesOf(history, model);
  const turns = turnsOf(history.lines);
  return {
    project,
    sessions: sessionsIn(turns),
    turns: turns.length,
    prompts: batches.map((batch) => groupQuestion(batch).prompt),
    joins: batches.length > 1,
    run: (asking) => group(history, batches, asking),
  };
}
