/**
 * Reduces a step to its actions: what it does, apart from the values that it was given on one
 * occasion. Cutting, matching and drafting all compare steps in this form.
 *
 * @module
 */
import { effectsOf } from "../../session/effects/effects.ts";
import type { Step, Turn } from "../../session/types.ts";
import { fileName, roleOf } from "./file_role.ts";
import { argumentModifier } from "./modifiers.ts";
import type { Purpose } from "./purpose.ts";
import { shellActions } from "./shell.ts";
import { type Action, changes } from "./types.ts";

export { type Action, changes };

const known = new WeakMap<Step, Action[]>();

/** What a step does. Bookkeeping, output filters, `cd` and `echo` do nothing. */
export function actionsOf(step: Step): readonly Action[] {
  let actions = known.get(step);
  if (!actions) known.set(step, actions = normalise(step));
  return actions;
}

/** What was done in some turns. A refused step did nothing. */
export function actionsIn(turns: readonly Turn[]): Action[] {
  return turns.flatMap((turn) => turn.steps).filter((step) => !step.refused).flatMap(actionsOf);
}

/** Whether an action runs a program or calls a service. */
export function isCommand(action: Action): boolean {
  return action.step.kind === "shell" || action.step.kind === "mcp";
}

/** Whether an action tells one procedure from another. */
export function isDistinctive(action: Action): boolean {
  return action.purpose === "change" || action.purpose === "query";
}

export function isCodeEdit(action: Action): boolean {
  return /^(?:edit|write) (?:source|test)$/.test(action.verb);
}

function normalise(step: Step): Action[] {
  switch (step.kind) {
    case "meta":
      return [];
    case "shell":
      return shellActions(step);
    case "read":
    case "edit":
    case "write":
      return fileActions(step, step.kind, step.text);
    case "mcp":
      return [mcpAction(step)];
    case "skill":
      return [plain(step, `skill ${step.text.split(/\s/)[0]}`, "query")];
    case "other":
      return [plain(step, step.tool, effectsOf(step).readOnly ? "look" : "upkeep")];
    default:
      return [plain(step, step.kind, "look")];
  }
}

function plain(step: Step, verb: string, purpose: Purpose): Action {
  const empty = { target: "", modifiers: [], options: [], values: [], files: [] };
  return { ...empty, verb, purpose, destructive: null, text: step.text, step };
}

function fileActions(step: Step, operation: string, path: string): Action[] {
  const role = roleOf(path);
  if (role === "notes") return [];
  const name = fileName(path).toLowerCase();
  // Any change to code may bring a line in the README or the agent's instructions with it.
  const named = ["doc", "config", "data"].includes(role) &&
    !/^(?:readme|claude|agents|gemini)\b/.test(name);
  const purpose = operation === "read" ? "look" : named ? "change" : "upkeep";
  return [{
    ...plain(step, `${operation} ${role}`, purpose),
    target: named ? name.replace(/\d+/g, "*") : "",
    values: [{ option: "file", text: path }],
    files: [path],
  }];
}

function mcpAction(step: Step): Action {
  const { readOnly, destructive } = effectsOf(step);
  const verb = step.tool.replace(/^mcp__/, "").replaceAll("__", " ");
  const values = argumentsOf(step.text).map(([option, value]) => ({
    option,
    text: typeof value === "string" ? value : JSON.stringify(value),
  }));
  const options = values.map((value) => value.option).sort();
  const modifiers = readOnly ? [] : values.flatMap(argumentModifier).sort();
  const purpose = readOnly ? "query" : "change";
  return { ...plain(step, verb, purpose), modifiers, options, values, destructive };
}

/** The arguments of an MCP call; none when they were too long to be stored whole. */
export function argumentsOf(json: string): [string, unknown][] {
  try {
    return Object.entries(JSON.parse(json));
  } catch {
    return [];
  }
}
