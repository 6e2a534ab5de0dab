/** What a skill for one candidate would be worth, with the reasons in plain words. @module */
import { stepsIn } from "../match/compare.ts";
import { meaningsIn } from "../request/synonyms.ts";
import { CHECKS } from "../request/opening.ts";
import { isFocused, type Profile } from "../match/profile.ts";
import { profilesOf, type Rankable } from "./rankable.ts";
import { type IsHabit, typical } from "./habits.ts";
import { isVague } from "../request/terms.ts";

/** The strength of runs that matched at best, since no finder has held their wording to the rest. */
const MATCHED_STRENGTH = 0.5;
const LEAST_STRENGTH = 0.1;
/** What twice the sessions add to the recurrence, and twice the days. */
const PER_SESSIONS = 0.5;
const PER_DAYS = 0.75;

export interface Worth {
  worth: number;
  /** It recurs, and has only the steps that any task has. */
  everyday: boolean;
  /** It is everyday work, and its runs share no particular request either. */
  routine: boolean;
  /** Why it is not offered as a skill, where it is not. */
  aside?: string;
  /** Why it stands where it does, in plain words. */
  reasons: string[];
}

interface Evidence extends Pick<Worth, "everyday" | "routine"> {
  /** From 0 to 1: how clearly the occurrences are one job that was wanted. */
  strength: number;
  asked: number;
}

/** To ask for these is to ask for the routine. */
const ROUTINE_WORDS = meaningsIn("lint linter format fmt build ci error bug pass green suite");

/** For runs that matched, and for mined steps. */
function evidenceOfRuns({ members, project }: Rankable, isHabit: IsHabit): Evidence {
  const profiles = profilesOf(members);
  const count = (holds: (profile: Profile) => boolean): number => profiles.filter(holds).length;
  const repeated = profiles.length > 1;
  const aims = repeated ? typical(members, (profile) => [profile.aim]) : [];
  const request = repeated ? typical(members, (profile) => profile.gist) : [];
  const particular = request.some((term) => !isVague(term) && !ROUTINE_WORDS.has(term));
  // A request that was put again and again is asked for, even where no step bears its name.
  const isRequest = (profile: Profile): boolean =>
    particular && profile.aim !== CHECKS &&
    (profile.aim !== ""
      ? aims.includes(profile.aim)
      : profile.files === 0 || profile.product !== "");
  const isAsked = (profile: Profile): boolean => profile.asked > 0 || isRequest(profile);
  const asked = count(isAsked);
  const focused = count((one) => isFocused(one) && (stepsIn(one).length > 0 || isRequest(one)));
  const own = count((one) => isAsked(one) || stepsIn(one).some((step) => !isHabit(project, step)));
  const everyday = repeated && (own * 2 < profiles.length || aims.includes(CHECKS));
  const routine = everyday && (!particular || aims.includes(CHECKS));
  const strength = (asked * 3 + focused + own) / 5 / Math.max(profiles.length, 1) *
    MATCHED_STRENGTH;
  return { everyday, routine, strength, asked };
}

function evidenceOf(item: Rankable, isHabit: IsHabit): Evidence {
  const { judgement, members, isByModel } = item;
  const ofRuns = evidenceOfRuns(item, isHabit);
  if (!judgement) return ofRuns;
  const isOnlyRuns = !isByModel && members.every(({ profile }) => profile);
  const routine = judgement.worth === "routine" || (isOnlyRuns && ofRuns.routine);
  return { routine, everyday: routine, strength: judgement.strength / 100, asked: members.length };
}

function asideOf({ judgement, written, doubt }: Rankable, routine: boolean): string | undefined {
  if (judgement?.worth === "program") return "a program wrote the prompts";
  if (written) return `already written down in ${written}`;
  return routine ? "routine: its steps come with any task" : doubt;
}

export function worthOf(item: Rankable, isHabit: IsHabit): Worth {
  const { members } = item;
  const { strength, asked, everyday, routine } = evidenceOf(item, isHabit);
  const total = Math.max(members.length, 1);
  const sessions = new Set(members.map(({ session }) => session)).size;
  const days = new Set(members.map(({ at, session }) => at.slice(0, 10) || session)).size;
  const profiles = profilesOf(members);
  const recovered = profiles.filter(({ recoveries }) => recoveries > 0).length;
  const corrected = profiles.filter(({ corrections }) => corrections > 0).length;

  // A second day says more than a second session, and a tenth session less than either.
  const recurrence = 1 + PER_SESSIONS * Math.log2(Math.max(sessions, 1)) +
    PER_DAYS * Math.log2(Math.max(days, 1));
  const worth = recurrence * (LEAST_STRENGTH + strength) *
    (1 + (recovered + corrected) / total / 4);
  const aside = total > 1 || item.written ? asideOf(item, routine) : undefined;
  const share = (part: number): string => total > 1 ? ` in ${part} of ${total} runs` : "";
  const how = item.isByModel ? ", in words that a model took for one job" : " in like words";
  const reasons = [
    total > 1 && `done ${total} times on ${days} ${days === 1 ? "day" : "days"}`,
    everyday && !routine && "its steps come with any task",
    asked > 0 && !aside && `asked for${item.judgement ? how : share(asked)}`,
    recovered > 0 && `a failure was fixed${share(recovered)}`,
    corrected > 0 && `corrected${share(corrected)}`,
    aside,
  ].filter((reason): reason is string => Boolean(reason));
  return { worth: Math.round(worth * 100) / 100, everyday, routine, aside, reasons };
}
