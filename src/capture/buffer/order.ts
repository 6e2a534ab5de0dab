/**
 * Puts events back in the order in which they happened. The hooks of tool calls run in the
 * background, and may finish in any order. A payload has no time or number, and a hook can read the
 * clock only once it is running, but the system numbers processes as they are started.
 *
 * @module
 */
import type { BufferedEvent } from "./append.ts";

/** An agent ends a hook that takes longer. */
const MOST_DELAY_MS = 10_000;
/** Process ids start again from the bottom at 32,768 or more. */
const MOST_PIDS_APART = 10_000;

export function isEarlierProcess(pid: number, other: number): boolean {
  const lead = other - pid;
  const hasWrapped = lead < -MOST_PIDS_APART && other < MOST_PIDS_APART;
  return (lead > 0 && lead < MOST_PIDS_APART) || hasWrapped;
}

function startedBefore(step: BufferedEvent, other: BufferedEvent): boolean {
  if (!(Math.abs(Date.parse(step.at) - Date.parse(other.at)) <= MOST_DELAY_MS)) return false;
  return isEarlierProcess(step.pid!, other.pid!);
}

/** Takes them in the order in which they were written. Only steps are moved, and only back. */
export function inOrderOfStart(events: readonly BufferedEvent[]): BufferedEvent[] {
  const ordered: BufferedEvent[] = [];
  for (const event of events) {
    let place = ordered.length;
    while (event.event === "step" && place > 0 && startedBefore(event, ordered[place - 1])) place--;
    ordered.splice(place, 0, event);
  }
  return ordered;
}
