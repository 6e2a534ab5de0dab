/** Gives an action the stretch of its recorded line that repeats it, with nothing put together anew. @module */
import { effectsOf } from "../../session/effects/effects.ts";
import { parseShell } from "../../session/shell/parse.ts";
import { partsOfLine } from "../../session/shell/parts.ts";
import { type Action, actionsOf } from "../action/action.ts";

const STAYS_HERE = /^cd (?:["']?\.\/?["']?|"?\$\(git rev-parse --show-toplevel\)"?)(?: 2>\S+)?$/;
const SETS_UP = /^(?:cd|pushd|export|unset|source|\.|Set-Location) /;

/** Whether a part prepares the shell for a later one, by its folder or a variable. */
function prepares(part: string, later: string): boolean {
  const variable = /^([A-Za-z_]\w*)=/.exec(part)?.[1];
  if (variable) return new RegExp(`\\$\\{?${variable}\\b`).test(later);
  return SETS_UP.test(part) && !STAYS_HERE.test(part);
}

/** The part up to the end of the action's command, where only filters of its output follow. */
function withoutFilters(part: string, { text, step }: Action): string {
  const commands = parseShell(part);
  const own = commands.map((command) => command.text.replace(/ 2>&1$/, ""))
    .findLast((typed) => text.endsWith(typed));
  if (!own || commands.some(({ enclosed }) => enclosed)) return part;
  const head = part.slice(0, part.lastIndexOf(own) + own.length);
  const onlyFilters = /^(?: 2>&1)?\s*(?:\|(?!\|)|$)/.test(part.slice(head.length));
  return onlyFilters && actionsOf({ ...step, text: part }).length === 1 ? head : part;
}

function sourceTextOf(action: Action): string {
  const { step } = action;
  const all = actionsOf(step);
  const parts = partsOfLine(step.text);
  const texts = parts.map(({ start, end }) => step.text.slice(start, end));
  const owners = texts.flatMap((text, at) => actionsOf({ ...step, text }).map(() => at));
  if (owners.length !== all.length) return step.text;
  const own = owners[all.indexOf(action)];
  let first = own;
  for (let at = own - 1; at >= 0; at--) {
    if (prepares(texts[at], texts.slice(first, own + 1).join("\n"))) first = at;
  }
  return step.text.slice(parts[first].start, parts[own].start) + withoutFilters(texts[own], action);
}

/** The stretch may hold other commands, so it is as destructive as any of them. */
export function withSourceText(action: Action): Action {
  const { step } = action;
  if (step.kind !== "shell" || action.text === step.text || !actionsOf(step).includes(action)) {
    return action;
  }
  const text = sourceTextOf(action);
  return {
    ...action,
    text,
    destructive: action.destructive ?? effectsOf({ ...step, text }).destructive,
  };
}
