/** Keeps turns apart that differ in safety or direction, however alike their wording is. @module */
import { groupBy, numbered } from "../../text/collections.ts";
import { isCodeEdit, isCommand } from "../action/action.ts";
import { areOpposed, directionsOf } from "../action/directions.ts";
import type { Action } from "../action/types.ts";

interface Command {
  verb: string;
  /** Its flags of safety. */
  modifiers: string;
  directions: string[];
}

/** The commands that changed something in a turn. */
export interface Effects {
  commands: Command[];
  /** The commands are all of the turn's work, and few. */
  isShort: boolean;
}

const MOST_COMMANDS = 20;
const MOST_CALLS_WHEN_SHORT = 6;
/** A command is what a group is about when this share of its turns ran it. */
const CENTRAL_SHARE = 0.75;

export function effectsOf(actions: readonly Action[]): Effects {
  const done = actions.filter((action) =>
    isCommand(action) && action.step.outcome !== "failed" &&
    (action.purpose === "change" || action.verb === "git push")
  );
  // The last form of a command is the one that counted, as after a rehearsal.
  const commands = [...groupBy(done, ({ verb }) => verb)].slice(0, MOST_COMMANDS).map((
    [verb, uses],
  ) => ({ verb, modifiers: uses.at(-1)!.modifiers.join(" "), directions: directionsOf(uses) }));
  const calls = new Set(actions.map(({ step }) => step)).size;
  return { commands, isShort: calls <= MOST_CALLS_WHEN_SHORT && !actions.some(isCodeEdit) };
}

function differIn(verb: string, one: Effects, other: Effects): boolean {
  const [ours, theirs] = [one, other].map(({ commands }) =>
    commands.find((each) => each.verb === verb)
  );
  if (!ours || !theirs) return false;
  return ours.modifiers !== theirs.modifiers || areOpposed(ours.directions, theirs.directions);
}

/** Two short turns conflict when a command differs, or when each ran one that the other did not. */
export function areInConflict(one: Effects, other: Effects): boolean {
  if (!one.isShort || !other.isShort) return false;
  const hasOwn = ({ commands }: Effects, than: Effects): boolean =>
    commands.some(({ verb }) => !than.commands.some((each) => each.verb === verb));
  return (hasOwn(one, other) && hasOwn(other, one)) ||
    one.commands.some(({ verb }) => differIn(verb, one, other));
}

/** Asks `holds` of two places in a list, but only once for each two kinds of effects. */
function byKinds(
  all: readonly Effects[],
  holds: (one: Effects, other: Effects) => boolean,
): (a: number, b: number) => boolean {
  const kinds = numbered(all.map((effects) => JSON.stringify(effects)));
  const count = new Set(kinds).size;
  const answers = new Int8Array(count * count);
  return (a, b) => (answers[kinds[a] * count + kinds[b]] ||= holds(all[a], all[b]) ? 1 : -1) > 0;
}

export function conflictsAmong(all: readonly Effects[]): (a: number, b: number) => boolean {
  return byKinds(all, areInConflict);
}

/**
 * Parts a group by the flags and the directions of the commands that it is about. A command that only some longer turns ran on the way parts nothing.
 */
export function bySafety<T>(group: readonly T[], effectsOf: (item: T) => Effects): T[][] {
  const central = [
    ...groupBy(group.flatMap((item) => effectsOf(item).commands), ({ verb }) => verb),
  ]
    .filter(([, uses]) => uses.length >= group.length * CENTRAL_SHARE).map(([verb]) => verb);
  const differ = byKinds(
    group.map(effectsOf),
    (one, other) => central.some((verb) => differIn(verb, one, other)),
  );
  const parts: number[][] = [];
  for (const place of group.keys()) {
    const fit = parts.find((part) => !part.some((each) => differ(each, place)));
    if (fit) fit.push(place);
    else parts.push([place]);
  }
  return parts.map((part) => part.map((place) => group[place]));
}
