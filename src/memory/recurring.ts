/** Finds the failures that come up in one session after another, and what cleared them. @module */
import { stepsOf } from "../session/run.ts";
import type { Step, Turn } from "../session/types.ts";
import { groupBy } from "../text/collections.ts";
import { oneLine } from "../text/shorten.ts";
import {
  type Failure,
  failuresOf,
  isAboutTheWork,
  isNear,
  jobsOf,
  saysMisuse,
  workIn,
} from "./failures.ts";
import { wrongCommandIn } from "./wrong_commands.ts";

export interface RecurringFailure {
  text: string;
  sessions: number;
  /** A call that gave the error. */
  command: string;
  /** What made it pass, in whichever session; `null` when nothing was seen to. */
  worked: string | null;
}

/** Begins a remedy that is no command. */
export const EDITING = "editing ";
const PLACE = /^(?:\[[\w:. -]{1,40}\] )?(?:\S{1,200}?:\d{1,6}(?::\d{1,4})?: )?/;
const LONGEST_COMMAND = 160;

/** The lint rule that a complaint about a line names, which is worth knowing before the next one. */
function linterOf(error: string): string | undefined {
  const isPlaced = error.replace(PLACE, "") !== error;
  return isPlaced ? / \(([a-z][\w/-]{2,40})\)$/.exec(error)?.[1] : undefined;
}

/** An error without what differs between two sightings of it: places, counts and ids. */
function signatureOf({ error }: Failure): string {
  const linter = linterOf(error);
  if (linter) return `linter ${linter}`;
  return error.replace(PLACE, "").replace(/\S{0,200}\/\S{1,200}/g, "/")
    .replace(/(?<!HTTP )\b(?:[\da-f]{7,40}|\d[\d.]{0,20}\w{0,2})\b/g, "0");
}

interface Remedy {
  text: string;
  /** The error itself shows why it worked, so one sighting is enough. */
  isExplained: boolean;
}

/** The commands that a line is there to run, without what only frames them. */
function commandOf(step: Step): string {
  const work = workIn(step).map(({ text }) => text).join(" && ");
  return oneLine(work || step.text, LONGEST_COMMAND);
}

function remedyOf(failure: Failure): Remedy | null {
  const { step, error, worked, edited, prepared, misuse } = failure;
  const instead = wrongCommandIn(failure)?.worked;
  if (instead) return { text: oneLine(instead, LONGEST_COMMAND), isExplained: true };
  if (!worked) return null;
  // An edit elsewhere is ordinary work on a failing test, and is another edit each time.
  const named = edited.find((path) => error.includes(path.split("/").at(-1)!));
  if (named && (linterOf(error) || !isAboutTheWork(error))) {
    return { text: `${EDITING}${named}`, isExplained: true };
  }
  if (edited.length > 0 && !misuse) return null;
  if (commandOf(worked) !== commandOf(step)) return { text: commandOf(worked), isExplained: false };
  const before = prepared.at(-1);
  return before ? { text: oneLine(before, LONGEST_COMMAND), isExplained: misuse } : null;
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
  return right ? commandOf(right) : null;
}

interface Sighting {
  failure: Failure;
  session: number;
}

function sessionsIn(sightings: readonly Sighting[]): number {
  return new Set(sightings.map(({ session }) => session)).size;
}

/** The remedy of the most sessions, among those that the error explains or that worked twice. */
function bestRemedy(group: Sighting[]): { failure: Failure; text: string } | undefined {
  const remedies = group.flatMap((one) => {
    const remedy = remedyOf(one.failure);
    return remedy ? [{ ...one, ...remedy }] : [];
  });
  return [...groupBy(remedies, ({ text }) => text).values()]
    .filter((alike) => alike[0].isExplained || sessionsIn(alike) > 1)
    .sort((a, b) => sessionsIn(b) - sessionsIn(a))[0]?.[0];
}

/**
 * The failed commands of at least two sessions that teach something, the most frequent first: a
 * remedy is known, or the command cannot work here as it was given.
 */
export function recurringFailures(sessions: readonly (readonly Turn[])[]): RecurringFailure[] {
  const sightings = sessions.flatMap((turns, session) =>
    failuresOf(turns).filter(({ step }) => step.kind === "shell" && workIn(step).length > 0)
      .map((failure) => ({ failure, session }))
  );
  const groups = [...groupBy(sightings, ({ failure }) => signatureOf(failure)).values()];
  const rows = groups.filter((group) => sessionsIn(group) > 1).flatMap((group) => {
    const remedy = bestRemedy(group);
    const failure = remedy?.failure ??
      group.find(({ failure }) => saysMisuse(failure.error))?.failure;
    if (!failure) return [];
    const wrong = wrongCommandIn(failure)?.wrong.text;
    return [{
      text: failure.error.replace(PLACE, ""),
      sessions: sessionsIn(group),
      command: wrong ? oneLine(wrong, LONGEST_COMMAND) : commandOf(failure.step),
      worked: remedy?.text ?? rightWay(failure, sessions),
    }];
  }).sort((a, b) => b.sessions - a.sessions);
  // One mistake often has several errors.
  return [...groupBy(rows, ({ text, command, worked }) => `${command}\n${worked ?? text}`).values()]
    .map(([commonest]) => commonest);
}
