/** All that a candidate's runs did, each thing with its kind, so that like things can be counted. @module */
import { type Action, actionsOf, changes } from "../../../detect/action/action.ts";
import { withoutTakenBack } from "../../../detect/action/detours.ts";
import { strictKeyOf } from "../../../detect/action/same_step.ts";
import { actionsToFollow } from "../../../detect/action/set_up.ts";
import { withoutMessages } from "../../../detect/generalise/past_values.ts";
import { withSourceText } from "../../../detect/generalise/source_text.ts";
import { withFileList } from "../../../detect/generalise/template_steps.ts";
import { openingOf } from "../../../detect/request/opening.ts";
import { requestTerms } from "../../../detect/request/terms.ts";
import type { Run } from "../../../session/run.ts";
import { parseShell } from "../../../session/shell/parse.ts";
import type { Step, Turn } from "../../../session/types.ts";
import { shellQuote } from "../../../text/shell_quote.ts";
import { stopsAtConflict } from "../../check/evidence.ts";
import { portable } from "./portable.ts";

export interface Use {
  /** The same for two uses that do the same thing, whatever their values. */
  kind: string;
  /** Its text is a stretch of the recorded line. */
  action: Action;
  /** The command itself, where the action wraps it. */
  inner?: Action;
  /** The words before it there. */
  wrapper?: string;
  run: number;
  session: string;
  /** Its place among the uses of its run. */
  at: number;
  turn: Turn;
  /** It was done for the run's first request, for a follow-up, or in the turn after the run. */
  phase: "first" | "later" | "next";
}

export const BRANCHES_OFF = /\bgit (?:checkout|switch) (?:-\S+ )*-[bcB] /;
export const TAG_PUSH = "git push of a tag";
/** A pattern for the usual names of the branch that all work ends in. */
export const MAIN = "(?:main|master|trunk|develop)";

/** Programs that only set up an environment, and the flag after which the real command stands. */
const WRAPPERS: readonly [verb: RegExp, flag: RegExp][] = [
  [/^nix(?: develop| shell|-shell)\b/, /^(?:-c|--command|--run)$/],
  [/^(?:(?:mise|aws-vault) exec|(?:op|doppler|infisical) run|dotenvx?)\b/, /^--$/],
];

/** A command in a wrapper is known by what is wrapped, and repeated with the wrapper. */
function unwrapped(action: Action): Pick<Use, "action" | "inner" | "wrapper">[] {
  const flag = WRAPPERS.find(([verb]) => verb.test(action.verb))?.[1];
  const [program] = action.verb.split(" ");
  const args = flag && parseShell(action.text).find((each) => each.program === program)?.args;
  const words = args?.slice(args.findIndex((arg) => flag!.test(arg)) + 1 || args.length) ?? [];
  if (words.length === 0) return [{ action }];
  const text = words.length === 1 ? words[0] : words.map(shellQuote).join(" ");
  return actionsOf({ ...action.step, text }).filter(({ purpose }) => purpose !== "look")
    .map((inner) => {
      return {
        action: { ...inner, text: action.text, step: action.step },
        inner: { ...inner, step: action.step },
        wrapper: [program, ...args!.slice(0, -words.length)].join(" "),
      };
    });
}

/** Whether it goes on with a merge or a rebase that stopped at a conflict. */
export function resumes({ verb, options }: Action): boolean {
  return verb === "git commit"
    ? options.join() === "--no-edit"
    : verb.startsWith("git ") && options.includes("--continue");
}

function givesUp({ verb, options, modifiers }: Action): boolean {
  return verb.startsWith("git ") &&
    [...options, ...modifiers].some((flag) => /^--(?:abort|skip|quit)$/.test(flag));
}

/** Looking is a step only where the same look recurs. A server's name differs between machines. */
function kindOf(action: Action, onlyLooks: boolean): string {
  const { step, purpose, text, verb } = action;
  if (step.kind === "mcp") return strictKeyOf({ ...action, verb: verb.split(" ").at(-1)! });
  if (resumes(action)) return `${verb} resumed`;
  if (BRANCHES_OFF.test(text)) return "git branch off";
  if (
    verb === "git push" && action.modifiers.length === 0 && / (?:--tags|v\d\S*)$/.test(text) &&
    action.values.length < 3
  ) return TAG_PUSH;
  if (verb === "git log" && text.includes("..")) return "git log of a range";
  return step.kind === "shell" && purpose === "look" && !onlyLooks
    ? portable(withoutMessages(text))
    : strictKeyOf({ ...action, verb: verb.replace(" ./", " ") });
}

/** Leaves out the likes of the `cat` that hands a heredoc to a command. */
function actionsIn(step: Step): Action[] {
  if (step.refused || (step.subagent && step.kind === "read")) return [];
  return actionsToFollow(step).filter((action, _, all) =>
    all.length === 1 || action.purpose !== "look" || action.values.length > 0 ||
    action.verb.includes(" ")
  );
}

/** What failed is among them, since it shows what was tried and when. What was taken back is not. */
export function usesIn(runs: readonly Run[], nextTurns: readonly (Turn | undefined)[]): Use[] {
  const done = runs.map(({ turns }, run) =>
    [...turns, nextTurns[run] ?? []].flat().flatMap((turn) =>
      turn.steps.flatMap(actionsIn).map((action) => ({ turn, action }))
    )
  );
  const onlyLooks = done.every((all, run) =>
    all.every(({ turn, action }) => turn === nextTurns[run] || !changes(action))
  );
  return runs.flatMap(({ turns, session }, run) => {
    const request = requestTerms(openingOf(turns).prompt);
    const meant = new Set(withoutTakenBack(done[run].map(({ action }) => action), request));
    const first = turns.find(({ steps }) => steps.length > 0);
    return done[run].filter(({ action }) => meant.has(action) && !givesUp(action)).flatMap((
      { turn, action },
    ) => unwrapped(withFileList(withSourceText(action))).map((one) => ({ turn, ...one }))).map((
      { turn, action, inner, wrapper },
      at,
    ): Use => ({
      kind: kindOf(action, onlyLooks),
      action,
      inner,
      wrapper,
      run,
      session: session ?? String(run),
      at,
      turn,
      phase: turn === first ? "first" : turn === nextTurns[run] ? "next" : "later",
    }));
  });
}

export function runsWith(uses: readonly Use[]): number {
  return new Set(uses.map(({ run }) => run)).size;
}

export function sessionsWith(uses: readonly Use[]): number {
  return new Set(uses.map(({ session }) => session)).size;
}

/** Those of the runs themselves, without the turns after them. */
export function ownUses(uses: readonly Use[]): Use[] {
  return uses.filter(({ phase }) => phase !== "next");
}

export function hasWorked({ action }: Use): boolean {
  return action.step.outcome !== "failed" || stopsAtConflict(action.step);
}

/** Whether most runs that have it did it only after a further prompt. */
export function comesLater(uses: readonly Use[]): boolean {
  return runsWith(uses.filter(({ phase }) => phase === "first")) * 2 < runsWith(uses);
}
