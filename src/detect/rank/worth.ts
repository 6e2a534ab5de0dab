/** What a skill for one candidate would be worth, with the reasons in plain words. @module */
import type { IsHabit } from "./habits.ts";
import type { Summary } from "./summary.ts";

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

/** For runs that matched, and for mined steps. */
function evidenceOfRuns({ signs, project }: Summary, isHabit: IsHabit): Evidence {
  const { profiled, asked, focused, unasked, isParticular, asksForChecks } = signs;
  const own = unasked.filter(([steps]) => steps.some((step) => !isHabit(project, step)))
    .reduce((sum, [, count]) => sum + count, asked);
  const everyday = profiled > 1 && (own * 2 < profiled || asksForChecks);
  const routine = everyday && (!isParticular || asksForChecks);
  const strength = (asked * 3 + focused + own) / 5 / Math.max(profiled, 1) * MATCHED_STRENGTH;
  return { everyday, routine, strength, asked };
}

function evidenceOf(item: Summary, isHabit: IsHabit): Evidence {
  const { judgement, signs, isByModel } = item;
  const ofRuns = evidenceOfRuns(item, isHabit);
  if (!judgement) return ofRuns;
  const isOnlyRuns = !isByModel && signs.profiled === signs.weighed;
  const routine = judgement.worth === "routine" || (isOnlyRuns && ofRuns.routine);
  return { routine, everyday: routine, strength: judgement.strength / 100, asked: signs.weighed };
}

function asideOf({ judgement, written, doubt }: Summary, routine: boolean): string | undefined {
  if (judgement?.worth === "program") return "a program wrote the prompts";
  if (written) return `already written down in ${written}`;
  return routine ? "routine: its steps come with any task" : doubt;
}

export function worthOf(item: Summary, isHabit: IsHabit): Worth {
  const { size: total, sessions, days, signs: { weighed, recovered, corrected } } = item;
  const { strength, asked, everyday, routine } = evidenceOf(item, isHabit);

  // A second day says more than a second session, and a tenth session less than either.
  const recurrence = 1 + PER_SESSIONS * Math.log2(Math.max(sessions, 1)) +
    PER_DAYS * Math.log2(Math.max(days, 1));
  const worth = recurrence * (LEAST_STRENGTH + strength) *
    (1 + (recovered + corrected) / Math.max(weighed, 1) / 4);
  const aside = total > 1 || item.written ? asideOf(item, routine) : undefined;
  const among = weighed < total ? `the latest ${weighed}` : total;
  const share = (part: number): string => total > 1 ? ` in ${part} of ${among} runs` : "";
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
