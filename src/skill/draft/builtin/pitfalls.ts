/** A draft's pitfalls: each failure that a run got past, with what fixed it. @module */
import {
  type Action,
  actionsOf,
  argumentsOf,
  changes,
  isCodeEdit,
} from "../../../detect/action/action.ts";
import { keyOf } from "../../../detect/action/same_step.ts";
import type { Template } from "../../../detect/generalise/template.ts";
import { type Run, stepsOf } from "../../../session/run.ts";
import { parseShell } from "../../../session/shell/parse.ts";
import type { Step } from "../../../session/types.ts";
import { pastValuesIn } from "../../../detect/generalise/past_values.ts";
import { withSourceText } from "../../../detect/generalise/source_text.ts";
import { effectsOf } from "../../../session/effects/effects.ts";
import { machinePathsIn, withoutHome } from "./portable.ts";
import type { DraftStep } from "./draft_step.ts";
import { stopsAtConflict } from "../../check/evidence.ts";
import { asRepeatable } from "./persons_words.ts";
import { groupBy } from "../../../text/collections.ts";
import { type Fix, messageOf, recoveriesIn } from "../../../memory/failures.ts";
import { setsVariable } from "../../../session/shell/incidental.ts";

export interface Pitfall {
  failed: string;
  /** The line of its output that says why; empty when it printed none. */
  error: string;
  /** The commands run and the files changed between the failure and the success. */
  commands: string[];
  files: string[];
  /** The form that worked, when that was another. */
  worked: string | null;
  runs: number;
}

const MOST_PITFALLS = 5;
/** In more runs than this, a failure that came once is not likely to come again. */
const MANY_RUNS = 10;
const MOST_FIXES = 3;
/** A longer fix could only be shown cut short. */
const LONGEST_FIX = 300;
const LONGEST_VALUE = 60;
const SHORT_VALUE = 3;
const LONGEST_PLAIN = 120;
/** The command or its surroundings were wrong, and not the code under test. */
const BAD_SETUP =
  /unknown|invalid|usage|not found|no such|no matches|cannot find|denied|missing|HTTP 4/i;
const LOCATION = /^\S{1,200}?:\d+(?::\d+)?: ?/;
/** With more than this, failing checks and fixing code is just what the work consists of. */
const FEW_CODE_FIXES = 2;

/** The stretch of a line from its first command that does work to its last. */
function coreOf(step: Step): string {
  const doing = actionsOf(step).filter(({ purpose }) => purpose !== "look").map(withSourceText);
  if (doing.length === 0) return "";
  const [first, last] = [doing[0].text, doing.at(-1)!.text];
  return step.text.slice(step.text.indexOf(first), step.text.lastIndexOf(last) + last.length);
}

/** It gets past an error by giving up work or a safeguard, which is no advice for next time. */
function isDrastic(text: string): boolean {
  return effectsOf({ kind: "shell", tool: "", text }).destructive !== null ||
    / --(?:abort|no-verify|force|ours|theirs|admin)\b|\bgit (?:reset|stash)\b/.test(text);
}

/** An MCP call with only those arguments that the other call does not share. */
function callOf({ tool, text }: Step, other: Step): string {
  const shared = new Set(argumentsOf(other.text).map((entry) => JSON.stringify(entry)));
  const own = argumentsOf(text).filter((entry) => !shared.has(JSON.stringify(entry)))
    .map(([name, value]) => [name, JSON.stringify(value).length > LONGEST_VALUE ? "…" : value]);
  return `${tool} ${JSON.stringify(Object.fromEntries(own))}`;
}

/** The commands that set up the shell. They are no actions, but many a failure is fixed by one. */
function settingsIn({ kind, text }: Step): Pick<Action, "text">[] {
  return kind === "shell" ? parseShell(text).filter(setsVariable) : [];
}

function pitfallOf(
  { failed, worked, between: tried }: Fix,
): Pitfall & { inCode: boolean } {
  const [before, after] = failed.kind === "mcp"
    ? [callOf(failed, worked), callOf(worked, failed)]
    : [coreOf(failed), coreOf(worked)];
  const between = tried.flatMap(actionsOf).filter(changes);
  const commands = tried.filter(({ kind }) => kind === "shell").flatMap((step) => [
    ...settingsIn(step),
    ...actionsOf(step).filter(changes).map(withSourceText),
  ]);
  // A variable that is set on the line of the second try is as much the fix as one set before it.
  const earlier = settingsIn(failed).map(({ text }) => text);
  commands.push(
    ...settingsIn(worked).filter(({ text }) => !earlier.includes(text) && !after.includes(text)),
  );
  const distinct = (
    actions: Pick<Action, "text">[],
  ): string[] => [...new Set(actions.map(({ text }) => text))];

  const inCode = between.some(isCodeEdit);
  return {
    failed: before,
    error: withoutHome(messageOf(failed)),
    commands: distinct(commands),
    files: distinct(between.filter(({ step }) => step.kind === "edit" || step.kind === "write")),
    // After a change to the code, the next try often differs only in how much it covers.
    worked: before.includes(after) || inCode ? null : after,
    runs: 1,
    inCode,
  };
}

