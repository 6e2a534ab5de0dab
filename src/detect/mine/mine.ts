/** Finds the procedures that are buried in one project's runs. docs/mining.md has the method. @module */
import { stepsOf, type Work } from "../../session/run.ts";
import { type Action, changes } from "../action/action.ts";
import { withInputs } from "../action/inputs.ts";
import { keyOf } from "../action/same_step.ts";
import { undoes } from "../action/detours.ts";
import { generalise, type Template } from "../generalise/template.ts";
import { verify } from "../generalise/verify.ts";
import type { Source } from "../generalise/template_steps.ts";
import { areOpposed, directionsOf } from "../action/directions.ts";
import { finish } from "./finish.ts";
import { growPatterns } from "./search.ts";
import { historyOf } from "./history.ts";
import { definingSteps, saved } from "./judge.ts";
import type { DefiningKeys, Tally } from "./ranking_facts.ts";
import { hasOwnStep, isTight } from "./particular.ts";
import { partOf, requestsFor } from "./parts.ts";
import {
  eventsOf,
  type Limits,
  passedValues,
  type Pattern,
  runOf,
  type Search,
} from "./pattern.ts";
import { select } from "./select.ts";
import { describedTitle, requestedTitle, titleOfRequest } from "../title/mined.ts";
import { correctionsIn } from "../../memory/statement/correction.ts";
import { recoveriesIn } from "../../memory/failures.ts";

export interface Procedure {
  title: string;
  /** The title is a request that people made, and not a list of steps. */
  requested: boolean;
  /** The place in `parts` of the one that the title was drawn from. */
  titledBy: number;
  /** The steps that tell it from other work. They change little as runs are added. */
  defining: DefiningKeys;
  template: Template;
  /** Its piece of each run that it reproduces, oldest first. `run` is a place in the given runs. */
  parts: { run: number; work: Source; tally: Tally }[];
  /** How many steps of the history it describes in fewer words, the everyday ones counting less. */
  saved: number;
  /** A value passes from one of its steps to another. */
  handsOver: boolean;
}

/** Takes the runs oldest first. */
export function mine(runs: readonly Work[], limits: Limits): Procedure[] {
  const works = runs.map(withInputs);
  const history = historyOf(works, limits.minSupport);
  const isWanted = (pattern: Pattern) =>
    requestsFor(pattern, works).filter(Boolean).length >= pattern.occurrences.length / 2;
  const search: Search = { ...limits, history, held: new Set(), isWanted };
  return select(growPatterns(search), search).filter(hasOwnStep).flatMap((core) =>
    finish(core, search)
  )
    .map(inOneDirection)
    .flatMap((pattern) => verified(pattern, works, limits) ?? [])
    .filter(({ template }) =>
      isTight(template) && !comesToNothing(template) && !followsSkill(template)
    );
}

/** Its steps are written down already. */
function followsSkill({ steps }: Template): boolean {
  return steps.some(({ kind }) => kind === "skill");
}

/** Keeps the most runs that go one way, so that no template has `up` and `down` as an input. */
function inOneDirection(pattern: Pattern): Pattern {
  const groups: { directions: string[]; occurrences: Pattern["occurrences"][number][] }[] = [];
  for (const occurrence of pattern.occurrences) {
    const directions = directionsOf(eventsOf(occurrence).map(({ action }) => action));
    const group = groups.find((one) => !areOpposed(one.directions, directions));
    if (!group) groups.push({ directions, occurrences: [occurrence] });
    else {
      group.occurrences.push(occurrence);
      if (directions.length > group.directions.length) group.directions = directions;
    }
  }
  const [largest] = groups.sort((a, b) => b.occurrences.length - a.occurrences.length);
  return groups.length > 1 ? { ...pattern, occurrences: largest.occurrences } : pattern;
}

/** Its only change is undone at once, as by `git stash` and `git stash pop`. */
function comesToNothing({ steps }: Template): boolean {
  const actions = steps.map(({ uses }) => uses.at(-1)!.action);
  const done = actions.filter(changes);
  return done.length === 2 && undoes(done[1], done[0]) &&
    actions[actions.indexOf(done[0]) + 1] === done[1];
}

/** Lets go of the runs that the template does not reproduce, and generalises the rest anew. */
function verified(pattern: Pattern, works: readonly Work[], limits: Limits): Procedure | null {
  const { occurrences } = pattern;
  if (occurrences.length < limits.minSupport) return null;
  const sources = occurrences.map((one) => partOf(works[runOf(one)], one));
  const template = generalise(sources);
  const faulty = new Set(verify(template).map(({ run }) => run));
  if (faulty.size > 0) {
    const sound = occurrences.filter((_, run) => !faulty.has(run));
    return verified({ ...pattern, occurrences: sound }, works, limits);
  }
  const requests = requestsFor(pattern, works);
  const requested = requestedTitle(requests);
  return {
    title: requested ?? describedTitle(template, definingSteps(pattern).map(({ base }) => base)),
    requested: requested !== undefined,
    titledBy: requested
      ? Math.max(0, requests.findIndex((request) => titleOfRequest(request) === requested))
      : sources.length - 1,
    defining: definingKeys(pattern),
    template,
    parts: sources.map((work, at) => ({
      run: runOf(occurrences[at]),
      work,
      tally: {
        asked: Number(requests[at] !== ""),
        recoveries: recoveriesIn(stepsOf(work)).length,
        corrections: correctionsIn(work.turns).length,
      },
    })),
    saved: saved(pattern),
    handsOver: passedValues(pattern).length > 0,
  };
}

/** The defining steps that most runs have. An everyday one counts for a flag like `--force`, or alone. */
function definingKeys(pattern: Pattern): DefiningKeys {
  const { steps, occurrences } = pattern;
  const defining = definingSteps(pattern);
  const usual = steps.flatMap((step, place) => {
    const events = eventsOf(occurrences.map((one) => one[place]));
    return events.length > occurrences.length / 2 ? [{ step, action: events.at(-1)!.action }] : [];
  });
  const telling = usual.filter(({ step, action }) =>
    defining.length === 0 || defining.includes(step) ||
    (changes(action) && action.modifiers.length > 0)
  ).map(({ action }) => action);
  const keys = (actions: Action[]) => [...new Set(actions.map(keyOf))].sort();
  return {
    changes: keys(telling.filter(changes)),
    queries: keys(telling.filter((action) => !changes(action))),
  };
}
