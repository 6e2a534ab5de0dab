/** Fits the inputs that name branches to each other. @module */
import type { Template } from "../../../detect/generalise/template.ts";
import { INPUT } from "../../document/commands.ts";
import type { DraftStep } from "./draft_step.ts";
import { inputsIn } from "./inputs.ts";
import { BRANCHES_OFF } from "./uses.ts";

const STARTED = new RegExp(`${BRANCHES_OFF.source}(\\S+)`);
const PUSHED = /(?<=\bgit push(?: -\S+){0,3} \w+ )[\w./-]*<[a-z-]*branch>[\w./-]*(?= |$)/;

function isSameInRuns(one: string, other: string, { bindings }: Template): boolean {
  const bound = bindings.filter((values) =>
    inputsIn(one + other).every((name) => values.has(name))
  );
  return bound.length > 0 &&
    bound.every((values) =>
      new Set([one, other].map((text) => text.replace(INPUT, (_, name) => values.get(name)!)))
        .size === 1
    );
}

/** The branch that is merged in is not the one that is pushed, so they cannot share an input. */
function withBaseBranch(steps: DraftStep[]): DraftStep[] {
  const names = (verbs: RegExp): boolean =>
    steps.some(({ verb, text }) => verbs.test(verb) && text.includes("<branch>"));
  if (!names(/^git push$/) || !names(/^git (?:merge|rebase)$/)) return steps;
  return steps.map((step) =>
    /^git (?:fetch|merge|rebase)$/.test(step.verb)
      ? { ...step, text: step.text.replaceAll("<branch>", "<base-branch>") }
      : step
  );
}

/**
 * A push names the branch that the draft started, or else one whole input. What the names of past
 * branches began with, such as their author's, would send it to another.
 */
export function withBranches(steps: DraftStep[], template: Template): DraftStep[] {
  const started = steps.map(({ text }) => STARTED.exec(text)?.[1]).find(Boolean);
  const nameOf = (pushed: string): string => {
    if (!started) return "<branch>";
    return isSameInRuns(started, pushed, template) ? started : pushed;
  };
  return withBaseBranch(
    steps.map((step) => ({ ...step, text: step.text.replace(PUSHED, nameOf) })),
  );
}

/** Past branches are examples only of how to name a new one. */
export function startsBranch({ text }: DraftStep): boolean {
  return BRANCHES_OFF.test(text) || /\bgit branch -m /.test(text);
}
