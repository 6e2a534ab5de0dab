/** What a skill for one candidate would be worth, with the reasons in plain words. @module */
import { stepsIn } from "../match/compare.ts";
import { meaningsIn } from "../request/synonyms.ts";
import { CHECKS } from "../request/opening.ts";
import { isFocused, type Profile } from "../match/profile.ts";
import type { Rankable } from "./rankable.ts";
import { type IsHabit, typical } from "./habits.ts";
import { isVague } from "../request/terms.ts";

export interface Worth {
  worth: number;
  /** It recurs, and has only the steps that any task has. */
  everyday: boolean;
  /** It is everyday work, and its runs share no particular request either. */
  routine: boolean;
  /** Why it stands where it does, in plain words. */
  reasons: string[];
}

/** To ask for these is to ask for the routine. */
const ROUTINE_WORDS = meaningsIn("lint linter format fmt build ci error bug pass green suite");
/** What is left of the worth of something that is already written down. */
const WRITTEN_SHARE = 0.6;

export function worthOf({ members, project, written }: Rankable, isHabit: IsHabit): Worth {
  const total = Math.max(members.length, 1);
  const count = (holds: (profile: Profile) => boolean) =>
    members.filter(({ profile }) => holds(profile)).length;
  const repeated = total > 1;
  const days = new Set(members.map(({ at, session }) => at.slice(0, 10) || session)).size;
  const aims = repeated ? typical(members, (profile) => [profile.aim]) : [];
  const request = repeated ? typical(members, (profile) => profile.gist) : [];
  const particular = request.some((term) => !isVague(term) && !ROUTINE_WORDS.has(term));
  // A request that was put again and again is asked for, even where no step bears its name.
  const isRequest = (profile: Profile) =>
    particular && profile.aim !== CHECKS &&
    (profile.aim !== ""
      ? aims.includes(profile.aim)
      : profile.files === 0 || profile.product !== "");
  const isAsked = (profile: Profile) => profile.asked > 0 || isRequest(profile);
  const asked = count(isAsked);
  const focused = count((one) => isFocused(one) && (stepsIn(one).length > 0 || isRequest(one)));
  const own = count((one) => isAsked(one) || stepsIn(one).some((step) => !isHabit(project, step)));
  const recovered = count((profile) => profile.recoveries > 0);
  const corrected = count((profile) => profile.corrections > 0);
  const everyday = repeated && (own * 2 < total || aims.includes(CHECKS));
  const routine = everyday && (!particular || aims.includes(CHECKS));

  // A second day says more than a second run, and a tenth run less than either.
  const recurrence = 1 + Math.log2(total) / 2 + Math.log2(Math.max(days, 1)) * 1.5;
  const wanted = 1 + (asked * 1.5 + focused / 2 + own / 2) / total;
  const cost = 1 + (recovered + corrected) / total / 4;
  const worth = recurrence * wanted * cost * (written ? WRITTEN_SHARE : 1);
  const runs = (part: number) => repeated ? ` in ${part} of ${total} runs` : "";
  const reasons = [
    repeated && `done ${total} times on ${days} ${days === 1 ? "day" : "days"}`,
    everyday && `${routine ? "routine: " : ""}its steps come with any task`,
    asked > 0 && !routine && `asked for${runs(asked)}`,
    recovered > 0 && `a failure was fixed${runs(recovered)}`,
    corrected > 0 && `corrected${runs(corrected)}`,
    written && `already written down in ${written}`,
  ].filter((reason): reason is string => Boolean(reason));
  return { worth: Math.round(worth * 100) / 100, everyday, routine, reasons };
}
