/**
 * Candidates from runs and decisions. It is a pure function that asks no engine and reads no
 * setting or clock, so every machine that has the same records has the same state.
 *
 * @module
 */
import type { Hint } from "../../detect/engine.ts";
import type { Judgement } from "../../detect/find/finding.ts";
import { oneLine } from "../../text/shorten.ts";
import { type Decision, type DecisionOf, type Finder, ofKind } from "../records/decision.ts";
import type { RunHead } from "../records/run_head.ts";
import { deriveGroups, type Groups, type Outside } from "./groups.ts";
import type { Member } from "./member.ts";
import { candidateTitle } from "./title.ts";
import { type Overlaps, settleOverlaps } from "./overlap.ts";
import { deriveProjects, type Project, type Projects } from "./projects.ts";
import { applyUndos, type Forgettable, forgottenBy } from "./undo_and_forget.ts";
import { type Verdict, verdictOf } from "./status.ts";
import { groupBy } from "../../text/collections.ts";
import { LastResult } from "../../text/memo.ts";
import { foreignFields } from "../format/candidate_fields.ts";

export const READY_AT = 3;
export const TITLE_LENGTH = 80;
/** In how many sessions a request must be sighted to be a candidate. */
const SIGHTED_IN = 3;

export interface Candidate extends Verdict {
  id: string;
  title: string;
  description: string;
  note: string;
  /** Front matter fields that a person added. */
  fields: Record<string, unknown>;
  project: Project;
  /** Oldest first. None for a merged candidate. */
  members: Member[];
  hint: Hint | null;
  hintWhy: string;
  /** The standing decisions about it, in order. */
  decisions: Decision[];
  /** For a merged candidate, the one that leads. */
  into?: string;
}

export type ProjectsOf = (
  runs: readonly RunHead[],
  aliases: readonly DecisionOf<"alias">[],
) => Projects;

export interface State extends Overlaps {
  candidates: Map<string, Candidate>;
  groups: Groups;
  projects: Projects;
  /** Every stored version of every run that is not forgotten. */
  runs: RunHead[];
  /** The blob ids of those that an undo withdrew. */
  withdrawn: Set<string>;
  /** The standing decisions, in order. */
  decisions: Decision[];
  undone: Decision[];
  isForgotten(run: Forgettable): boolean;
  clock: number;
  epoch: number;
}

export function isReady(candidate: Candidate, at: number = READY_AT): boolean {
  const { status, members } = candidate;
  return status === "candidate" &&
    (members.length >= at || members.some(({ run }) => run.source === "dictation"));
}

/** Merged and split candidates only keep an id alive. */
export function isListed(candidate: Candidate): boolean {
  return candidate.status !== "merged" && candidate.status !== "split";
}

/** What finding made of a candidate. A model's opinion outranks the builtin one. */
export function judgementOf(
  { decisions }: Candidate,
): (Judgement & { finder: Finder }) | undefined {
  const judged = ofKind(decisions, "occurrences").filter(({ worth }) => worth);
  const last = judged.findLast(({ finder }) => finder !== "builtin") ?? judged.at(-1);
  if (!last) return undefined;
  const { worth, skill, strength = 0, finder = "builtin" } = last;
  return { worth: worth!, skill, strength, finder };
}

/** Whether a person has decided anything about it, or has a draft of it. */
export function isTouched({ decisions }: Candidate): boolean {
  return decisions.some(({ by, kind }) => by === "person" || kind === "draft");
}

function isCandidate(members: Member[], decisions: Decision[]): boolean {
  return decisions.length > 0 || members.some(({ run }) => run.kind === "run") ||
    new Set(members.map(({ run }) => run.session)).size >= SIGHTED_IN;
}

/** Nearly every title is tidy already, and finding that out is cheaper than tidying it. */
function tidy(title: string): string {
  const isTidy = title.length <= TITLE_LENGTH && /^[!-~]+(?: [!-~]+)*$/.test(title);
  return isTidy ? title : oneLine(title, TITLE_LENGTH);
}

