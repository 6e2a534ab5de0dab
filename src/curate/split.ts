/** Splits a candidate: by taking runs out of it, or by cutting its steps in two. @module */
import { generalise } from "../detect/generalise/template.ts";
import { subjectOf } from "../ledger/decide.ts";
import { type Intent, ofKind, type Part } from "../ledger/records/decision.ts";
import { isWhole, type Member, turnIdsOf } from "../ledger/derive/member.ts";
import type { Candidate, State } from "../ledger/derive/state.ts";
import { findTurn } from "../ledger/derive/turns.ts";
import { findRun } from "../ledger/lookup.ts";
import { short } from "../ledger/format/paths.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { hashOf } from "../text/hash.ts";
import { stepsOf } from "../session/run.ts";
import { cap } from "../text/shorten.ts";
import type { Step } from "../session/types.ts";
import { UserError } from "../system/errors.ts";
import { counted } from "../system/plural.ts";
import { halfIntents, keysOf } from "../capture/fold/split_halves.ts";
import { refuseIfSplit } from "./merge.ts";
import { titleDecision } from "../ledger/derive/title.ts";
import { titleFrom } from "../ledger/restate.ts";

const FEWEST_STEPS = 2;

function freshId(ledger: Ledger, candidate: Candidate, ...more: string[]): string {
  return hashOf("split", candidate.id, String(ledger.state.clock), ...more);
}

async function record(
  ledger: Ledger,
  candidate: Candidate,
  results: string[],
  decisions: Intent[],
  body: string,
): Promise<Candidate[]> {
  const candidates = [...new Set([candidate.id, ...results])];
  await ledger.commit({ subject: subjectOf("split", candidate), body, candidates, decisions });
  return results.map((id) => ledger.state.candidates.get(ledger.state.groups.leader(id))!);
}

/**
 * A merge may have brought parts of a moved run that its whole hides, so what leaves is read from
 * the decisions. Parts leave by stating the procedure again without them.
 */
function moveParts(state: State, candidate: Candidate, moved: Member[], into: string): Intent[] {
  const stays = ({ calls }: Part): boolean =>
    !calls.some((call) => moved.some(({ run }) => run === state.owners.get(call)?.run));
  const stated = ofKind(candidate.decisions, "procedure");
  const parts = moved.flatMap(({ run, calls }) => calls ? [{ run: run.id, calls }] : []);
  const arrival: Intent = {
    kind: "procedure",
    by: "person",
    candidate: into,
    title: "Split off",
    parts,
  };
  const departure: Intent[] = [
    { kind: "undo", by: "person", decisions: stated.map(({ id }) => id), runs: [] },
    ...stated.map(({ id: _, ...old }): Intent => ({ ...old, parts: old.parts.filter(stays) })),
  ];
  return [
    ...stated.every(({ parts }) => parts.every(stays)) ? [] : departure,
    ...parts.length > 0 ? [arrival] : [],
  ];
}

function moveTurns(state: State, candidate: Candidate, moved: Member[], into: string): Intent[] {
  const remove = ofKind(candidate.decisions, "occurrences").flatMap(({ add = [] }) => add)
    .map((turns) => turns.split(" ")[0])
    .filter((turn) => moved.some(({ run }) => run === findTurn(state, turn)?.counted.run));
  const add = moved.filter(({ turns }) => turns).map((member) => turnIdsOf(member).join(" "));
  const change = { kind: "occurrences", by: "person" } as const;
  return [
    ...remove.length > 0
      ? [{ ...change, candidate: candidate.id, remove: [...new Set(remove)] }]
      : [],
    ...add.length > 0 ? [{ ...change, candidate: into, add }] : [],
  ];
}

/** A person's promotion or dismissal was about the work, which both halves hold. */
function keptStatus({ decided, members }: Candidate, halves: string[]): Intent[] {
  if (decided?.kind !== "promote" && decided?.kind !== "dismiss") return [];
  const { kind, by, note } = decided;
  return halves.map((candidate) => (
    { kind, by, note, candidate, after: [], occurrences: members.length }
  ));
}

