/** What a merge did to a person's own work, whether a sync or git brought it. @module */
import { oneLine } from "../../text/shorten.ts";
import type { State } from "../derive/state.ts";
import { short } from "../format/paths.ts";
import type { Stamp } from "../records/decision.ts";
import { type Dropped, droppedWarning } from "./files.ts";
import type { Overridden } from "./overridden.ts";

type Side = Pick<Stamp, "by" | "who" | "machine"> & { kind: string };

export interface OpposedDecisions {
  id: string;
  title: string;
  stands: Side | null;
  lost: Side[];
}

export interface Losses {
  opposed: OpposedDecisions[];
  /** Of two wordings made at the same time on two machines, the one that lost. */
  overridden: Overridden[];
  /** Drafts here that a forget on another machine takes. */
  dropped: Dropped[];
  /** Second versions of files whose edits could not be merged. */
  kept_both: string[];
}

export function joinLosses(all: readonly Partial<Losses>[]): Losses {
  return {
    opposed: [...new Map(all.flatMap((each) => each.opposed ?? []).map((o) => [o.id, o])).values()],
    overridden: all.flatMap((each) => each.overridden ?? []),
    dropped: all.flatMap((each) => each.dropped ?? []),
    kept_both: all.flatMap((each) => each.kept_both ?? []),
  };
}

/** With `before`, only those that it did not have. */
export function opposedIn(state: State, before?: State): OpposedDecisions[] {
  const old = [...before?.candidates.values() ?? []].flatMap(({ opposed }) => opposed);
  const known = new Set(old.map(({ id }) => id));
  const sideOf = ({ kind, by, who, machine }: Side): Side => ({ kind, by, who, machine });
  return [...state.candidates.values()]
    .filter(({ opposed }) => opposed.some(({ id }) => !known.has(id)))
    .map(({ id, title, decided, opposed }) => (
      { id, title, stands: decided ? sideOf(decided) : null, lost: opposed.map(sideOf) }
    ));
}

export function opposedOutcome({ stands, lost }: OpposedDecisions): string {
  const named = ({ kind, by, who, machine }: Side): string =>
    `${kind} (${by === "auto" ? "automatic" : who} on ${machine})`;
  const outcome = stands ? `${named(stands)} stands over` : "a new run reopened it, despite";
  return `${outcome} ${lost.map(named).join(", ")}. Decide again to settle it.`;
}

function overriddenWarning({ id, what, stands, lost }: Overridden): string {
  const [kept, gone] = [stands, lost]
    .map(({ text, who, machine }) => `"${oneLine(text, 200)}" (${who} on ${machine})`);
  return `The ${what} of ${short(id)} was set on two machines: ${kept} stands over ${gone}. ` +
    "Set it again to change that.";
}

/** A sentence for each. `dir` is the ledger's folder. */
export function lossWarnings(losses: Losses, dir: string): string[] {
  return [
    ...losses.kept_both.map((path) =>
      `Two edits could not be merged, so both are kept; see ${dir}/${path}`
    ),
    ...losses.dropped.map((each) => droppedWarning(each, dir)),
    ...losses.overridden.map(overriddenWarning),
    ...losses.opposed.map((each) =>
      `Opposed decisions on ${short(each.id)}: ${opposedOutcome(each)}`
    ),
  ];
}
