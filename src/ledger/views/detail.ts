/** One candidate in full, as `show` reports it. @module */
import { generalise, type Parameter } from "../../detect/generalise/template.ts";
import { effectsOf } from "../../session/effects/effects.ts";
import { promptsOf, type Run, shownId, stepsOf } from "../../session/run.ts";
import type { Step } from "../../session/types.ts";
import { type Decision, inOrder, ofKind } from "../records/decision.ts";
import type { Candidate, State } from "../derive/state.ts";
import { draftPath } from "../format/paths.ts";
import type { Ledger } from "../ledger.ts";
import { type Row, rowOf } from "./rows.ts";

export interface RunView extends Pick<Run, "id" | "session" | "agent" | "at" | "title" | "why"> {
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

export interface Detail extends Row {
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

function viewOf(run: Run): RunView {
  const { id, session, agent, at, title, why } = run;
  const steps = stepsOf(run).map(({ id, tool, text, outcome }) => ({
    id: shownId(id),
    tool,
    text,
    outcome,
  }));
  return { id, session, agent, at, title, why, prompts: promptsOf(run), steps };
}

function decisionView({ kind, by, who, machine, at, note }: Decision): DecisionView {
  return { kind, by, who, machine, at, note };
}

/** Automatic merges are how runs join, and are left to the evidence. */
function decisionsOn({ decisions, groups }: State, candidate: Candidate): Decision[] {
  const merges = ofKind(decisions, "merge")
    .filter(({ by, candidates }) =>
      by === "person" && groups.leader(candidates[0]) === candidate.id
    );
  return [...new Set([...candidate.decisions, ...merges])].sort(inOrder);
}

export function detailOf(ledger: Ledger, candidate: Candidate): Detail {
  const runs = ledger.runsOf(candidate);
  const { decided, description, note, hintWhy } = candidate;
  const { steps, parameters } = generalise(runs);
  const draft = draftPath(candidate.id);
  return {
    ...rowOf(candidate, ledger.settings.recurrence),
    description,
    note,
    hint_why: hintWhy,
    decided: decided ? decisionView(decided) : null,
    opposed: candidate.opposed.map(decisionView),
    decisions: decisionsOn(ledger.state, candidate).map(decisionView),
    draft: ledger.store.files.has(draft) ? `${ledger.dir}/${draft}` : null,
    steps: steps.map(({ text, tool, runs, optional, destructive }) => (
      { text, tool, runs, optional, destructive }
    )),
    parameters,
    effects: effectsIn(runs),
    runs: runs.map(viewOf),
  };
}
