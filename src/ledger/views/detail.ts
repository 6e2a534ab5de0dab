/** One candidate in full, for the `show` command and for the page. @module */
import { generalise, type Parameter, type Template } from "../../detect/generalise/template.ts";
import { effectsOf } from "../../session/effects/effects.ts";
import { promptsOf, type Run, shownId, stepsOf } from "../../session/run.ts";
import type { Step } from "../../session/types.ts";
import { type Decision, inOrder, ofKind } from "../records/decision.ts";
import type { Candidate, State } from "../derive/state.ts";
import { short } from "../format/paths.ts";
import type { Ledger } from "../ledger.ts";
import { type RankedRow, type Row, rowOf } from "./rows.ts";
import { turnIdsOf } from "../derive/member.ts";

export interface RunView extends Pick<Run, "id" | "session" | "agent" | "at" | "title" | "why"> {
  /** The id of its first turn. A run may hold two occurrences. */
  occurrence: string;
  prompts: string[];
  steps: Pick<Step, "id" | "tool" | "text" | "outcome">[];
}

export interface Effects {
  /** The programs that its shell steps ran. */
  commands: string[];
  writes: string[];
  destructive: { text: string; why: string }[];
}

export type DecisionView = Pick<Decision, "kind" | "by" | "who" | "machine" | "at" | "note">;

/** What `show` and the page both say of a candidate. */
export interface Summary extends Row {
  description: string;
  note: string;
  hint_why: string;
  /** Who set the status. */
  decided: DecisionView | null;
  /** Decisions on its status that were made unaware of that one, and lost. */
  opposed: DecisionView[];
  /** Oldest first. */
  decisions: DecisionView[];
  /** The draft's file, if there is one. */
  draft: string | null;
}

export interface CandidateView {
  summary: Summary;
  /** Oldest first. */
  runs: Run[];
  /** The id of the first turn of each. */
  occurrences: string[];
  /** When it is made from all the runs, its steps have the numbers that `split --at` goes by. */
  template: Template;
}

/** The JSON of `show`. */
export interface Detail extends Summary {
  /** The steps that the runs share, and how many runs have each. */
  steps: {
    text: string;
    tool: string;
    runs: number;
    optional: boolean;
    destructive: string | null;
  }[];
  /** The inputs in those steps, with the values seen. */
  parameters: Parameter[];
  effects: Effects;
  runs: RunView[];
}

/** The commonest first. */
function byFrequency(items: string[]): string[] {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).map(([item]) => item);
}

function effectsIn(runs: Run[]): Effects {
  const ran = runs.flatMap(stepsOf).filter((step) => !step.refused)
    .map((step) => ({ step, ...effectsOf(step) }));
  const destructive = new Map(
    ran.flatMap(({ step, destructive: why }) => why ? [[step.text, { text: step.text, why }]] : []),
  );
  return {
    commands: byFrequency(ran.flatMap(({ programs }) => programs)),
    writes: byFrequency(ran.flatMap(({ step, writes }) => step.outcome === "failed" ? [] : writes)),
    destructive: [...destructive.values()],
  };
}

function runView(run: Run, occurrence: string): RunView {
  const { id, session, agent, at, title, why } = run;
  const steps = stepsOf(run).map(({ id, tool, text, outcome }) => ({
    id: shownId(id),
    tool,
    text,
    outcome,
  }));
  return { id, occurrence, session, agent, at, title, why, prompts: promptsOf(run), steps };
}

function decisionView({ kind, by, who, machine, at, note }: Decision): DecisionView {
  return { kind, by, who, machine, at, note };
}

function mergesInto({ decisions, groups }: State, id: string): Decision[] {
  return ofKind(decisions, "merge").filter(({ candidates }) => groups.leader(candidates[0]) === id);
}

/** What matching and the builtin finder did is left out: it is how occurrences normally join. */
function decisionsOn(state: State, candidate: Candidate): Decision[] {
  const merges = mergesInto(state, candidate.id).filter(({ by }) => by === "person");
  const own = candidate.decisions.filter((each) =>
    !("finder" in each) || each.finder !== "builtin"
  );
  return [...new Set([...own, ...merges])].sort(inOrder);
}

/**
 * `drafts` has the paths of its drafts inside the ledger, the one in use first.
 * With `most`, only that many of the latest runs are read.
 */
export function candidateView(
  ledger: Ledger,
  candidate: Candidate,
  [draft]: readonly string[],
  most = Infinity,
): CandidateView {
  const runs = ledger.runsOf(candidate, most);
  const { decided, description, note, hintWhy } = candidate;
  const summary: Summary = {
    ...rowOf(candidate, ledger.settings.recurrence),
    description,
    note,
    hint_why: hintWhy,
    decided: decided ? decisionView(decided) : null,
    opposed: candidate.opposed.map(decisionView),
    decisions: decisionsOn(ledger.state, candidate).map(decisionView),
    draft: draft ? `${ledger.dir}/${draft}` : null,
  };
  const occurrences = candidate.members.slice(-most).map((member) => turnIdsOf(member)[0]);
  return { summary, runs, occurrences, template: generalise(runs) };
}

export function detailOf({ summary, runs, occurrences, template }: CandidateView): Detail {
  return {
    ...summary,
    steps: template.steps.map(({ text, tool, runs, optional, destructive }) => (
      { text, tool, runs, optional, destructive }
    )),
    parameters: template.parameters,
    effects: effectsIn(runs),
    runs: runs.map((run, place) => runView(run, occurrences[place])),
  };
}

/** A line of evidence for the candidate's rank, its hint, each run and each merge. */
export function whyOf(
  state: State,
  { summary: { id, hint, hint_why }, runs }: CandidateView,
  ranked: readonly RankedRow[],
): string[] {
  const rank = ranked.findIndex((row) => row.id === id);
  return [
    ...rank < 0 ? [] : [`Rank ${rank + 1} of ${ranked.length}: ${ranked[rank].reasons.join("; ")}`],
    ...hint ? [`Hint ${hint}: ${hint_why}`] : [],
    ...runs.map((run) => `Run ${short(run.id)}: ${run.why || "it founded a candidate"}`),
    ...mergesInto(state, id).map(({ by, who, note }) =>
      `Merged ${by === "auto" ? "automatically" : `by ${who}`}: ${note}`
    ),
  ];
}