function describe(
  members: Member[],
  decisions: Decision[],
  { decided }: Verdict,
): Pick<Candidate, "title" | "description" | "note" | "fields" | "hint" | "hintWhy"> {
  if (decisions.length === 0 && members.length === 1) {
    const title = tidy(members[0].run.title);
    return { title, description: "", note: "", fields: {}, hint: null, hintWhy: "" };
  }
  const renames = ofKind(decisions, "rename");
  const hint = ofKind(decisions, "hint").at(-1);
  const annotations = ofKind(decisions, "annotate");
  const noted = decisions.findLast((each) => each === decided || each.kind === "annotate");
  const repeated = members.length > 1;
  return {
    title: tidy(candidateTitle(members, decisions)),
    description: renames.findLast((each) => each.description !== undefined)?.description ?? "",
    note: noted?.note ?? "",
    fields: foreignFields(annotations.at(-1)?.fields ?? {}),
    hint: repeated ? "method" : hint?.hint ?? null,
    hintWhy: repeated ? `It was done ${members.length} times.` : hint?.note ?? "",
  };
}

/** A command may open the ledger several times, and mostly finds it as it left it. */
const derived = new LastResult<State>();

/** A part of a ledger gives `projectsOf` and `outside`, for what its own records cannot tell. */
export function derive(
  runs: readonly RunHead[],
  decisions: readonly Decision[],
  projectsOf: ProjectsOf = deriveProjects,
  outside?: Outside,
): State {
  const compute = (): State => deriveAnew(runs, decisions, projectsOf, outside);
  if (runs.length + decisions.length === 0) return compute();
  return derived.of([...runs, ...decisions, projectsOf], compute);
}

function deriveAnew(
  allRuns: readonly RunHead[],
  allDecisions: readonly Decision[],
  projectsOf: ProjectsOf,
  outside?: Outside,
): State {
  const { live, undone, withdrawn } = applyUndos(allDecisions);
  const isForgotten = forgottenBy(live);
  const runs = allRuns.filter((run) => !isForgotten(run));
  const overlaps = settleOverlaps(runs.filter((run) => !withdrawn.has(run.blob)));
  const groups = deriveGroups(overlaps, live, undone, outside);
  const projects = projectsOf(runs, ofKind(live, "alias"));
  const winners = new Map(overlaps.losers.map(({ run, winner }) => [run.id, winner.run.id]));
  const countedAs = (id: string): string => overlaps.counted.has(id) ? id : winners.get(id) ?? id;
  const about = groupBy(live, (each) => "candidate" in each && groups.leader(each.candidate ?? ""));

  const candidates = new Map<string, Candidate>();
  for (const [id, members] of groups.members) {
    const decisions = about.get(id) ?? [];
    if (!isCandidate(members, decisions)) continue;
    const verdict = verdictOf(decisions, members, countedAs);
    const project = projects.of(members[0].run);
    const described = describe(members, decisions, verdict);
    candidates.set(id, { id, project, members, decisions, ...verdict, ...described });
  }
  for (const id of groups.merged) {
    const leader = candidates.get(groups.leader(id));
    if (!leader || outside?.hasCandidate(id)) continue;
    const title = oneLine(overlaps.counted.get(id)?.run.title ?? leader.title, TITLE_LENGTH);
    const bare = { members: [], decisions: [], opposed: [], fields: {}, hint: null, hintWhy: "" };
    const texts = { title, description: "", note: "" };
    const { project, id: into } = leader;
    candidates.set(id, { id, status: "merged", into, project, ...texts, ...bare });
  }
  return {
    ...overlaps,
    candidates,
    groups,
    projects,
    runs,
    withdrawn,
    decisions: live,
    undone,
    isForgotten,
    clock: allDecisions.reduce((most, each) => Math.max(most, each.clock), 0),
    epoch: ofKind(live, "forget").reduce((most, each) => Math.max(most, each.epoch ?? 0), 0),
  };
}
