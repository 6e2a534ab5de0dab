/** Finds the rules, corrections and failures that come up in one session after another. @module */
import { stemsOf } from "../text/words.ts";
import { stepsOf } from "../session/run.ts";
import { oneLine } from "../text/shorten.ts";
import type { Turn } from "../session/types.ts";
import { wordsOf } from "../text/exact.ts";
import { memoryOf } from "./extract.ts";
import { type Failure, failuresOf, isNear, jobsOf } from "./failures.ts";
import type { Item } from "./types.ts";
import { forbidsFirst } from "./statement/withdrawal.ts";
import { likeness, sharedWords } from "../text/likeness.ts";

export interface Recurring {
  text: string;
  sessions: number;
}

export interface RecurringFailure extends Recurring {
  /** A call that gave the error. */
  command: string;
  /** What made it pass, in whichever session; `null` when nothing was seen to. */
  worked: string | null;
}

export interface Recurrences {
  rules: Recurring[];
  corrections: Recurring[];
  failures: RecurringFailure[];
}

/** Begins a remedy that is no command. */
export const EDITING = "editing ";
const PLACE = /^(?:\[[\w:. -]{1,40}\] )?(?:\S{1,200}?:\d{1,6}(?::\d{1,4})?: )?/;
const LONGEST_COMMAND = 160;
/** The least likeness of two wordings of one rule. */
const ALIKE = 0.75;

interface Group {
  text: string;
  stems: string[];
  forbids: boolean;
  isRule: boolean;
  sessions: Set<number>;
}

function isAlike(group: Group, stems: string[], forbids: boolean): boolean {
  return group.forbids === forbids && sharedWords(stems, group.stems).length > 1 &&
    likeness(stems, group.stems) >= ALIKE;
}

function groupsOf(said: { item: Item; session: number; isRule: boolean }[]): Group[] {
  const byWords = new Map<string, Group>();
  const byStem = new Map<string, Group[]>();
  for (const { item: { text }, session, isRule } of said) {
    const words = wordsOf(text);
    const stems = stemsOf(words.replace(/\b(?:always|never|remember)\b/g, ""));
    if (stems.length === 0) continue;
    const forbids = forbidsFirst(words);
    let group = byWords.get(words) ??
      stems.flatMap((stem) => byStem.get(stem) ?? []).find((each) => isAlike(each, stems, forbids));
    if (!group) {
      group = { text, stems, forbids, isRule, sessions: new Set() };
      for (const stem of stems) byStem.set(stem, [...byStem.get(stem) ?? [], group]);
    }
    if (isRule && !group.isRule) Object.assign(group, { text, isRule });
    group.sessions.add(session);
    byWords.set(words, group);
  }
  return [...new Set(byWords.values())];
}

/** An error without what differs between two sightings of it: places, counts and ids. */
function signatureOf({ error, step }: Failure): string {
  if (step.kind === "read") return error;
  const message = error.replace(PLACE, "");
  const linter = message !== error && / \(([a-z][\w/-]{2,40})\)$/.exec(message)?.[1];
  if (linter) return `linter ${linter}`;
  return message.replace(/\S{0,200}\/\S{1,200}/g, "/")
    .replace(/(?<!HTTP )\b(?:[\da-f]{7,40}|\d[\d.]{0,20}\w{0,2})\b/g, "0");
}

function remedyOf({ step, worked, edited, prepared, misuse }: Failure): string | null {
  if (!worked) return null;
  const changed = worked.text !== step.text && (misuse || worked.outcome === "ok");
  if (changed && (misuse || edited.length === 0)) return oneLine(worked.text, LONGEST_COMMAND);
  if (edited.length > 0) return `${EDITING}${edited.slice(0, 3).join(", ")}`;
  return prepared.length > 0 ? oneLine(prepared.slice(-2).join(" && "), LONGEST_COMMAND) : null;
}

/** For a call made the wrong way: the right way, from a session that never got it wrong. */
function rightWay(
  { step, misuse }: Failure,
  sessions: readonly (readonly Turn[])[],
): string | null {
  if (!misuse) return null;
  const jobs = jobsOf(step).join();
  const right = stepsOf({ turns: sessions.flat() }).findLast((other) =>
    other.outcome === "ok" && other.kind === step.kind && other.text !== step.text &&
    isNear(step, other) && jobsOf(other).join() === jobs
  );
  return right ? oneLine(right.text, LONGEST_COMMAND) : null;
}

function recurringFailures(sessions: readonly (readonly Turn[])[]): RecurringFailure[] {
  const groups = new Map<string, { failure: Failure; session: number }[]>();
  sessions.forEach((turns, session) => {
    for (const failure of failuresOf(turns)) {
      const signature = signatureOf(failure);
      groups.set(signature, [...groups.get(signature) ?? [], { failure, session }]);
    }
  });
  return [...groups.values()].filter((group) => group.length > 1).map((group) => {
    const remedies = group.map(({ failure }) => remedyOf(failure));
    const counts = new Map<string | null, number>();
    for (const remedy of remedies) counts.set(remedy, remedy ? (counts.get(remedy) ?? 0) + 1 : 0);
    const [[worked]] = [...counts].sort((a, b) => b[1] - a[1]);
    const { failure } = group[remedies.indexOf(worked)];
    return {
      text: failure.error.replace(PLACE, ""),
      sessions: new Set(group.map(({ session }) => session)).size,
      command: oneLine(failure.step.text, LONGEST_COMMAND),
      worked: worked ?? rightWay(failure, sessions),
    };
  });
}

/** What came up in at least two of the sessions, the most frequent first. */
export function recurrencesIn(sessions: readonly (readonly Turn[])[]): Recurrences {
  const groups = groupsOf(sessions.flatMap((turns, session) => {
    const { constraints, corrections, rejected } = memoryOf(turns);
    const spoken = rejected.filter(({ text, turn }) => turns[turn].prompt.includes(text));
    return [
      ...constraints.map((item) => ({ item, session, isRule: true })),
      ...[...corrections, ...spoken].map((item) => ({ item, session, isRule: false })),
    ];
  }));
  const often = <T extends Recurring>(all: T[]): T[] =>
    all.filter(({ sessions }) => sessions > 1).sort((a, b) => b.sessions - a.sessions);
  const said = (wanted: boolean): Recurring[] =>
    often(
      groups.filter(({ isRule }) => isRule === wanted)
        .map(({ text, sessions }) => ({ text, sessions: sessions.size })),
    );
  return {
    rules: said(true),
    corrections: said(false),
    failures: often(recurringFailures(sessions)),
  };
}
