/** Every recorded fact that is not a run. A decision is written once and never edited. @module */
import type { Hint } from "../../detect/engine.ts";
import type { Judgement } from "../../detect/find/finding.ts";

export type Status =
  | "candidate"
  | "promoted"
  | "dismissed"
  | "one-off"
  | "expired"
  | "merged"
  | "split";

/** The status that each kind of status decision leads to. */
export const STATUS_AFTER = {
  promote: "promoted",
  dismiss: "dismissed",
  reopen: "candidate",
  park: "one-off",
  expire: "expired",
} as const satisfies Record<string, Status>;
export type StatusKind = keyof typeof STATUS_AFTER;

/** Some of one run's calls. */
export interface Part {
  run: string;
  calls: string[];
}

export interface StatusFacts {
  kind: StatusKind;
  candidate: string;
  /** The status decisions that this one had seen. Two that never saw each other are concurrent. */
  after: string[];
  /** For park and expire: the runs seen. Any other run reopens the candidate. */
  runs?: string[];
  /** How many runs it had at the time. */
  occurrences?: number;
  /** For promote: a skill that the person had already written for it. */
  skill?: string;
}

/** Every list holds hashes, never the ids themselves. */
export interface ForgetFacts {
  kind: "forget";
  calls: string[];
  sessions: string[];
  /** Project keys. */
  projects: string[];
  /** The candidates that went altogether, and whose decisions go with them. */
  gone?: string[];
  /** The candidates that lost a run, and whose drafts may quote it. */
  drafts?: string[];
  /** The turns of the forgotten runs. A decision whose text was drawn from one goes too. */
  turns?: string[];
  /** For each forgotten candidate that pointed into runs, its turns, so that it is not found again. */
  procedures?: string[];
  /** For each forgotten rule, the pointers to its quotations, so that it is not found again. */
  rules?: string[];
  /** A purge raises it. */
  epoch?: number;
}

export const FINDERS = ["builtin", "ollama", "agent"] as const;
export type Finder = typeof FINDERS[number];

/** Adds occurrences to a candidate or takes them out. Turns are named by their ids. */
export interface OccurrenceFacts extends Partial<Judgement> {
  kind: "occurrences";
  candidate: string;
  /** Missing when a person chose. */
  finder?: Finder;
  /** Each is the turns of one occurrence, joined by spaces. */
  add?: string[];
  /** A turn of each occurrence that leaves. They leave before any is added. */
  remove?: string[];
  title?: string;
}

/** Adds quotations to a rule or takes them out. Each is a pointer into a turn's prompt. */
export interface RuleFacts {
  kind: "rule";
  /** The rule's id. */
  candidate: string;
  finder: Finder;
  add?: string[];
  /** They leave before any is added. */
  remove?: string[];
  /** The turn whose quotation states the rule best. */
  best?: string;
  /** How sure the builtin pass is that it is a rule. */
  strength?: number;
}

export type Facts =
  | OccurrenceFacts
  | RuleFacts
  /** A rule went into the instructions of a project or of the user, or came out of them. */
  | { kind: "adopt"; candidate: string; scope: "project" | "user"; removed?: boolean }
  /** A model has read these turns, joined by spaces. */
  | { kind: "pass"; finder: Finder; turns: string }
  | StatusFacts
  | { kind: "merge"; candidates: string[] }
  /** With `runs`, they move to `into[0]`. With `step`, two procedures, `into`, replace it. */
  | { kind: "split"; candidate: string; into: string[]; runs?: string[]; step?: number }
  /** A candidate that points into runs. Decisions that name the same candidate add up. */
  | { kind: "procedure"; candidate: string; title: string; parts: Part[] }
  | { kind: "rename"; candidate: string; title?: string; description?: string }
  | { kind: "hint"; candidate: string; hint: Hint }
  /** A note, and front matter fields of the person's own. */
  | { kind: "annotate"; candidate: string; fields: Record<string, unknown> }
  /** Joins projects, each given by one key as `kind:hash`. */
  | { kind: "alias"; projects: string[]; name?: string }
  /** `runs` are versions of runs, by blob id. `commit` is the `git revert` that it records. */
  | { kind: "undo"; decisions: string[]; runs: string[]; commit?: string }
  | ForgetFacts;

/** A kind that deriving does not read. It is kept as it is. */
export interface OtherFacts {
  kind: string;
  candidate?: string;
  [field: string]: unknown;
}

export interface Stamp {
  id: string;
  /** One more than the highest clock in the ledger at the time. Decisions go by clock, then id. */
  clock: number;
  /** Wall time, for people only. */
  at: string;
  by: "person" | "auto";
  who: string;
  machine: string;
  note: string;
  /** The turns that its text was drawn from. It is deleted when one of them is forgotten. */
  sources?: string[];
}

export type Decision = Stamp & (Facts | OtherFacts);
export type DecisionOf<Kind extends Facts["kind"]> = Stamp & Facts & { kind: Kind };

/** A decision before the ledger stamps it. */
export type Intent = (Facts | OtherFacts) & Pick<Stamp, "by" | "sources"> & { note?: string };

export function ofKind<Kind extends Facts["kind"]>(
  decisions: readonly Decision[],
  ...kinds: Kind[]
): DecisionOf<Kind>[] {
  return decisions.filter((each): each is DecisionOf<Kind> => kinds.includes(each.kind as Kind));
}

export function statusDecisions(decisions: readonly Decision[]): (Stamp & StatusFacts)[] {
  return ofKind(decisions, ...Object.keys(STATUS_AFTER) as StatusKind[]);
}

export function inOrder(a: Stamp, b: Stamp): number {
  return a.clock - b.clock || (a.id < b.id ? -1 : a.id > b.id ? 1 : 0);
}
