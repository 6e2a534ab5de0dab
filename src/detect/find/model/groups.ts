/** The groups of turns that a model proposes, from its answer to procedures and rules. @module */
import type { FoundQuote, FoundRule } from "../../../memory/rules/found_rule.ts";
import { groupBy } from "../../../text/collections.ts";
import { oneLine } from "../../../text/shorten.ts";
import type { FoundProcedure, Judgement } from "../finding.ts";
import { skillOf } from "../judge.ts";
import type { Request } from "../request.ts";
import { sessionsIn } from "./digest.ts";
import type { Resemblance } from "./resemblance.ts";

/** A procedure or a rule that the ledger has, from turns that are not sent again. */
export interface Known {
  title: string;
  judgement?: Judgement;
  occurrences: string[][];
}

/** A procedure, or a rule with its wording as the title. */
export interface Group {
  title: string;
  worth: Judgement["worth"] | "rule";
  /** From 1 to 5: how sharply the model thinks the job is defined. */
  value: number;
  turns: Request[];
  /** Only a rule has any. */
  quotes: FoundQuote[];
  known?: Known;
}

/** What code refused of a model's answers. */
export interface Dropped {
  unknownIds: number;
  /** Groups whose turns have nothing in common. */
  unlikeGroups: number;
  /** Groups that were asked for in too few sessions. */
  rareGroups: number;
  /** Quotations that are not in their turns. */
  quotations: number;
  /** Titles that have no word of their requests. */
  titles: number;
}

export function nothingDropped(): Dropped {
  return { unknownIds: 0, unlikeGroups: 0, rareGroups: 0, quotations: 0, titles: 0 };
}

const TITLE_LENGTH = 80;
/**
 * The strength for each value. A clear job that the builtin finder sees has about 60. Most of what a
 * model rates 3 is a topic, so that is too weak to be offered.
 */
const STRENGTHS = [20, 30, 40, 65, 80];

export function asOneTitle(text: string): string {
  return oneLine(text, TITLE_LENGTH);
}

/** The items that a model named by their numbers, which start at 1. */
export function numbered<T>(items: readonly T[], ids: readonly number[], dropped: Dropped): T[] {
  const places = [...new Set(ids)].sort((a, b) => a - b);
  const found = places.flatMap((id) => id >= 1 && id <= items.length ? [items[id - 1]] : []);
  dropped.unknownIds += places.length - found.length;
  return found;
}

export function isRule({ worth }: Pick<Group, "worth">): boolean {
  return worth === "rule";
}

/** A rule is stated in passing, in unlike turns. Its quotations are checked instead. */
export function holdsTogether({ worth, turns, known }: Group, resemblance: Resemblance): boolean {
  return isRule({ worth }) ||
    resemblance.holdTogether([...turns.map(({ id }) => id), ...known?.occurrences.flat() ?? []]);
}

export function joined(groups: readonly Group[], as: Pick<Group, "title" | "worth">): Group {
  const weights = groups.map(({ turns }) => sessionsIn(turns));
  const value = groups.reduce((sum, group, at) => sum + group.value * weights[at], 0) /
    weights.reduce((sum, weight) => sum + weight);
  const turns = [...new Set(groups.flatMap((group) => group.turns))];
  const quotes = groups.flatMap((group) => group.quotes);
  const known = groups.find((group) => group.known)?.known;
  return { title: known?.title ?? as.title, worth: as.worth, value, turns, quotes, known };
}

/** Joins the groups that need no model to tell that they are one. */
export function withEqualsJoined(groups: readonly Group[]): Group[] {
  const keyOf = (one: Group): Known | string => one.known ?? isRule(one) + one.title.toLowerCase();
  return [...groupBy(groups, keyOf).values()]
    .map((same) => joined(same, same.toSorted((a, b) => b.turns.length - a.turns.length)[0]));
}

/** Turns that follow one another in a run are one occurrence. */
function occurrencesOf(turns: readonly Request[], all: readonly Request[]): Request[][] {
  const chosen = new Set(turns);
  const occurrences: Request[][] = [];
  all.forEach((turn, at) => {
    if (!chosen.has(turn)) return;
    if (!chosen.has(all[at - 1]) || all[at - 1].run !== turn.run) occurrences.push([]);
    occurrences.at(-1)!.push(turn);
  });
  return occurrences;
}

/** The model's judgement, corrected by what the records show. */
function judgementOf(
  { worth, value, turns }: Group,
  occurrences: readonly Request[][],
  all: readonly Request[],
): Judgement {
  const strength = STRENGTHS[Math.min(5, Math.max(1, Math.round(value))) - 1];
  const ownSkill = skillOf(occurrences.map(([first]) => first), all);
  if (worth === "skill" && ownSkill) return { worth: "written", strength, skill: ownSkill };
  const [[skill] = []] = [...groupBy(turns.filter((turn) => turn.skill), (turn) => turn.skill)]
    .sort((a, b) => b[1].length - a[1].length);
  return {
    worth: worth as Judgement["worth"],
    strength,
    skill: worth === "written" ? skill : undefined,
  };
}

/** Counts each group's sessions from the records. `all` is the project's turns in order. */
export function proceduresFrom(
  groups: readonly Group[],
  all: readonly Request[],
  fewestSessions: number,
  dropped: Dropped,
): FoundProcedure[] {
  const jobs = groups.filter((group) => !isRule(group));
  const kept = jobs.filter(({ known, turns }) => known || sessionsIn(turns) >= fewestSessions);
  dropped.rareGroups += jobs.length - kept.length;
  return kept.map((group) => {
    const { known, title } = group;
    const found = occurrencesOf(group.turns, all);
    const fresh = found.map((turns) => turns.map(({ id }) => id));
    const restated = new Set(fresh.map(([first]) => first));
    const occurrences = [...known?.occurrences.filter(([id]) => !restated.has(id)) ?? [], ...fresh];
    const { worth, strength, skill } = known?.judgement ?? judgementOf(group, found, all);
    return {
      title: asOneTitle(title),
      sources: occurrences.flat(),
      worth,
      strength,
      skill,
      occurrences,
    };
  });
}

export function rulesFrom(groups: readonly Group[]): FoundRule[] {
  return groups.filter(isRule).map(({ title, quotes }) => ({ wording: title, quotes }));
}
