/** The template's steps that an agent needs to be told, in the form that a skill gives them. @module */
import { actionsOf, argumentsOf, isCodeEdit } from "../../../detect/action/action.ts";
import type { Template, TemplateStep } from "../../../detect/generalise/template.ts";
import { type Run, stepsOf } from "../../../session/run.ts";
import { INPUT } from "../../document/commands.ts";
import { portable } from "./portable.ts";
import { sharedFormOf } from "./shared_form.ts";
import { withSourceText } from "../../../detect/generalise/source_text.ts";
import { VERSION } from "../../../detect/generalise/pieces.ts";
import { groupBy } from "../../../text/collections.ts";
import { GAP } from "../../../text/shorten.ts";
import { asRepeatable } from "./persons_words.ts";

export interface DraftStep
  extends Pick<TemplateStep, "tool" | "text" | "runs" | "destructive" | "purpose"> {
  /**
   * `code` stands for the edits that differ every time, and `resume` for a `--continue`. A `program`
   * ran with other arguments every time, so its text is only its name.
   */
  kind: TemplateStep["kind"] | "code" | "resume" | "program";
  /** Too few runs have it for its place among the others to be known. */
  isOccasional: boolean;
}

const RESUMES = /^git (?:(rebase|merge|cherry-pick|revert) --continue\b|commit --no-edit$)/;
const INLINE_SCRIPT = /^(?:python[\d.]*|node|ruby|perl) (?:- ?<<|<<|-[ce] )[^\n]*\n/;
/** A command that does or asks something is told when this many runs have it, be they under half. */
const FEWEST_RUNS = 3;
const UNTOLD = ["search", "agent", "meta", "other"];

function varies({ text, uses }: TemplateStep): boolean {
  return text.includes("<") || new Set(uses.map(({ action }) => action.text)).size > 1;
}

/** A command that was too long to record whole never ran in the form that is left of it. */
function isWhole(command: string): boolean {
  return !command.includes(GAP) && !command.endsWith("…");
}

function isOccasional(step: TemplateStep, runs: number): boolean {
  const isRecent = step.uses.at(-2)?.run === runs - 2;
  return step.runs * 2 < runs && !isRecent;
}

/** Housework that half the runs did without is no part of the procedure. */
function isWorthTelling(step: TemplateStep, runs: number): boolean {
  const { kind, text, purpose } = step;
  if (UNTOLD.includes(kind) || (kind !== "shell" && text.startsWith("~/.claude/"))) return false;
  const isTelling = step.runs >= FEWEST_RUNS && (purpose === "change" || purpose === "query") &&
    (kind === "shell" || kind === "mcp");
  if (isOccasional(step, runs) && !isTelling) return false;
  if (kind === "shell" && !isWhole(text)) return false;
  if (kind !== "shell" || step.destructive) return true;
  // A script that was typed out anew each time is no command to repeat.
  const typed = new Set(step.uses.map(({ action }) => action.text));
  if (INLINE_SCRIPT.test(text) && typed.size === step.runs && step.runs > 1 && !text.match(INPUT)) {
    return false;
  }
  return purpose === "upkeep" ? step.runs > runs / 2 : purpose !== "check" || step.runs >= runs / 2;
}

