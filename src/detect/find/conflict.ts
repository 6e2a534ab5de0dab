/** Keeps turns apart that differ in safety or direction, however alike their wording is. @module */
import { groupBy } from "../../text/collections.ts";
import { isCodeEdit, isCommand } from "../action/action.ts";
import { areOpposed, directionsOf } from "../action/directions.ts";
import type { Action } from "../action/types.ts";

/** The commands that changed something in a turn. */
export interface Effects {
  /** Each with its flags of safety. */
  commands: [verb: string, modifiers: string][];
  directions: string[];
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
  const commands = new Map(done.map(({ verb, modifiers }) => [verb, modifiers.join(" ")]));
  const calls = new Set(actions.map(({ step }) => step)).size;
  return {
    commands: [...commands].slice(0, MOST_COMMANDS),
    directions: directionsOf(done),
    isShort: calls <= MOST_CALLS_WHEN_SHORT && !actions.some(isCodeEdit),
  };
}

function modifiersOf({ commands }: Effects, verb: string): string | undefined {
  return commands.find((command) => command[0] === verb)?.[1];
}

/** Two short turns conflict when a command differs, or when each ran one that the other did not. */
export function areInConflict(one: Effects, other: Effects): boolean {
  if (!one.isShort || !other.isShort) return false;
  const hasOwn = ({ commands }: Effects, than: Effects): boolean =>
    commands.some(([verb, modifiers]) => modifiersOf(than, verb) !== modifiers);
  return (hasOwn(one, other) && hasOwn(other, one)) || areOpposed(one.directions, other.directions);
}

/**
 * Parts a group by the flags and the directions of the commands that it is about. A command that
 * only some longer turns ran on the way parts nothing.
 */
export function bySafety<T>(group: readonly T[], effectsOf: (item: T) => Effects): T[][] {
  const isCentral = ({ length }: readonly unknown[]): boolean =>
    length >= group.length * CENTRAL_SHARE;
  const all = group.map(effectsOf);
  const central = [...groupBy(all.flatMap(({ commands }) => commands), ([verb]) => verb)]
    .filter(([, uses]) => isCentral(uses)).map(([verb]) => verb);
  const parts: T[][] = [];
  const differ = (one: Effects, other: Effects): boolean =>
    central.some((verb) => {
      const [ours, theirs] = [modifiersOf(one, verb), modifiersOf(other, verb)];
      return ours !== undefined && theirs !== undefined && ours !== theirs;
    }) || (central.length > 0 && areOpposed(one.directions, other.directions));
  for (const item of group) {
    const fit = parts.find((part) =>
      !part.some((each) => differ(effectsOf(each), effectsOf(item)))
    );
    if (fit) fit.push(item);
    else parts.push([item]);
  }
  return parts;
}