/**
 * Those of several runs first, then those that a command fixes, then the latest. Where the work
 * `changesCode`, a check that fails on that code is no pitfall unless its error comes back.
 */
export function pitfallsIn(
  runs: readonly Run[],
  template: Template,
  steps: readonly DraftStep[],
): Pitfall[] {
  const changesCode = steps.some(({ kind }) => kind === "code");
  const keys = new Set(steps.flatMap(({ uses }) => uses.map(({ action }) => keyOf(action))));
  const asInSteps = (path: string): string =>
    steps.find(({ uses }) => uses.some(({ action }) => action.text === path))?.text || path;
  const found = runs.flatMap((each, run) => {
    const general = (text: string): string => asRepeatable(text, template, run);
    return recoveriesIn(stepsOf(each)).filter(({ failed }) =>
      coreOf(failed) !== "" && !stopsAtConflict(failed)
    ).map((fix) => {
      const pitfall = pitfallOf(fix);
      const atStep = actionsOf(fix.worked).some((action) => keys.has(keyOf(action)));
      const inputs = {
        failed: general(pitfall.failed),
        worked: pitfall.worked && general(pitfall.worked),
        commands: pitfall.commands.map(general),
        files: [...new Set(pitfall.files.map(asInSteps))],
      };
      // An error that names what the command was given is about that day's target.
      const isOfTarget = actionsOf(fix.failed).flatMap(({ values }) => values)
        .some(({ text }) => text.length > SHORT_VALUE && pitfall.error.includes(text));
      return { ...pitfall, ...inputs, run, atStep, isOfTarget, line: fix.failed.text };
    });
  }).filter(({ failed, error, worked, commands, files, line }) => {
    // A filter that failed is not shown with the command, and neither is what mended it.
    const [, blamed = ""] = /^([\w.-]{1,40}): /.exec(error) ?? [];
    if (line.includes(`| ${blamed} `) && !failed.includes(`| ${blamed} `)) return false;
    const run = [...worked ? [worked] : [], ...commands];
    const fixes = [...run, ...files];
    // Of many things done before a success, nothing says which was the fix.
    const isPlain = fixes.length > 0 && commands.length <= MOST_FIXES &&
      files.length <= MOST_FIXES &&
      fixes.every((fix) => fix.length <= LONGEST_FIX && !fix.includes("\n"));
    return isPlain && !failed.includes("\n") && worked !== failed && !run.some(isDrastic) &&
      machinePathsIn(files.join(" ")).length === 0;
  }).reverse();
  const kindOf = ({ error, failed }: Pitfall): string =>
    error.replace(LOCATION, "").replace(/\d+/g, "0") || failed;
  const distinct = [...groupBy(found, kindOf).values()]
    .map((same) => ({ ...same[0], runs: new Set(same.map(({ run }) => run)).size }));
  const everyday = changesCode || distinct.filter(({ inCode }) => inCode).length > FEW_CODE_FIXES;
  const crowded = everyday || distinct.length > MOST_PITFALLS;
  const teaches = (pitfall: typeof distinct[number]): boolean => {
    const { failed, error, atStep, isOfTarget, inCode, runs } = pitfall;
    if (!atStep) return false;
    // That a test failed on new code says nothing of the next change.
    if (everyday && inCode && /test\b/.test(failed)) return false;
    if (runs > 1) return error !== "" || !crowded;
    if (isOfTarget || pastValuesIn(error).length > 0 || template.bindings.length >= MANY_RUNS) {
      return false;
    }
    if (!crowded) return true;
    const plain = failed.length <= LONGEST_PLAIN && !failed.includes("\n");
    return plain && error !== "" && (!everyday || (!inCode && BAD_SETUP.test(error)));
  };
  return distinct.filter(teaches)
    .sort((a, b) => b.runs - a.runs || Number(a.inCode) - Number(b.inCode))
    .slice(0, MOST_PITFALLS)
    // Which file broke a rule on that day is of no use; the rule is.
    .map((each) =>
      everyday && each.inCode
        ? { ...each, error: each.error.replace(LOCATION, ""), files: [], commands: [] }
        : each
    );
}
