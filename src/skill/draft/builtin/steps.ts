/** A draft's steps: each kind of thing that recurs in the runs, in its usual form and order. @module */
import { argumentsOf } from "../../../detect/action/action.ts";
import { VERSION } from "../../../detect/generalise/pieces.ts";
import {
  type Template,
  templateOf,
  type TemplateStep,
} from "../../../detect/generalise/template.ts";
import { withoutReplaced } from "../../../detect/generalise/variants.ts";
import type { Run } from "../../../session/run.ts";
import type { Turn } from "../../../session/types.ts";
import { groupBy } from "../../../text/collections.ts";
import { INPUT } from "../../document/commands.ts";
import { withBranches } from "./branches.ts";
import { columnOf, inUsualSetting, recurringCommands } from "./commands.ts";
import { cueOf, whenOf, withConditions } from "./conditions.ts";
import type { DraftStep } from "./draft_step.ts";
import { fileSteps } from "./files.ts";
import { inputsIn, withClearInputs } from "./inputs.ts";
import { inUsualOrder } from "./order.ts";
import { withInputs } from "./persons_words.ts";
import { portable } from "./portable.ts";
import { sharedFormOf } from "./shared_form.ts";
import { worthTelling } from "./worth.ts";
import { ownUses, runsWith, type Use, usesIn } from "./uses.ts";

const INLINE_SCRIPT = /^(?:python[\d.]*|node|ruby|perl) (?:- ?<<|<<|-[ce] )/;

/**
 * A call's arguments. A text that one run alone sent is an input too, and an input for a number or a
 * list stands without quotes, or an agent would send it as text.
 */
function callOf({ text, uses }: TemplateStep): string {
  const sent = uses.flatMap(({ step }) => argumentsOf(step.text));
  return text.replace(
    /"([\w-]{1,60})":("(?:[^"\\]|\\.)*")/g,
    (whole, name: string, value: string) => {
      const values = sent.filter(([key]) => key === name).map(([, each]) => each);
      const input = `<${
        name.replace(/([a-z])([A-Z])/g, "$1-$2").replaceAll("_", "-").toLowerCase()
      }>`;
      if (/^"<[\w-]+>"$/.test(value)) {
        return values.some((each) => typeof each !== "string") ? `"${name}":${input}` : whole;
      }
      const times = values.filter((each) => JSON.stringify(each) === value).length;
      return times === 1 && uses.length > 1 ? `"${name}":"${input}"` : whole;
    },
  );
}

/** A version may also stand where the template saw no value, as before a heredoc. */
function withVersions({ text, uses }: TemplateStep, { bindings }: Template): string {
  const values = [...bindings[uses.findLast(({ variant }) => !variant)!.run]];
  return text.replace(new RegExp(VERSION, "g"), (version) => {
    const name = values.find(([, value]) => value === version)?.[0];
    return name ? `<${name}>` : version;
  });
}

function stepOf(
  uses: readonly Use[],
  runs: number,
  kind: DraftStep["kind"],
  text: string,
): DraftStep {
  const { step: { tool }, verb, purpose, destructive } = uses.at(-1)!.action;
  const when = whenOf(uses, runs);
  return {
    kind,
    tool,
    verb,
    text,
    purpose,
    destructive,
    runs: runsWith(ownUses(uses)),
    when,
    uses,
  };
}

function commandSteps(
  uses: readonly Use[],
  step: TemplateStep,
  template: Template,
  runs: readonly Run[],
): DraftStep[] {
  const as = (kind: DraftStep["kind"], text: string): DraftStep =>
    stepOf(uses, runs.length, kind, text);
  if (step.kind === "mcp") return [{ ...as("mcp", portable(callOf(step))), tool: step.tool }];
  if (step.kind === "skill") return [as("skill", step.text.split(/\s/)[0])];
  const alike = inUsualSetting(uses);
  const [[wrapper, wrapped]] = [...groupBy(alike, (use) => use.wrapper)].sort(([, a], [, b]) =>
    runsWith(b) - runsWith(a)
  );
  const general = portable(withVersions(step, template)).replace(
    /(?<= )[\w./-]*<(?:add-)?files>[\w./-]*/,
    "<files>",
  );
  const text = sharedFormOf(alike, wrapper ? undefined : general, template, runs);
  const isOpenScript = text !== undefined && INLINE_SCRIPT.test(text) && inputsIn(text).length > 0;
  // What a wrapper is given can hold a loop or a pipe of one occasion, which no word gives away.
  const isPlain = !wrapper || !/[;|]/.test(text ?? "");
  if (text !== undefined && !isOpenScript && isPlain) return [as("shell", text)];
  const inner = alike.map((use) => ({ ...use, action: use.inner ?? use.action }));
  // A wrapper that one run alone had may hold that run's profile or secrets.
  const bare = wrapper && runsWith(wrapped) > 1 && sharedFormOf(inner, general, template, runs);
  if (bare) return [{ ...as("wrapped", bare), tool: portable(wrapper) }];
  const { verb, purpose } = uses.at(-1)!.action;
  return purpose === "look" || purpose === "upkeep" && !verb.includes(" ")
    ? []
    : [as("program", verb)];
}

