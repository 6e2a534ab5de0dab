/** Reduces a shell line to its actions, for `actionsOf` in action.ts. @module */
import { commandEffects, verbOf } from "../../session/effects/effects.ts";
import { parseShell, type ShellCommand } from "../../session/shell/parse.ts";
import type { Action, StepWithInputs } from "./types.ts";
import { apiCallOf } from "./api_call.ts";
import { roleOf } from "./file_role.ts";
import { flagModifiers, variableModifiers } from "./modifiers.ts";
import { withOperation } from "./operation.ts";
import { purposeByName, purposeOf } from "./purpose.ts";
import { isShellControl } from "../../session/shell/incidental.ts";
import { withoutLauncher } from "../../session/shell/launcher.ts";

export function shellActions(step: StepWithInputs): Action[] {
  const actions: Action[] = [];
  let enter = "";
  let exported = "";
  let inScratch = false;
  let pipeline: string[] = [];
  for (const command of parseShell(step.text)) {
    const text = command.text.replace(/ 2>&1$/, "");
    pipeline = command.piped ? [...pipeline.slice(-8), text] : [text];
    if (command.program === "cd") {
      enter = /^[/~]|^\.?$/.test(command.args[0] ?? "") ? "" : `${text} && `;
      inScratch = /mktemp|^\$\{?te?mp/i.test(command.args[0] ?? "") ||
        roleOf(`${command.args[0]}/`) === "scratch" || (inScratch && enter !== "");
    }
    if (command.program === "export" && exported.length < 400) exported += `${text} && `;
    if (isShellControl(command.program) && command.writes.length === 0) continue;
    const action = commandAction(command, step.inputs ?? []);
    if (command.piped && action.purpose === "look") continue;
    // What is tried out in a temporary folder tests the work, and is no step of it.
    const trial = inScratch || roleOf(command.program) === "scratch";
    if (trial && action.purpose === "change") action.purpose = "upkeep";
    const bare = enter + pipeline.join(" | ");
    const own = standsAlone(bare, step.text) ? exported + bare : bare;
    actions.push({ ...action, text: standsAlone(own, step.text) ? own : step.text, step });
  }
  return actions;
}

/** A command needs the rest of its line when that holds its heredoc or sets its variables. */
function standsAlone(command: string, line: string): boolean {
  if (/<<-? ?["']?[A-Za-z]/.test(command) && !command.includes("\n")) return false;
  return [...command.matchAll(/\$\{?([A-Za-z_]\w*)/g)].slice(0, 20).every(([, name]) =>
    !line.includes(`${name}=`) && !line.includes(`for ${name} in`)
  );
}

function commandAction(typed: ShellCommand, inputs: string[]): Omit<Action, "text" | "step"> {
  const command = withoutLauncher(typed);
  const { readOnly, destructive, reads, writes } = commandEffects(command);
  const call = apiCallOf(command);
  let verb = call ? `${call.method} ${call.template}` : verbOf(command);
  let purpose = isShellControl(command.program) ? "upkeep" : purposeOf(verb, readOnly);
  const onlySaves = writes.length > 0 &&
    purposeOf(verb, commandEffects({ ...command, writes: [] }).readOnly) === "look";
  if (onlySaves) purpose = "upkeep";
  let guess: string | undefined;
  if (call) purpose = /^(?:GET|HEAD)$/.test(call.method) ? "query" : "change";
  else if (purpose === "change") {
    ({ verb, guess } = withOperation(verb, command, inputs));
    if (!destructive) purpose = purposeByName(verb);
  }
  const words = wordsOf(command, verb);
  if (purpose === "upkeep" && words.modifiers.some((word) => word !== "--amend")) {
    purpose = "change";
  }
  const files = [...writes, ...reads];
  return { ...words, verb, guess, target: "", files, purpose, destructive };
}

function wordsOf(
  command: ShellCommand,
  verb: string,
): Pick<Action, "modifiers" | "options" | "values"> {
  const modifiers = new Set(variableModifiers(command.text));
  const options = new Set<string>();
  const values: Action["values"] = [];
  const subcommands = verb.split(" ").slice(1);
  let option = "";
  for (const arg of command.args) {
    const meant = flagModifiers(verb, arg);
    const flag = /^(--?[a-zA-Z][\w-]*)(?:=([^]*))?$/.exec(arg);
    if (meant.length > 0) meant.forEach((word) => modifiers.add(word));
    else if (flag) {
      options.add(flag[1]);
      if (flag[2]) values.push({ option: flag[1], text: flag[2] });
    } else if (arg === subcommands[0]) subcommands.shift();
    else if (!/^-{0,2}$/.test(arg)) values.push({ option, text: arg });
    option = flag && !flag[2] && meant.length === 0 ? flag[1] : "";
  }
  values.push(...command.writes.map((text) => ({ option: "file", text })));
  return { modifiers: [...modifiers].sort(), options: [...options].sort(), values };
}
