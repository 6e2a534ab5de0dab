/** API for one candidate: its view with the runs side by side, and decisions on it. @module */
import { merge } from "../../curate/merge.ts";
import { rename } from "../../curate/rename.ts";
import { splitRuns, splitSteps } from "../../curate/split.ts";
import type { TemplateStep } from "../../detect/generalise/template.ts";
import { decide } from "../../ledger/decide.ts";
import type { Member } from "../../ledger/derive/member.ts";
import type { Candidate } from "../../ledger/derive/state.ts";
import { findCandidate } from "../../ledger/lookup.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { readMember } from "../../ledger/read_member.ts";
import { STATUS_AFTER, type StatusKind } from "../../ledger/records/decision.ts";
import type { Run } from "../../session/run.ts";
import { type CandidateView, candidateView, type Summary } from "../../ledger/views/detail.ts";
import { draftPathsOf } from "../../skill/draft/stored.ts";
import { skillAfterSplit } from "../../skill/installed/after_split.ts";
import { aligned, type RunColumn } from "../alignment.ts";
import type { Call } from "../call.ts";
import { perLedger } from "../ledger_reader.ts";
import { barsOf, HOUR, type Span, spanOf, timesOf } from "../run_chart.ts";
import { rankedIn } from "./candidates.ts";

export type SharedStep = Omit<TemplateStep, "uses">;

export interface CandidatePage extends Summary {
  project_id: string;
  reasons: string[];
  routine: boolean;
  has_draft: boolean;
  span: Span;
  bars: number[];
  /** The part of each bar that is among `lanes`. */
  shown_bars: number[];
  parameters: string[];
  steps: SharedStep[];
  /** A page of the runs, the newest first, and how many newer ones it leaves out. */
  lanes: RunColumn[];
  skipped: number;
  page: number;
}

export interface Done {
  /** The candidate that stands for it now. */
  id: string;
  /** What an undo takes back; `null` when nothing changed. */
  commit: string | null;
  /** What else came of it. */
  notice?: string | null;
}

const RUNS_PER_PAGE = 8;

type Compared = CandidateView & { columnAt(index: number): RunColumn };

const viewsIn = perLedger(() => new Map<string, Compared>());

/** An occurrence of picked steps is shown with all else that happened in their turns. */
function wholeTurnsOf(ledger: Ledger, { calls, ...member }: Member): Run {
  const run = readMember(member, ledger.readRun);
  const holdsOne = ({ steps }: Run["turns"][number]): boolean =>
    steps.some(({ id }) => calls!.includes(id));
  const [first, last] = [run.turns.findIndex(holdsOne), run.turns.findLastIndex(holdsOne)];
  return { ...run, turns: run.turns.slice(first, last + 1) };
}

/** Paging through the runs asks for the same view again and again. */
function cachedView(ledger: Ledger, candidate: Candidate): Compared {
  const views = viewsIn(ledger);
  if (!views.has(candidate.id)) {
    const view = candidateView(ledger, candidate, draftPathsOf(ledger, candidate));
    const whole = candidate.members
      .map((member, at) => member.calls ? wholeTurnsOf(ledger, member) : view.runs[at]);
    views.set(candidate.id, { ...view, columnAt: aligned(view.template, whole) });
  }
  return views.get(candidate.id)!;
}

export function detail({ reader, id, fields }: Call): Promise<CandidatePage> {
  return reader.read(async (ledger) => {
    const candidate = findCandidate(ledger.state, id);
    const { summary, runs, template, columnAt } = cachedView(ledger, candidate);
    const ranked = (await rankedIn(ledger)).find((row) => row.id === candidate.id);
    const asked = fields.count("skip", 0);
    const skipped = asked < runs.length ? asked : 0;
    const shown = [...runs.keys()].reverse().slice(skipped, skipped + RUNS_PER_PAGE);
    const times = timesOf(candidate);
    const span = spanOf(times, HOUR);
    return {
      ...summary,
      project_id: candidate.project.id,
      reasons: ranked?.reasons ?? [],
      routine: ranked?.routine ?? false,
      has_draft: summary.draft !== null,
      span,
      bars: barsOf(times, span),
      shown_bars: barsOf(timesOf({ members: shown.map((at) => candidate.members[at]) }), span),
      parameters: template.parameters.map(({ name }) => name),
      steps: template.steps.map(({ uses: _, ...step }) => step),
      lanes: shown.map(columnAt),
      skipped,
      page: RUNS_PER_PAGE,
    };
  });
}

/** `work` may give the candidate that the person should see next. */
function act(
  { reader, id }: Call,
  work: (ledger: Ledger, candidate: Candidate) => Promise<Candidate | boolean>,
): Promise<Done> {
  return reader.change(async (ledger) => {
    const [candidate, before] = [findCandidate(ledger.state, id), ledger.store.head];
    const result = await work(ledger, candidate);
    const { head } = ledger.store;
    return {
      id: typeof result === "object" ? result.id : candidate.id,
      commit: head === before ? null : head,
    };
  });
}

function noteIn({ fields }: Call): string | undefined {
  return fields.optional("note")?.trim() || undefined;
}

export function decideOn(call: Call): Promise<Done> {
  const kind = call.fields.oneOf("kind", Object.keys(STATUS_AFTER) as StatusKind[]);
  return act(call, (ledger, candidate) => decide(ledger, candidate, kind, { note: noteIn(call) }));
}

export function renameCandidate(call: Call): Promise<Done> {
  const [title, description] = ["title", "description"].map((name) => call.fields.optional(name));
  return act(call, (ledger, candidate) => rename(ledger, candidate, { title, description }));
}

export function mergeWith(call: Call): Promise<Done> {
  return act(call, (ledger, candidate) => {
    const others = call.fields.list("others").map((id) => findCandidate(ledger.state, id));
    return merge(ledger, [candidate, ...others], noteIn(call));
  });
}

export async function splitCandidate(call: Call): Promise<Done> {
  const [runs, note] = [call.fields.list("runs"), noteIn(call)];
  let notice: Done["notice"];
  const done = await act(call, async (ledger, candidate) => {
    if (runs.length === 0) notice = skillAfterSplit(candidate);
    const parts = runs.length > 0
      ? await splitRuns(ledger, candidate, runs, note)
      : await splitSteps(ledger, candidate, call.fields.count("at"), note);
    return parts.find(Boolean) ?? true;
  });
  return { ...done, notice };
}