/** A step that a longer stretch of a recorded line holds would be run twice. */
function isInsideAnother(step: DraftStep, at: number, all: readonly DraftStep[]): boolean {
  if (step.kind === "program") {
    return all.findIndex(({ kind, text }) => kind === "program" && text === step.text) < at;
  }
  const holds = (other: DraftStep, place: number): boolean =>
    other.text === step.text ? place < at : other.text.includes(step.text) ||
      (other.verb !== step.verb && other.text.includes(`&& ${step.verb}`)) ||
      (other.verb !== step.verb && other.text.startsWith(`${step.verb} `) &&
        other.text.includes(" && "));
  const lines = new Set(step.uses.map(({ action }) => action.step));
  return step.kind === "shell" &&
    all.some((other, place) =>
      other.kind === "shell" && other.uses.some(({ action }) => lines.has(action.step)) &&
      holds(other, place)
    );
}

/** An input may stand for a part of a path, but not for the file, or no file would ever be named. */
function pathOf(path: string, template: Template, run: number): string {
  const general = withInputs(path, template, run);
  const hidesFile = !general.includes(".") ||
    inputsIn(general).some((name) => /files?$|doc-name/.test(name));
  return portable(hidesFile ? path : general);
}

/** A new file that a command goes on to name has the command's input in its path. */
function asInCommands(path: string, commands: readonly DraftStep[]): string {
  const blank = (text: string): string => text.replace(INPUT, "<>");
  return commands.flatMap(({ text }) => text.split(" ")).find((word) =>
    blank(word) === blank(path)
  ) ?? path;
}

/** A forge's API reaches the discussion of a pull request as that of an issue. */
function withOneNumber(steps: DraftStep[]): DraftStep[] {
  const isOfPull = steps.some(({ text }) => text.includes("/pulls/<pr-number>")) &&
    !steps.some(({ verb }) => verb.includes(" issue "));
  return steps.map((step) =>
    isOfPull
      ? { ...step, text: step.text.replace("/issues/<issue-number>", "/issues/<pr-number>") }
      : step
  );
}

export function draftSteps(
  runs: readonly Run[],
  nextTurns: readonly (Turn | undefined)[],
  title: string,
): { steps: DraftStep[]; template: Template } {
  const uses = usesIn(runs, nextTurns);
  const groups = inUsualOrder(
    recurringCommands(uses, runs.length).map((uses) => ({ uses, column: columnOf(uses) })),
  );
  const columns = withoutReplaced(groups.map(({ column }) => column));
  const template = withClearInputs(templateOf(columns, runs.length), runs);
  const whole = runs.map((run, at) => ({
    ...run,
    turns: [...run.turns, nextTurns[at] ?? []].flat(),
  }));
  const commands = groups.filter(({ column }) => columns.includes(column))
    .flatMap(({ uses }, at) => commandSteps(uses, template.steps[at], template, whole));
  const files = fileSteps(ownUses(uses), runs.length, (path, run) => pathOf(path, template, run))
    .map(({ uses, kind, text }) => stepOf(uses, runs.length, kind, asInCommands(text, commands)));
  const helpers = [...groupBy(ownUses(uses), ({ action }) => action.step.kind)]
    .filter(([kind, same]) =>
      (kind === "agent" || kind === "web") && runsWith(same) * 2 > runs.length
    )
    .map(([kind, same]) => stepOf(same, runs.length, kind, ""));
  const cued = inUsualOrder([...commands, ...files, ...helpers])
    .map((step) => ({ ...step, cue: cueOf(step, title) }));
  const told = withConditions(worthTelling(cued, runs.length), runs.length)
    .filter((step, at, all) => !isInsideAnother(step, at, all));
  return { steps: withBranches(withOneNumber(told), template), template };
}
