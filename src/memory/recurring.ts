/** Finds the failures that come up in one session after another, and what cleared them. @module */
import { stepsOf } from "../session/run.ts";
import type { Turn } from "../session/types.ts";
import { oneLine } from "../text/shorten.ts";
import { type Failure, failuresOf, isNear, jobsOf } from "./failures.ts";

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

/** Those of at least two sessions, the most frequent first. */
export function recurringFailures(sessions: readonly (readonly Turn[])[]): RecurringFailure[] {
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
  }).filter(({ sessions }) => sessions > 1).sort((a, b) => b.sessions - a.sessions);
}
