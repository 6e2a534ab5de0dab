/** On what terms a step is done: always, if needed or on request, and after which words. @module */
import { changes } from "../../../detect/action/action.ts";
import { handsIn } from "../../../detect/find/routine.ts";
import { isVerb } from "../../../detect/request/synonyms.ts";
import { termsIn } from "../../../detect/request/terms.ts";
import { requestSentences } from "../../../detect/title/title.ts";
import { ships } from "../../../session/delivery.ts";
import { ownWords } from "../../../session/prompt.ts";
import { without } from "../../../text/collections.ts";
import { stemsOf } from "../../../text/words.ts";
import { changesFile, type DraftStep, setsVersion } from "./draft_step.ts";
import { comesLater, ownUses, resumes, runsWith, TAG_PUSH, type Use } from "./uses.ts";

type When = DraftStep["when"];

const LONGEST_CUE = 100;
const NEARLY_ALL = 0.8;

/** Going by the step's own uses; `withConditions` then weighs it among the others. */
export function whenOf(uses: readonly Use[], runs: number): When {
  if (runsWith(ownUses(uses)) * 2 >= runs) return "always";
  return changes(uses[0].action) && comesLater(uses) ? "asked" : "sometimes";
}

/** A verb such as "update" names too many things, except where it is all of the step's name. */
function namesOf(step: DraftStep): string[] {
  return stemsOf(changesFile(step) ? step.text.replace(/<.*/, "") : step.verb)
    .filter((stem) => handsIn(step.verb) || !isVerb(termsIn(stem)[0]));
}

/**
 * The shortest sentence, of the prompts that led to a change, that names it or has a word which most
 * of those prompts share. The words of the job's title do not count.
 */
export function cueOf(step: DraftStep, title: string): string | undefined {
  const { when, kind, uses } = step;
  if (when === "always" || kind === "code" || !changes(uses[0].action)) return undefined;
  const led = uses.filter(({ phase }) => when !== "asked" || phase !== "first");
  const prompts = [...new Set(led.map(({ turn }) => turn))].map(({ prompt }) => ownWords(prompt));
  const [names, said] = [namesOf(step), prompts.map(stemsOf)];
  const isCommon = (stem: string): boolean =>
    when === "asked" &&
    said.filter((stems) => stems.includes(stem)).length >= Math.max(2, said.length / 2);
  return prompts
    .flatMap((prompt) => requestSentences(prompt).filter((sentence) => prompt.includes(sentence)))
    .filter((sentence) =>
      sentence.length <= LONGEST_CUE && !/\d/.test(sentence) &&
      without(stemsOf(sentence), stemsOf(title))
        .some((stem) => isCommon(stem) || names.includes(stem))
    ).sort((a, b) => a.length - b.length)[0];
}

/** It starts the rebase that another step goes on with, or writes the file that another is given. */
export function isNeededByAnother(step: DraftStep, all: readonly DraftStep[]): boolean {
  return all.some((other) =>
    other !== step && other.when === "always" &&
    (step.kind === "write"
      ? other.text.includes(step.text)
      : other.verb === step.verb && resumes(other.uses[0].action))
  );
}

/** A tag may go along with its branch in some runs, and on its own in others. */
export function pushesTagOf({ uses }: DraftStep, all: readonly DraftStep[]): boolean {
  return uses[0].kind === TAG_PUSH && all.some(({ verb }) => verb === "git tag");
}

function whenAmong(step: DraftStep, all: readonly DraftStep[], runs: number): When {
  const { kind, when, purpose, verb } = step;
  // The records lack some of what was read, and of what was changed through the shell.
  if (kind === "read" || (kind === "code" && when === "sometimes")) return "always";
  if (isNeededByAnother(step, all)) return "always";
  const tag = all.find((other) => other.verb === "git tag");
  if (tag && when !== "always" && (pushesTagOf(step, all) || setsVersion(step, all))) {
    return tag.when;
  }
  // No run is the worse for a check of what it changed.
  const isChecked = all.some((other) => other.purpose === "check" && other.when === "always");
  if (purpose === "check" && !isChecked && step.runs * 3 > runs) return "always";
  const goesOut = verb !== "git tag" && ships({ verb, changes: purpose === "change" });
  if (goesOut && step.runs < runs * NEARLY_ALL) return "asked";
  // Staging is done on the commit's terms, and a push that is not the rule is the person's to ask for.
  const commit = all.find((other) => other.verb === "git commit" && !resumes(other.uses[0].action));
  if (commit && verb === "git add") return commit.when;
  if (verb === "git push" && (when !== "always" || (commit && commit.when !== "always"))) {
    return "asked";
  }
  const isAfterPush = all.slice(0, all.indexOf(step)).some((other) =>
    other.verb === "git push" && other.runs > step.runs
  );
  const isFollowUp = isAfterPush && purpose === "change" && !handsIn(verb);
  return when === "always" && isFollowUp && step.runs < runs * NEARLY_ALL ? "sometimes" : when;
}

/** The same words are quoted once, and a step that is always done needs none. */
export function withConditions(steps: readonly DraftStep[], runs: number): DraftStep[] {
  return steps.map((step, at) => {
    const isNew = !steps.slice(0, at).some(({ cue }) => cue === step.cue);
    const when = whenAmong(step, steps, runs);
    return { ...step, when, cue: isNew && when !== "always" ? step.cue : undefined };
  });
}