/** Gives what is left of the candidate, and the new one. */
export function splitRuns(
  ledger: Ledger,
  candidate: Candidate,
  runIds: string[],
  note = "",
): Promise<Candidate[]> {
  refuseIfSplit(candidate);
  const id = short(candidate.id);
  const moved = [
    ...new Set(runIds.flatMap((given) => {
      const { run } = findRun(ledger.state, given);
      const own = candidate.members.filter((each) => each.run === run);
      if (own.length > 0) return own;
      throw new UserError(
        `Run ${given} is not in ${id}; \`skill-ledger show ${id}\` lists its runs.`,
      );
    })),
  ];
  if (moved.length === candidate.members.length) {
    throw new UserError(`That would take every run out of ${id}; leave at least one.`);
  }
  const into = freshId(ledger, candidate, ...moved.map(({ run }) => run.id));
  const runs = moved.filter(isWhole).map(({ run }) => run.id);
  return record(ledger, candidate, [candidate.id, into], [
    { kind: "split", by: "person", candidate: candidate.id, into: [into], runs, note },
    ...moveParts(ledger.state, candidate, moved, into),
    ...moveTurns(ledger.state, candidate, moved, into),
    ...moved.every(isWhole)
      ? []
      : [{ kind: "rename", by: "auto", candidate: into, ...titleFrom(ledger, moved) } as const],
    // Without a decision of its own, a few sightings would be no candidate.
    { kind: "annotate", by: "person", candidate: into, fields: {}, note: `Split from ${id}.` },
  ], `${note}\n\n${counted(moved.length, "run")} went to ${short(into)}.`);
}

/** Cuts after the first `step` of the steps that `show` numbers. Gives the two halves. */
export function splitSteps(
  ledger: Ledger,
  candidate: Candidate,
  step: number,
  note = "",
): Promise<Candidate[]> {
  refuseIfSplit(candidate);
  const runs = ledger.runsOf(candidate);
  const shared = generalise(runs).steps.map(({ uses }) => uses.map((use) => use.step));
  const fits = (steps: Step[][]): boolean =>
    Number.isInteger(step) && step >= FEWEST_STEPS && steps.length - step >= FEWEST_STEPS;
  // Several edits in a row are one shared step, and a person may want to cut between them.
  const steps = [shared, stepsOf(runs[0]).map((each) => [each])].find(fits);
  if (!steps) {
    throw new UserError(
      `Each half needs ${FEWEST_STEPS} steps, and ${short(candidate.id)} has ${shared.length}; ` +
        "--at is the number of steps that go to the first half.",
    );
  }
  const [before, after] = [steps.slice(0, step), steps.slice(step)]
    .map((half) => [...new Set(half.flat().flatMap(keysOf))]);
  const into = ["1", "2"].map((half) => freshId(ledger, candidate, half));
  // The titles that quote a prompt are decisions of their own, which a forget can delete.
  const titled = titleDecision(candidate.decisions);
  const sources = titled?.by === "person"
    ? undefined
    : titled?.sources ?? candidate.members.flatMap(turnIdsOf);
  const renames = into.map((half, side): Intent => {
    const title = `${cap(candidate.title, 70)} (part ${side + 1})`;
    return { kind: "rename", by: "auto", candidate: half, title, sources };
  });
  const cut = { into, titles: ["Part 1", "Part 2"], before, after, share: step / steps.length };
  return record(ledger, candidate, into, [
    { kind: "split", by: "person", candidate: candidate.id, step, ...cut, note },
    ...halfIntents(cut, runs, "person"),
    ...renames,
    ...keptStatus(candidate, into),
  ], `${note}\n\nCut after step ${step}, into ${into.map(short).join(" and ")}.`);
}
