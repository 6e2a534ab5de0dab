/**
 * Sums up a candidate's occurrences for ranking. A summary depends on that candidate alone, so a
 * large ledger keeps it until the candidate changes.
 *
 * @module
 */
import { groupBy } from "../../text/collections.ts";
import { stepsIn } from "../match/compare.ts";
import { isFocused, type Profile } from "../match/profile.ts";
import { CHECKS, DIFF, HISTORY } from "../request/opening.ts";
import { meaningsIn } from "../request/synonyms.ts";
import { gistOf, isVague } from "../request/terms.ts";
import { typical } from "./habits.ts";
import { profilesOf, type Rankable, type RankedMember } from "./rankable.ts";

/** Shares are taken among so many of the latest occurrences, which bounds the runs that are read. */
export const MOST_WEIGHED = 200;
const REQUESTS_WEIGHED = 9;
/** To ask for these is to ask for the routine. */
const ROUTINE_WORDS = meaningsIn("lint linter format fmt build ci error bug pass green suite");

/** What the latest occurrences show. A number is how many of them are so. */
export interface Signs {
  weighed: number;
  /** They are runs or mined steps, and not turns. */
  profiled: number;
  asked: number;
  focused: number;
  recovered: number;
  corrected: number;
  /** The steps of those that were not asked for, with how many have just these. */
  unasked: [steps: string[], count: number][];
  /** Most requests share a word that is neither vague nor of the routine. */
  isParticular: boolean;
  asksForChecks: boolean;
}

/** What tells another form of the same procedure. */
export interface Form {
  aim: string;
  steps: string[];
  /** The gists of its oldest runs. */
  requests: string[][];
  /** The gist of its title. */
  title: string[];
  /** For each occurrence that has any; see `RankedMember`. */
  turns: string[][];
  allTurns: string[][];
}

export interface Summary extends Omit<Rankable, "members" | "title"> {
  size: number;
  sessions: number;
  days: number;
  signs: Signs;
  /** Missing for a lone occurrence. */
  form?: Form;
}

function signsOf(members: RankedMember[]): Signs {
  const profiles = profilesOf(members);
  const count = (holds: (profile: Profile) => boolean): number => profiles.filter(holds).length;
  const repeated = profiles.length > 1;
  const aims = repeated ? typical(members, (profile) => [profile.aim]) : [];
  const request = repeated ? typical(members, (profile) => profile.gist) : [];
  const isParticular = request.some((term) => !isVague(term) && !ROUTINE_WORDS.has(term));
  // A request that was put again and again is asked for, even where no step bears its name.
  const isRequest = (profile: Profile): boolean =>
    isParticular && profile.aim !== CHECKS &&
    (profile.aim !== ""
      ? aims.includes(profile.aim)
      : profile.files === 0 || profile.product !== "");
  const unasked = profiles.filter((one) => one.asked === 0 && !isRequest(one)).map(stepsIn);
  return {
    weighed: members.length,
    profiled: profiles.length,
    asked: profiles.length - unasked.length,
    focused: count((one) => isFocused(one) && (stepsIn(one).length > 0 || isRequest(one))),
    recovered: count(({ recoveries }) => recoveries > 0),
    corrected: count(({ corrections }) => corrections > 0),
    unasked: [...groupBy(unasked, (steps) => steps.join("\0")).values()]
      .map((same) => [same[0], same.length]),
    isParticular,
    asksForChecks: aims.includes(CHECKS),
  };
}

/** Many different requests are answered by reading the same thing. */
function aimOf({ aim, gist }: Profile): string {
  return aim === DIFF || aim === HISTORY ? `${aim} ${gist[0]}` : aim;
}

function verbsIn(profile: Profile): string[] {
  return stepsIn(profile).map((key) => key.split(" --")[0]);
}

function formOf({ members, title = "" }: Rankable, latest: RankedMember[]): Form {
  const listsOf = (which: "turns" | "allTurns"): string[][] =>
    members.map((member) => member[which] ?? []).filter((turns) => turns.length > 0);
  return {
    aim: typical(latest, (profile) => [aimOf(profile)])[0] ?? "",
    steps: typical(latest, verbsIn),
    requests: members.slice(0, REQUESTS_WEIGHED).map(({ profile }) => profile?.gist ?? []),
    title: gistOf(title),
    turns: listsOf("turns"),
    allTurns: listsOf("allTurns"),
  };
}

export function summaryOf(item: Rankable): Summary {
  const { id, project, hint, judgement, isByModel, doubt, written, members } = item;
  const latest = members.slice(-MOST_WEIGHED);
  return {
    ...{ id, project, hint, judgement, isByModel, doubt, written },
    size: members.length,
    sessions: new Set(members.map(({ session }) => session)).size,
    days: new Set(members.map(({ at, session }) => at.slice(0, 10) || session)).size,
    signs: signsOf(latest),
    form: members.length > 1 ? formOf(item, latest) : undefined,
  };
}
