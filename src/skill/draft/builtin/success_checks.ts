/** A draft's checks: the commands by which the runs made sure that they had worked. @module */
import { type Action, actionsOf, changes } from "../../../detect/action/action.ts";
import type { Template } from "../../../detect/generalise/template.ts";
import { promptsOf, type Run, stepsOf } from "../../../session/run.ts";

import { portable, withoutHome } from "./portable.ts";
import { withSourceText } from "../../../detect/generalise/source_text.ts";
import { asRepeatable, withInputs } from "./persons_words.ts";
import type { DraftStep } from "./draft_step.ts";
import { groupBy } from "../../../text/collections.ts";
import { isFileViewer } from "../../../session/shell/incidental.ts";

export interface Check {
  command: string;
  /** What it printed when it last passed; empty when that is not known. */
  printed: string;
  /** It is one of the steps, and not something to run after them. */
  isStep: boolean;
}

const MOST_CHECKS = 5;
const FAILS_ON_ERROR = / (?:-[a-zA-Z]*f[a-zA-Z]*|--fail\S*|--exit-status|--watch|--wait)(?= |$)/;
const SUMMARY =
  /\b(?:passed|passing|succe\w{1,8}|healthy|(?:0|no) (?:issues|errors|problems))\b|^OK$/i;

/** Only a short line that sums a result up; most output ends in something that says nothing. */
function printedBy({ step }: Action): string {
  const alone = step.outcome === "ok" && actionsOf(step).length === 1;
  const lines = alone ? step.output?.split("\n") ?? [] : [];
  return withoutHome(lines.findLast((line) => line.length <= 80 && SUMMARY.test(line)) ?? "");
}

/** The looks at the result: those after the last change, and those that the person named. */
function lastLooks(run: Run): Action[] {
  const actions = stepsOf(run).filter(({ outcome }) => outcome === "ok").flatMap(actionsOf);
  const [first, last] = [actions.findIndex(changes), actions.findLastIndex(changes)];
  const asked = promptsOf(run).join("\n");
  return actions.filter(({ step, purpose, verb, text }, at) =>
    first >= 0 && at > first && step.kind === "shell" && purpose === "look" &&
    (asked.includes(text.split(" ").slice(0, 2).join(" ")) ||
      (at > last && !isFileViewer(verb.split(" ")[0])))
  );
}

export function checksIn(
  runs: readonly Run[],
  template: Template,
  told: readonly DraftStep[],
): Check[] {
  const lastChange = template.steps.findLastIndex(({ purpose }) => purpose === "change");
  const steps = template.steps.filter(({ kind, purpose, succeeded }, at) =>
    kind === "shell" && succeeded > 0 &&
    (purpose === "check" || (purpose === "query" && lastChange >= 0 && at > lastChange))
  ).map(({ text, uses, purpose }) => {
    const latest = uses.findLast(({ action }) => printedBy(action));
    const printed = latest ? withInputs(printedBy(latest.action), template, latest.run) : "";
    // A query ends without an error whatever the answer, unless it is told to fail.
    const isTelling = purpose === "check" || printed !== "" || FAILS_ON_ERROR.test(text);
    return { command: portable(text), printed, isStep: true, isTelling };
  }).filter(({ command, isTelling }) =>
    isTelling && told.some(({ text, when }) => text === command && when === "always") &&
    !/\b(?:fmt|format)\b/.test(command)
  );
  const looks = runs.flatMap((each, run) =>
    lastLooks(each).map((action) => ({
      run,
      command: asRepeatable(withSourceText(action).text, template, run),
      printed: withInputs(printedBy(action), template, run),
    }))
  );
  const after = [...groupBy(looks, ({ command }) => command).values()]
    .filter(([{ command }]) => !told.some(({ text }) => text === command))
    .filter((same) => new Set(same.map(({ run }) => run)).size > runs.length / 2)
    .map((same) => ({ ...same.at(-1)!, isStep: false }));
  return [...steps, ...after].slice(-MOST_CHECKS);
}
