/** What keeps two runs apart, however alike the rest of them is. Wording plays no part. @module */
import { commandsIn, common } from "./overlap.ts";
import { isFocused, type Profile } from "./profile.ts";
import { areOpposed } from "../action/directions.ts";
import { differBothWays, without } from "../../text/collections.ts";

/** These come with any work, so having one in place of another step means nothing. */
const INCIDENTAL = /^git (?:fetch|pull|push|checkout|switch|branch|stash|restore)$/;
/** Of these everyday commands, each does the opposite of a neighbour or rewrites its work. */
const TELLING_UPKEEP = /^git (?:stash (?:apply|drop|clear)|commit --amend)$/;

/**
 * Words of safety are compared as one value, so no third run can join two that differ in them. A
 * long task is judged by what it did for its opening request.
 */
export function keptApart(one: Profile, other: Profile): boolean {
  if (one.safety !== other.safety || areOpposed(one.directions, other.directions)) return true;
  // A long conversation is several jobs, which are found turn by turn.
  if ([one, other].some((run) => run.long || onlyHandsIn(run))) return true;
  if (!isFocused(one) || !isFocused(other)) {
    return differBothWays(commandsIn(one, "opening"), commandsIn(other, "opening"));
  }
  return differBothWays(commandsIn(one), commandsIn(other)) || replaces(one, other) ||
    replaces(other, one);
}

/** They go opposite ways, or tell one program to do different things. No group holds both. */
export function contradict(one: Profile, other: Profile): boolean {
  const own = (run: Profile, than: Profile): string[] =>
    isFocused(run)
      ? without(commandsIn({ ...run, ...run.direct }), than.changes).map(familyOf)
      : [];
  return one.safety !== other.safety || areOpposed(one.directions, other.directions) ||
    common(own(one, other), own(other, one)).length > 0;
}

/** To commit what is there is the end of other work. */
function onlyHandsIn(run: Profile): boolean {
  return run.changes.length + run.queries.length === 0 && run.loop.join() === "commit" &&
    run.upkeep.every((key) => key === "git push");
}

/** Whether one run took a grave step, or changed what the other only looked at or kept up. */
function replaces(one: Profile, other: Profile): boolean {
  const byCommands = one.files === 0 || commandsIn(one).length > 0;
  if (byCommands && without(one.upkeep, other.upkeep).some((key) => TELLING_UPKEEP.test(key))) {
    return true;
  }
  const unshared = without(commandsIn(one), other.changes);
  if (unshared.length === 0) return false;
  if (unshared.some((key) => key.includes(" --"))) return true;
  const own = unshared.map(familyOf);
  return [...without(other.queries, one.queries), ...without(other.upkeep, one.upkeep)]
    .some((key) => !INCIDENTAL.test(key) && own.includes(familyOf(key)));
}

/** The address of an HTTP call, and otherwise the command without its last subcommand. */
function familyOf(key: string): string {
  const words = key.split(" --")[0].split(" ");
  return /^[A-Z]+$/.test(words[0]) ? words[1] : words.slice(0, -1).join(" ") || words[0];
}
