/** Works out which candidate each mined procedure is, and what it would change there. @module */
import type { Procedure } from "../../detect/mine/mine.ts";
import type { Tally } from "../../detect/mine/ranking_facts.ts";
import { isWhole } from "../../ledger/derive/member.ts";
import type { Project } from "../../ledger/derive/projects.ts";
import { type Candidate, READY_AT, type State } from "../../ledger/derive/state.ts";
import { ofKind, type Part } from "../../ledger/records/decision.ts";
import { isUnseen } from "../../ledger/views/mined.ts";
import { hashOf } from "../../text/hash.ts";
import {
  isTurnBased,
  wasForgotten,
  withSameCalls,
  withSameRuns,
  withSameTurns,
} from "./existing_candidates.ts";

/** A procedure, with where it is in the ledger. */
export interface Finding {
  procedure: Procedure;
  project: Project;
  parts: (Part & Tally)[];
  /** When each part's run began, and in which session. */
  runs: { at: string; session: string }[];
  /** Mostly, it is a small part of a turn that asked for something else. */
  buried: boolean;
}

/** What a finding means for the ledger as it is now. */
export interface Placed extends Finding {
  /** The candidate that it is, or would become. */
  id: string;
  /** The candidates that it already is. */
  known: Candidate[];
  /** A person has yet to decide on it, or to accept it with `mine --apply`. */
  offered: boolean;
  /** The parts that the candidate lacks. */
  fresh: Finding["parts"];
}

/** The same on every machine. The id of a withdrawn candidate is passed over: its parts stay out. */
function idFor(state: State, { procedure: { defining }, project }: Finding): string {
  const emptied = new Set(
    ofKind(state.decisions, "occurrences").map(({ candidate }) => candidate)
      .filter((id) => !state.candidates.has(state.groups.leader(id))),
  );
  let id = hashOf("mined", project.id, ...defining.changes, ...defining.queries);
  while (emptied.has(id)) id = hashOf(id);
  return id;
}

function knownAs(state: State, finding: Finding, id: string): Candidate[] {
  const { parts, procedure, buried } = finding;
  const byId = state.candidates.get(state.groups.leader(id));
  const mined = [...new Set([byId ?? [], withSameCalls(state, parts)].flat())];
  if (!mined.every(isUnseen) || (buried && mined.length > 0)) return mined;
  const found = withSameTurns(state, parts, buried);
  if (!found && mined.length > 0) return mined;
  return [found ?? withSameRuns(state, parts, procedure) ?? []].flat();
}

/** A part that was recorded once, or that a person split off, comes again only when it has grown. */
function freshParts(state: State, parts: Finding["parts"], known: Candidate[]): Finding["parts"] {
  if (known.some(isTurnBased)) return [];
  const parted = [...state.candidates.values()].filter(({ id, decisions }) =>
    decisions.length > 0 && known.some((one) => state.groups.keptApart(one.id, id))
  );
  const settled = new Set([
    ...known.flatMap(({ members }) => members.filter(isWhole)),
    ...parted.flatMap(({ members }) => members),
  ].map(({ run }) => run.id));
  const recorded = known.flatMap(({ decisions }) => ofKind(decisions, "procedure"))
    .flatMap((decision) => decision.parts);
  return parts.filter(({ run, calls }) => {
    const own = new Set(calls);
    const earlier = recorded.filter((part) =>
      part.run === run || part.calls.some((call) => own.has(call))
    );
    return state.counted.has(run) && !settled.has(run) &&
      earlier.every((part) => part.calls.length < own.size && part.calls.every((c) => own.has(c)));
  });
}

/** Takes the findings best first. Where two are one candidate, the better one speaks for it. */
export function place(state: State, findings: readonly Finding[]): Placed[] {
  const placed = new Map<string, Placed>();
  for (const finding of findings) {
    const newId = idFor(state, finding);
    const known = knownAs(state, finding, newId);
    const candidate = known.at(0);
    const id = candidate?.id ?? newId;
    if (placed.has(id) || (!candidate && wasForgotten(state, id, finding.parts))) continue;
    const isMatched = (candidate?.members.filter(isWhole).length ?? 0) >= READY_AT;
    const offered = known.every(isUnseen) && (finding.buried || !isMatched);
    const fresh = freshParts(state, finding.parts, known);
    placed.set(id, { ...finding, id, known, offered, fresh });
  }
  return [...placed.values()];
}