/** An input for a number or a list stands without quotes, or an agent would send it as text. */
function withTypes({ text, uses }: TemplateStep): string {
  const untyped = uses.flatMap(({ step }) => argumentsOf(step.text)).filter(([, value]) =>
    typeof value !== "string"
  );
  return text.replace(
    /"([\w-]{1,60})":"(<[\w-]{1,41}>)"/g,
    (whole, name, input) => untyped.some(([key]) => key === name) ? `"${name}":${input}` : whole,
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

function draftStep(step: TemplateStep, template: Template, all: readonly Run[]): DraftStep {
  const { kind, tool, runs, destructive, purpose, uses } = step;
  const shared = { tool, runs, destructive, purpose, isOccasional: isOccasional(step, all.length) };
  if (uses.some(({ action }) => isCodeEdit(action)) && varies(step)) {
    return { ...shared, kind: "code", text: "" };
  }
  if (kind === "mcp") return { ...shared, kind, text: portable(withTypes(step)) };
  const own = portable(withVersions(step, template));
  const text = kind === "shell" ? sharedFormOf(step, own, template, all) : own;
  return text === undefined || (kind === "shell" && !isWhole(text))
    ? { ...shared, kind: "program", text: uses.at(-1)!.action.verb }
    : { ...shared, kind, text };
}

/**
 * A rebase that stops at a conflict counts as failed, which leaves its `--continue` as the step.
 * The start is put back in the form that went through most often, and takes the place of the fix.
 */
function withStarts(steps: DraftStep[], template: Template, runs: readonly Run[]): DraftStep[] {
  return steps.reduce((earlier: DraftStep[], step) => {
    const resumes = RESUMES.exec(step.text);
    if (!resumes) return [...earlier, step];
    const verb = resumes[1] ?? "merge";
    const starts = (text: string): boolean =>
      text.startsWith(`git ${verb} `) && !/ --(?:continue|abort|skip|quit)\b/.test(text);
    const forms = runs.flatMap((each, run) =>
      stepsOf(each).filter(({ outcome }) => outcome === "ok").flatMap(actionsOf)
        .map((action) => withSourceText(action).text).filter(starts)
        .map((text) => asRepeatable(text, template, run))
    );
    const [[start] = []] = [...groupBy(forms.reverse(), (text) => text)]
      .sort((a, b) => b[1].length - a[1].length);
    const before = earlier.slice(
      0,
      earlier.findLastIndex(({ kind, text }) => kind !== "code" && !text.startsWith("git add ")) +
        1,
    );
    if (!start && !resumes[1]) return [...earlier, step];
    const missing = start && !before.some(({ text }) => starts(text));
    return [...before, ...missing ? [{ ...step, text: start }] : [], { ...step, kind: "resume" }];
  }, []);
}

/** A run that began in the middle of a merge puts its conclusion before the next one's start. */
function mergeFirst(steps: DraftStep[]): DraftStep[] {
  const end = steps.findIndex(({ text }) => text === "git commit --no-edit");
  const start = steps.findIndex(({ text }) => text.startsWith("git merge "));
  if (end < 0 || start < end) return steps;
  const before = steps.slice(0, end).filter(({ text }) => !text.startsWith("git add "));
  return [...before, ...steps.slice(end + 1, start + 1), steps[end], ...steps.slice(start + 1)];
}

/** Runs that went round twice can put the changes after the commit that holds them. */
function codeFirst(steps: DraftStep[]): DraftStep[] {
  const staging = steps.findIndex(({ text }) => /^git (?:add|commit) /.test(text));
  const code = steps.findIndex(({ kind }) => kind === "code");
  return staging < 0 || code < staging
    ? steps
    : steps.toSpliced(code, 1).toSpliced(staging, 0, steps[code]);
}

/** A step that a longer stretch of the same recorded line holds would be run twice. */
function isInsideAnother(step: TemplateStep, steps: readonly TemplateStep[]): boolean {
  const { step: line, action } = step.uses.findLast(({ variant }) => !variant)!;
  return step.kind === "shell" &&
    steps.some((other, at) =>
      other.uses.some((use) =>
        !use.variant && use.step === line && use.action.text.includes(action.text) &&
        (use.action.text !== action.text || at < steps.indexOf(step))
      )
    );
}

export function draftSteps(template: Template, runs: readonly Run[]): DraftStep[] {
  const worth = template.steps.filter((step) => isWorthTelling(step, runs.length));
  const told = worth.filter((step) => !isInsideAnother(step, worth)).map((step) =>
    draftStep(step, template, runs)
  ).filter((step) => step.kind !== "program" || step.runs * 2 > runs.length);
  const commits = told.some(({ text }) => text.includes("git commit"));
  return withStarts(mergeFirst(codeFirst(told)), template, runs).filter((step, at, all) =>
    step.kind === "code" || step.kind === "program"
      ? all.findIndex(({ kind, text }) => kind === step.kind && text === step.text) === at
      : (step.text !== all[at - 1]?.text || step.tool !== all[at - 1].tool) &&
        (commits || !/^git add .*</.test(step.text))
  );
}
