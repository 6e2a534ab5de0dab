/** Whether two runs, each taken as a whole, are one procedure. @module */
import { keptApart } from "./guards.ts";
import {
  ALL_WORDS,
  FEWEST_WORDS,
  LIKE_STEPS,
  PRODUCT_WORDS,
  RELATED_WORDS,
  SAME_STEPS,
  SAME_WORDS,
} from "./limits.ts";
import {
  codes,
  commandsIn,
  common,
  isFileKey,
  onlyRoutine,
  outlineOf,
  type Overlap,
  stepOverlap,
  stepsIn,
  wordOverlap,
  wordsIn,
} from "./overlap.ts";
import { isFocused, type Profile, readingsOf } from "./profile.ts";
import { intentOf, isVague } from "../request/terms.ts";
import { delivers, ships } from "../../session/delivery.ts";
import { differBothWays } from "../../text/collections.ts";

export { isFocused, stepsIn };

export interface Likeness {
  score: number;
  why: string;
}

interface Pair {
  one: Profile;
  other: Profile;
  both(holds: (run: Profile) => boolean): boolean;
  steps: Overlap;
  /** The words of the opening requests, and of all prompts. */
  request: Overlap;
  whole: Overlap;
}

/** Each gives its evidence in plain words, where it holds. */
const RULES: readonly ((pair: Pair) => string | false)[] = [
  sameSteps,
  sameCall,
  likeSteps,
  sameProduct,
  sameRequest,
];

/** Symmetric. `null` for different procedures, and when unsure. */
export function compare(one: Profile, other: Profile): Likeness | null {
  if (!one.direct && !other.direct) return compareAsRead(one, other);
  const found = readingsOf(one)
    .flatMap((first) => readingsOf(other).flatMap((second) => compareAsRead(first, second) ?? []));
  return found.sort((a, b) => b.score - a.score || (a.why < b.why ? -1 : 1))[0] ?? null;
}

/** Less than a match: nothing keeps them apart, and they share some words or half of their steps. */
export function resemble(one: Profile, other: Profile): boolean {
  const pair = pairOf(one, other);
  const isRelated = wordShare(pair) >= RELATED_WORDS || pair.steps.share >= LIKE_STEPS;
  return (isRelated && !keptApart(one, other)) || compare(one, other) !== null;
}

function pairOf(one: Profile, other: Profile): Pair {
  return {
    one,
    other,
    both: (holds) => holds(one) && holds(other),
    steps: stepOverlap(one, other),
    request: wordOverlap(one.request, other.request),
    whole: wordOverlap(wordsIn(one), wordsIn(other)),
  };
}

function compareAsRead(one: Profile, other: Profile): Likeness | null {
  if (keptApart(one, other)) return null;
  const pair = pairOf(one, other);
  if (!pair.both((run) => run.kind === "run" || run.gist.length > 0)) return null;
  for (const rule of RULES) {
    const why = rule(pair);
    if (why) return { score: (pair.steps.share + wordShare(pair)) / 2, why };
  }
  return null;
}

function sameSteps({ one, other, both, steps }: Pair): string | false {
  const upkeep = onlyRoutine(one);
  if (upkeep && upkeep === onlyRoutine(other)) return `the same steps (${upkeep})`;
  // Much unrelated work touches the same pair of files, so files alone need the words too.
  const commands = common(commandsIn(one), other.changes);
  const telling = steps.shared.length > 1 ||
    both((run) => run.kind === "run" && run.files === 0 && !run.settings.length) ||
    (commands.some((verb) => ships({ verb, changes: true })) && both((run) => run.files <= 1));
  const most = wordOverlap(commandsIn(one), commandsIn(other)).share >= LIKE_STEPS;
  return both(isFocused) && steps.share >= SAME_STEPS && most && telling &&
    `the same steps (${listed(steps)})`;
}

function sameCall({ one, other, both, steps }: Pair): string | false {
  const { shared, share } = wordOverlap(one.settings, other.settings);
  return both((run) => isFocused(run) && run.files === 0) && steps.share >= LIKE_STEPS &&
    (share === 1 || (shared.length > 1 && share >= SAME_WORDS)) &&
    `the same call with the same arguments (${listed(steps)})`;
}

function likeSteps(pair: Pair): string | false {
  const { both, steps, request } = pair;
  if (steps.share < LIKE_STEPS || !agreeAsWholes(pair)) return false;
  const least = steps.shared.every(isFileKey) ? PRODUCT_WORDS : RELATED_WORDS;
  const related = both(isFocused) ? wordShare(pair) >= least : request.share >= SAME_WORDS;
  // Any piece of coding may end in a pull request, or touch one setting.
  const needed = both(codes) && steps.shared.length === 1 ? 2 : 1;
  const telling = pair.whole.shared.filter((term) => !isVague(term)).length >= needed;
  return related && telling && `a similar request, and shared steps (${listed(steps)})`;
}

function sameProduct(pair: Pair): string | false {
  const { one, other, whole } = pair;
  return one.product !== "" && one.product === other.product && agreeAsWholes(pair) &&
    whole.shared.filter((term) => !isVague(term) && term !== one.product).length >= FEWEST_WORDS &&
    whole.share >= PRODUCT_WORDS && `a similar request, and both made a ${one.product} file`;
}

function sameRequest(pair: Pair): string | false {
  const { one, other, both, request, whole } = pair;
  const enough = ({ shared, share }: Overlap) =>
    share >= SAME_WORDS && shared.length >= (share < ALL_WORDS ? FEWEST_WORDS + 1 : FEWEST_WORDS);
  const alike = (enough(whole) && outlineOf(one) === outlineOf(other)) ||
    (enough(request) && whole.share >= RELATED_WORDS && codes(one) === codes(other));
  if (!alike || !both((run) => run.gist.length > 0) || !agreeAsWholes(pair)) return false;
  const [first, second] = [commandsIn(one), commandsIn(other)];
  const shared = common(first, second).length;
  const roles = (run: Profile) => run.changes.filter(isFileKey).map((key) => key.split(" ")[1]);
  const sameFiles = both((run) => roles(run).length === 0) ||
    common(roles(one), roles(other)).length > 0;
  // While it codes, an agent may run a command that the request did not call for.
  const stray = both(codes) && whole.share >= ALL_WORDS &&
    ![...first, ...second].some((verb) => delivers({ verb, changes: true }));
  return first.length + second.length - 2 * shared <= shared + Number(stray) && sameFiles &&
    "nearly the same request, and the same kind of work";
}

/** Like words cannot join runs that ask for other kinds of change, or that ran other commands. */
function agreeAsWholes({ one, other }: Pair): boolean {
  const [first, second] = [intentOf(one.gist), intentOf(other.gist)];
  const commands = [commandsIn(one), commandsIn(other)] as const;
  const byCommands = common(...commands).length > 0;
  return !differBothWays(...commands) && (byCommands || !first || !second || first === second);
}

function wordShare({ request, whole }: Pair): number {
  return Math.max(request.share, whole.share);
}

function listed(steps: Overlap): string {
  return steps.shared.slice(0, 4).join(", ");
}
