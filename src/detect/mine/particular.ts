/**
 * Tells a particular sequence from steps that merely keep company. Everyday work is full of the
 * latter: a browser's tools, a project's checks, the documents of one folder.
 *
 * @module
 */
import { isCommand, isDistinctive } from "../action/action.ts";
import type { Template } from "../generalise/template.ts";
import { kindOf, type Label } from "./history.ts";
import type { Pattern } from "./pattern.ts";

/** A step is usual when this share of the runs has it. */
const USUAL_SHARE = 0.8;
/** The share of a procedure's steps that must be usual. */
const FIRM_SHARE = 0.75;
/** A step that runs take more often than this is a tool, and no stage of a procedure. */
const MOST_USES_IN_RUN = 2;
/** The share of a step's uses in the project that make it a procedure's own. */
const OWN_SHARE = 2 / 3;

/** Only such a step can be a procedure's own, so the search starts from no other. */
export function isOccasional(label: Label): boolean {
  const { events, runs } = label;
  const { action } = events[0];
  const isCommonLook = action.purpose === "look" && kindOf(label).everyday;
  return isCommand(action) && !isCommonLook &&
    events.length <= runs * MOST_USES_IN_RUN;
}

/** Whether most of its runs have a command that the project seldom runs otherwise. */
export function hasOwnStep({ steps, occurrences }: Pattern): boolean {
  const uses = steps.map((_, place) => occurrences.filter((one) => one[place]).length);
  return steps.some((step, place) => {
    if (step.everyday || !isOccasional(step)) return false;
    // `git checkout -b` is a step of its own, while a new option makes no new deployment.
    const { events } = isDistinctive(step.events[0].action) ? kindOf(step) : step;
    const own = uses.reduce(
      (sum, count, at) => sum + (steps[at].base === step.base ? count : 0),
      0,
    );
    return uses[place] >= occurrences.length * USUAL_SHARE && own >= events.length * OWN_SHARE;
  });
}

/** Whether most of its runs have most of its steps. */
export function isTight({ steps, bindings }: Template): boolean {
  const usual = steps.filter(({ runs }) => runs >= bindings.length * USUAL_SHARE);
  return usual.length >= steps.length * FIRM_SHARE;
}
