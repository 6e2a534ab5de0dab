/** A project's runs as sequences of events, with how often each kind of event happens. @module */
import type { Work } from "../../session/run.ts";
import { type Action, isCodeEdit, isDistinctive } from "../action/action.ts";
import { doneIn } from "../generalise/template_steps.ts";
import { type Handles, handlesOf } from "./passed_values.ts";
import { looseKeyOf } from "../action/same_step.ts";

export interface Event extends Handles {
  action: Action;
  run: number;
  /** Its place among the run's events, and among those that count towards a span. */
  index: number;
  place: number;
  labels: Label[];
}

/** A class of events: all that do one thing, or only those with the same options or text. */
export interface Label {
  name: string;
  /** The loose key of its actions. Variants such as `--force` are told apart later. */
  base: string;
  events: Event[];
  runs: number;
  /** Any task may have it, so it can be a step of a procedure but is no sign of one. */
  everyday: boolean;
}

export interface History {
  runs: Event[][];
  /** Those that enough runs have. */
  labels: Label[];
  size: number;
}

/** A step that changes nothing of note is a habit when this many of the runs have it. */
const HABIT = { share: 1 / 6, runs: 10 };
/** A value in more runs than this names a fixture of the project, such as its main branch. */
const COMMON_VALUE = 15;
/** In the name of a label whose events all have the same arguments. */
const EXACT = "\0\0";

/** The label of the same step with any options and arguments. */
export function kindOf({ events }: Label): Label {
  return events[0].labels[0];
}

export function historyOf(works: readonly Work[], minSupport: number): History {
  const labels = new Map<string, Label>();
  const runs = works.map((work, run) => {
    let place = 0;
    return doneIn(work).map((action, index) => {
      if (action.purpose !== "look") place++;
      const event: Event = { action, run, index, place, labels: [], ...handlesOf(action) };
      for (const name of namesOf(action)) {
        const label = labels.get(name) ??
          { name, base: looseKeyOf(action), events: [], runs: 0, everyday: false };
        if (label.events.at(-1)?.run !== run) label.runs++;
        label.events.push(event);
        event.labels.push(label);
        labels.set(name, label);
      }
      return event;
    });
  });
  const events = runs.flat();
  for (const event of events) {
    // A narrower label that holds the same events as a wider one says nothing new.
    event.labels = event.labels.filter((label, at, all) =>
      label.runs >= minSupport && label.events.length !== all[at - 1]?.events.length
    );
  }
  const frequent = [...new Set(events.flatMap((event) => event.labels))];
  for (const label of frequent) {
    const { action } = label.events[0];
    // One run of a check, or one more file staged, is as much a habit as the rest of them.
    const narrows = action.purpose === "look" ||
      (action.purpose !== "check" && !label.name.includes(EXACT));
    label.everyday = isCommonplace(action) ||
      (!isDistinctive(action) && isHabit(narrows ? label : kindOf(label), works.length));
  }
  forgetConstants(runs);
  return { runs, labels: frequent, size: events.length };
}

function isHabit({ runs, events }: Label, allRuns: number): boolean {
  const isPervasive = runs > allRuns / 2 && runs >= HABIT.runs / 2 && events.length > runs * 1.5;
  return isPervasive || runs >= Math.max(HABIT.runs, allRuns * HABIT.share);
}

/** From the widest to the narrowest. */
function namesOf(action: Action): string[] {
  const base = looseKeyOf(action);
  const exact = `${base}${EXACT}${action.values.map(({ text }) => text).join(" ") || action.text}`;
  if (isCodeEdit(action)) return [base, `${base}\0${action.text.replace(/[^/]*$/, "")}`, exact];
  if (action.step.kind !== "shell") return [base, exact];
  const form = `${base}\0${[...action.options, ...action.modifiers].join(" ")} ${
    Math.min(action.values.length, 2)
  }`;
  return [base, form, form + exact];
}

/** Reading files, editing code and committing, however rare they are in a short history. */
function isCommonplace(action: Action): boolean {
  if (action.purpose === "look") return action.step.kind !== "shell" || !action.verb.includes(" ");
  return isCodeEdit(action) || /^git (?:add|commit)$| scratch$/.test(action.verb) ||
    (action.purpose === "upkeep" && !action.verb.includes(" "));
}

/** A value that many runs use, or that a step is always given, is no sign of a handover. */
function forgetConstants(runs: readonly Event[][]): void {
  const counts = new Map<string, number>();
  const withStep = (event: Event, value: string) => `${event.labels[0]?.name}\0${value}`;
  for (const events of runs) {
    const keys = events.flatMap((one) =>
      one.given.flatMap((value) => [value, withStep(one, value)])
    );
    for (const key of new Set(keys)) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const most = Math.max(3, Math.min(runs.length / 2, COMMON_VALUE));
  for (const event of runs.flat()) {
    const usual = (event.labels[0]?.runs ?? Infinity) * 0.75;
    const varies = (value: string) =>
      (counts.get(value) ?? Infinity) <= most && (counts.get(withStep(event, value)) ?? 0) <= usual;
    event.given = event.given.filter(varies);
    event.mentioned = event.mentioned.filter(varies);
  }
}
