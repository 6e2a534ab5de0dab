/** Which of the steps that only some runs have are told, and what called for them. @module */
import { handsIn } from "../../../detect/find/routine.ts";
import { isAskedFor } from "../../../detect/request/asked.ts";
import { isVerb } from "../../../detect/request/synonyms.ts";
import { termsIn } from "../../../detect/request/terms.ts";
import { requestSentences } from "../../../detect/title/title.ts";
import { ownWords } from "../../../session/prompt.ts";
import { without } from "../../../text/collections.ts";
import { stemsOf } from "../../../text/words.ts";
import { inputsIn } from "./inputs.ts";
import { labelOf } from "./labels.ts";
import { goesWith } from "./commands.ts";
import { changesFile, type DraftStep } from "./draft_step.ts";
import { resumes, runsWith } from "./uses.ts";

const LONGEST_CUE = 100;
const MOST_OPTIONAL_CHECKS = 2;

/**
 * The shortest sentence, of the prompts that led to a step, that names it or has a word which most of
 * those prompts share. The words of the job's title do not count.
 */
function cueOf(step: DraftStep, title: readonly string[]): string | undefined {
  const uses = step.uses.filter(({ phase }) => step.when !== "asked" || phase !== "first");
  const prompts = [...new Set(uses.map(({ turn }) => turn))].map(({ prompt }) => ownWords(prompt));
  const isCommon = (stem: string): boolean =>
    step.when === "asked" &&
    prompts.filter((prompt) => stemsOf(prompt).includes(stem)).length >=
      Math.max(2, prompts.length / 2);
  // A verb such as "update" names too many things, except where it is all of the step's name.
  const names = stemsOf(changesFile(step) ? step.text.replace(/<.*/, "") : step.verb).filter((
    stem,
  ) => handsIn(step.verb) || !isVerb(termsIn(stem)[0]));
  const sentences = prompts.flatMap((prompt) =>
    requestSentences(prompt).filter((sentence) => prompt.includes(sentence))
  );
  return sentences.filter((sentence) => {
    const stems = without(stemsOf(sentence), title);
    return sentence.length <= LONGEST_CUE && !/\d/.test(sentence) && stems.length > 0 &&
      stems.some((stem) => isCommon(stem) || names.includes(stem));
  }).sort((a, b) => a.length - b.length)[0];
}

/** Edits that differ every time are strays where a named file or a command does the job. */
function isSideWork({ runs, when }: DraftStep, all: readonly DraftStep[], total: number): boolean {
  return runs * 3 < total * 2 &&
    all.some((other) =>
      other.runs > runs &&
      (changesFile(other) ||
        (when !== "always" && other.purpose === "change" && !handsIn(other.verb)))
    );
}

function isResumed({ verb }: DraftStep, all: readonly DraftStep[]): boolean {
  return all.some((other) =>
    other.verb === verb && other.when === "always" && resumes(other.uses[0].action)
  );
}

function isWorthTelling(step: DraftStep, all: readonly DraftStep[], runs: number): boolean {
  const { kind, when, purpose, text, uses, cue, verb } = step;
  const isLabelled = labelOf(step) !== undefined;
  if (kind === "code") return !isSideWork(step, all, runs);
  if (kind === "read") return true;
  if (purpose === "look" && verb.startsWith("git ") && !isLabelled && step.runs < runs) {
    return false;
  }
  const isTwin = (other: DraftStep): boolean => other.verb === verb && other.purpose === "look";
  if (
    purpose === "look" && isLabelled &&
    all.filter(isTwin).sort((a, b) => b.runs - a.runs)[0] !== step
  ) return false;
  if (text.startsWith("git stash pop")) {
    return all.some((other) =>
      other !== step && other.verb.startsWith("git stash") && other.when === "always"
    );
  }
  if (when === "always" || isResumed(step, all)) return true;
  if (
    kind !== "program" && !(isLabelled && purpose === "query") &&
    all.some((other) => other.when === "asked" && goesWith(uses, other.uses))
  ) return true;
  // What a few opening requests asked for by name was their own business.
  const isExtra = uses.every(({ phase, action, turn }) =>
    phase === "first" && isAskedFor(action, new Set(stemsOf(turn.prompt)))
  );
  if (isExtra && handsIn(verb) && step.runs < 3) return false;
  const isUsual = step.runs * 3 >= runs || runsWith(uses) * 2 >= runs;
  if (changesFile(step)) return isUsual || cue !== undefined;
  if (kind === "program") return isLabelled && isUsual;
  // A call that is given its code says no more than the tool's own description.
  if (kind === "mcp" && inputsIn(text).some((name) => /code|command/.test(name))) return false;
  if (purpose === "check") {
    const checks = all.filter((other) => other.purpose === "check" && other.kind !== "program");
    return all.some(changesFile) &&
      checks.sort((a, b) => b.runs - a.runs).indexOf(step) < MOST_OPTIONAL_CHECKS;
  }
  if (isLabelled) {
    return isUsual || purpose === "look" ||
      (/^git (?:add|commit|push)$/.test(verb) && runsWith(uses) * 3 >= runs);
  }
  return purpose === "change" && (cue !== undefined || runsWith(uses) >= Math.max(3, runs / 3));
}

/** Staging is told with the commit and on its terms, and a push is never freer than its commit. */
function withCommit(steps: DraftStep[]): DraftStep[] {
  const commit = steps.find(({ verb, uses }) => verb === "git commit" || resumes(uses[0].action));
  return steps.flatMap((step): DraftStep[] => {
    if (step.verb === "git add") {
      return commit ? [{ ...step, when: commit.when, cue: commit.cue }] : [];
    }
    const follows = step.verb === "git push" && commit && !resumes(commit.uses[0].action) &&
      commit.when !== "always" &&
      step.when !== "asked";
    return [follows ? { ...step, when: commit.when } : step];
  });
}

function settledWhen(
  step: DraftStep,
  all: readonly DraftStep[],
  runs: number,
): DraftStep["when"] {
  const { kind, when, purpose, verb } = step;
  // The records lack some of what was read, and of what was changed through the shell.
  if (kind === "read" || (kind === "code" && when === "sometimes")) return "always";
  const isNeeded = kind === "write" &&
    all.some((other) =>
      other !== step && other.when === "always" && other.text.includes(step.text)
    );
  if (isNeeded || isResumed(step, all)) return "always";
  // No run is the worse for a check of what it changed.
  if (when === "sometimes" && purpose === "check" && step.runs * 3 > runs) return "always";
  const isAfterwards = purpose === "change" && !handsIn(verb) &&
    all.slice(0, all.indexOf(step)).some(({ verb }) => verb === "git push");
  return when === "always" && isAfterwards && step.runs * 3 < runs * 2 ? "sometimes" : when;
}

export function worthTelling(
  steps: readonly DraftStep[],
  runs: number,
  title: string,
): DraftStep[] {
  const cued = steps.map((step) =>
    step.when !== "always" && step.kind !== "code" &&
      (changesFile(step) || step.purpose === "change" || step.purpose === "upkeep")
      ? { ...step, cue: cueOf(step, stemsOf(title)) }
      : step
  );
  return withCommit(cued.filter((step) => isWorthTelling(step, cued, runs)))
    .map((step, at, all): DraftStep => ({
      ...step,
      when: settledWhen(step, all, runs),
      cue: all.slice(0, at).some(({ cue }) => cue === step.cue) ? undefined : step.cue,
    }));
}
