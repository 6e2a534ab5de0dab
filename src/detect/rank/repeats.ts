/**
 * Finds candidates that are another form of one ranked higher. Matching keeps a forced push apart
 * from a plain one, and mining finds parts of whole runs, but a list should not open with both.
 *
 * @module
 */
import { ALL_WORDS, FEWEST_WORDS } from "../match/limits.ts";
import { common, isFileKey, wordOverlap } from "../match/overlap.ts";
import type { Form, Summary } from "./summary.ts";
import type { Worth } from "./worth.ts";
import type { IsHabit } from "./habits.ts";

export interface Standing extends Worth {
  /** The id of a higher candidate that is another form of this procedure, or is also routine. */
  repeats?: string;
}

/** A procedure of so few steps that holds another's aim is about the same thing. */
const FEW_STEPS = 3;
/** Only the best forms with one step are compared, which bounds the work. */
const MOST_FORMS = 50;

/** Takes candidates best first, and sets `repeats` and a reason on the later forms. */
export function markRepeats(ranked: readonly (Summary & Standing)[], isHabit: IsHabit): void {
  const routines = new Map<string, string>();
  const forms = new Map<string, (Form & { id: string })[]>();
  const holders = new Map<string, string>();
  // What a finder has judged speaks for its turns, however it ranks.
  const judged = holdersAmong(ranked.filter(({ judgement }) => judgement));
  // Long runs that match may do so by a procedure in their middle.
  const skills = holdersAmong(ranked.filter(({ judgement }) => judgement?.worth === "skill"));
  for (const item of ranked) {
    const { id, project, form: own } = item;
    if (!own || item.doubt) continue;
    item.repeats = item.judgement
      ? undefined
      : holderOf(item, judged) ?? holderOf(item, skills, "allTurns");
    if (item.repeats) {
      item.aside ??= "a part of another procedure";
      item.reasons.push("a part of another procedure");
      continue;
    }
    if (item.routine) {
      if (routines.has(project)) item.repeats = routines.get(project);
      else routines.set(project, id);
      continue;
    }
    const form = { ...own, id, steps: own.steps.filter((step) => !isHabit(project, step)) };
    const keys = [...new Set([form.aim, ...form.steps, ...programsOf(form), ...form.title])].filter(
      Boolean,
    )
      .map((key) => `${project}\0${key}`);
    // A model has already said that its procedures differ, and one turn may serve two of them.
    const earlier = item.isByModel
      ? undefined
      : [...new Set(keys.flatMap((key) => forms.get(key) ?? []))].find((one) => alike(one, form));
    const repeated = earlier?.id ?? (item.isByModel ? undefined : holderOf(item, holders));
    if (repeated) {
      item.repeats = repeated;
      item.reasons.push("another form of a procedure that ranks higher");
      continue;
    }
    hold(holders, item);
    for (const key of keys) forms.set(key, [...forms.get(key) ?? [], form].slice(0, MOST_FORMS));
  }
}

function hold(holders: Map<string, string>, { id, form }: Summary): void {
  for (const turns of form?.turns ?? []) for (const turn of turns) holders.set(turn, id);
}

function holdersAmong(items: readonly Summary[]): Map<string, string> {
  const holders = new Map<string, string>();
  for (const item of items) hold(holders, item);
  return holders;
}

/** The candidate that has the turns of half of these occurrences. */
function holderOf(
  { form, size }: Summary,
  holders: ReadonlyMap<string, string>,
  which: "turns" | "allTurns" = "turns",
): string | undefined {
  if (holders.size === 0) return undefined;
  const counts = new Map<string | undefined, number>();
  for (const turns of form![which]) {
    for (const id of new Set(turns.map((turn) => holders.get(turn)))) {
      if (id) counts.set(id, (counts.get(id) ?? 0) + 1);
    }
  }
  return [...counts].find(([, count]) => count * 2 >= size)?.[0];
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
