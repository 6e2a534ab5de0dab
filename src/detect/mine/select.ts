/**
 * Picks one mined pattern for each procedure. The best supported goes first and takes its events. A
 * pattern that mixed it with another procedure then grows again without them, into that other one.
 *
 * @module
 */
import { grow } from "./search.ts";
import { definingSteps, isLoose, isProcedure, weightOf } from "./judge.ts";
import { differs, extendsOne, isFragment, isSharedBy } from "./compare_patterns.ts";
import { eventsOf, FEWEST_STEPS, type Pattern, type Search, withSteps } from "./pattern.ts";
import { splitInterleaved } from "./interleaved.ts";
import { widened } from "./partial_matches.ts";

const MOST_PATTERNS = 600;
/** How often one pattern may grow again, and the whole choice be made again. */
const MOST_TRIES = 3;

/** Leaves the events of what it picks in `search.held`. */
export function select(grown: readonly Pattern[], search: Search): Pattern[] {
  const plausible = grown.filter((one) => isProcedure(one, search)).flatMap(splitInterleaved).sort(
    byMerit,
  )
    .slice(0, MOST_PATTERNS);
  const open = new Set(plausible.filter((one) => !isSharedBy(plausible, one)));
  for (let tries = 1;; tries++) {
    search.held.clear();
    const origins = choose([...open], search);
    const chosen = [...origins.keys()];
    const fragments = chosen.filter((one) => isFragment(one, chosen));
    // A fragment that took events may have kept a second procedure that holds it from being seen.
    const takers = fragments.filter(({ steps }) => steps.length >= FEWEST_STEPS);
    takers.forEach((one) => open.delete(origins.get(one)!));
    if (takers.length > 0 && tries < MOST_TRIES) continue;
    const procedures = chosen.filter((one) => !fragments.includes(one));
    procedures.forEach((one) => hold(one, search));
    return procedures;
  }
}

/** Gives each chosen pattern, the best first, with the one that it was widened from. */
function choose(waiting: Pattern[], search: Search): Map<Pattern, Pattern> {
  const origins = new Map<Pattern, Pattern>();
  const tries = new Map<Pattern, number>();
  for (let pattern = waiting.shift(); pattern; pattern = waiting.shift()) {
    const chosen = [...origins.keys()];
    const free = withoutHeld(pattern, search);
    const tried = tries.get(pattern) ?? 0;
    if (free.steps.length === pattern.steps.length || extendsOne(pattern, free, chosen)) {
      if (!differs(pattern, chosen, search)) continue;
      const whole = widened(pattern, search);
      origins.set(whole, pattern);
      if (whole.steps.length >= FEWEST_STEPS) hold(whole, search);
    } else if (definingSteps(free).length > 0 && tried < MOST_TRIES) {
      const again = grow(free, search);
      tries.set(again, tried + 1);
      if (isProcedure(again, search)) waiting.push(again);
      waiting.sort(byMerit);
    }
  }
  return origins;
}

function byMerit(a: Pattern, b: Pattern): number {
  return merit(b) - merit(a);
}

/** Runs count for more than steps, or two procedures joined together would beat each one alone. */
function merit({ steps, occurrences }: Pattern): number {
  return (occurrences.length - 1) ** 2 * Math.sqrt(weightOf(steps) + steps.length / 4);
}

function hold(pattern: Pattern, { held }: Search): void {
  const firm = withSteps(pattern, (place) => !isLoose(pattern, place));
  for (const event of firm.occurrences.flatMap(eventsOf)) held.add(event);
}

function withoutHeld(pattern: Pattern, { held }: Search): Pattern {
  return withSteps(pattern, (place) => {
    const events = eventsOf(pattern.occurrences.map((one) => one[place]));
    return events.filter((event) => held.has(event)).length <= events.length / 2;
  });
}
