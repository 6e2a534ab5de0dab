/**
 * Finds candidates that are another form of one ranked higher. Matching keeps a forced push apart
 * from a plain one, and mining finds parts of whole runs, but a list should not open with both.
 *
 * @module
 */
import { stepsIn } from "../match/compare.ts";
import { ALL_WORDS, FEWEST_WORDS } from "../match/limits.ts";
import { DIFF, HISTORY } from "../request/opening.ts";
import { common, isFileKey, wordOverlap } from "../match/overlap.ts";
import type { Profile } from "../match/profile.ts";
import type { Rankable } from "./rankable.ts";
import type { Worth } from "./worth.ts";
import { type IsHabit, typical } from "./habits.ts";
import { gistOf } from "../request/terms.ts";

export interface Standing extends Worth {
  /** The id of a higher candidate that is another form of this procedure, or is also routine. */
  repeats?: string;
}

interface Form {
  id: string;
  aim: string;
  steps: string[];
  /** The gists of its oldest runs. */
  requests: string[][];
  /** The gist of its title. */
  title: string[];
}

/** A procedure of so few steps that holds another's aim is about the same thing. */
const FEW_STEPS = 3;
const REQUESTS_WEIGHED = 9;
/** Only the best forms with one step are compared, which bounds the work. */
const MOST_FORMS = 50;

/** Takes candidates best first, and sets `repeats` and a reason on the later forms. */
export function markRepeats(ranked: readonly (Rankable & Standing)[], isHabit: IsHabit): void {
  const routines = new Map<string, string>();
  const forms = new Map<string, Form[]>();
  const holders = new Map<string, string>();
  for (const item of ranked) {
    const { id, project, members } = item;
    if (members.length < 2) continue;
    if (item.routine) {
      if (routines.has(project)) item.repeats = routines.get(project);
      else routines.set(project, id);
      continue;
    }
    const form = {
      id,
      aim: typical(members, (profile) => [aimOf(profile)])[0] ?? "",
      steps: typical(members, verbsIn).filter((step) => !isHabit(project, step)),
      requests: members.slice(0, REQUESTS_WEIGHED).map(({ profile }) => profile.gist),
      title: gistOf(item.title ?? ""),
    };
    const keys = [...new Set([form.aim, ...form.steps, ...programsOf(form), ...form.title])].filter(
      Boolean,
    )
      .map((key) => `${project}\0${key}`);
    const earlier = [...new Set(keys.flatMap((key) => forms.get(key) ?? []))].find((one) =>
      alike(one, form)
    );
    const repeated = earlier?.id ?? holderOf(item, holders);
    if (repeated) {
      item.repeats = repeated;
      item.reasons.push("another form of a procedure that ranks higher");
      continue;
    }
    for (const member of members) {
      if (member.profile.gist.length > 0) holders.set(taskOf(member), id);
    }
    for (const key of keys) forms.set(key, [...forms.get(key) ?? [], form].slice(0, MOST_FORMS));
  }
}

/** The candidate whose runs hold most of a mined procedure's parts, which have no request. */
function holderOf({ members }: Rankable, holders: ReadonlyMap<string, string>): string | undefined {
  const counts = new Map<string, number>();
  for (const member of members) {
    const id = member.profile.gist.length === 0 && holders.get(taskOf(member));
    if (id) counts.set(id, (counts.get(id) ?? 0) + 1);
  }
  return [...counts].find(([, count]) => count * 2 > members.length)?.[0];
}

function taskOf({ session, at }: Rankable["members"][number]): string {
  return `${session} ${at}`;
}

function alike(one: Form, other: Form): boolean {
  const holdsAim = (form: Form, { aim }: Form) =>
    form.aim === "" && form.steps.length <= FEW_STEPS && form.steps.includes(aim);
  const shared = common(one.steps, other.steps).length;
  return (one.aim !== "" && one.aim === other.aim) || holdsAim(one, other) ||
    holdsAim(other, one) || (shared > 0 && shared * 3 >= one.steps.length + other.steps.length) ||
    answerOneRequest(one, other);
}

/** Whether one request was met in both ways, as with other subcommands of one program. */
function answerOneRequest(one: Form, other: Form): boolean {
  const same = (first: string[], second: string[]) => {
    const { shared, share } = wordOverlap(first, second);
    return shared.length >= FEWEST_WORDS && share >= ALL_WORDS;
  };
  const isMined = ({ requests }: Form) => requests.some((gist) => gist.length === 0);
  if ((isMined(one) || isMined(other)) && same(one.title, other.title)) return true;
  return common(programsOf(one), programsOf(other)).length > 0 &&
    one.requests.some((first) => other.requests.some((second) => same(first, second)));
}

function programsOf({ steps }: Form): string[] {
  return steps.filter((step) => !isFileKey(step)).map((step) => step.split(" ")[0]);
}

/** Many different requests are answered by reading the same thing. */
function aimOf({ aim, gist }: Profile): string {
  return aim === DIFF || aim === HISTORY ? `${aim} ${gist[0]}` : aim;
}

function verbsIn(profile: Profile): string[] {
  return stepsIn(profile).map((key) => key.split(" --")[0]);
}
