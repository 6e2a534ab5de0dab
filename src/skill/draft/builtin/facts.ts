/** Everything that a draft says, drawn by code from all of a candidate's runs. @module */
import { generalise, type Template } from "../../../detect/generalise/template.ts";
import { stemsOf } from "../../../text/words.ts";
import { short } from "../../../ledger/format/paths.ts";
import { promptsOf } from "../../../session/run.ts";

import type { Question } from "../../document/read.ts";
import type { Source } from "../read_candidate.ts";
import { type Check, checksIn } from "./success_checks.ts";
import { withClearInputs } from "./inputs.ts";
import { timesSaid } from "../../check/said.ts";
import { dictationQuestions } from "./dictated.ts";
import { openPoints } from "./open_questions.ts";
import { type Pitfall, pitfallsIn } from "./pitfalls.ts";

import { type Said, saidIn } from "./persons_words.ts";
import { type DraftStep, draftSteps } from "./steps.ts";
import { namedValues, wordingOf } from "./naming.ts";
import { inSharedWords, type Theme } from "./themes.ts";

export interface Facts extends Said {
  title: string;
  /** The words of the title that the name is made of. */
  nameWords: string;
  /** The ways in which it was asked for, the most typical first. */
  askedAs: string[];
  /** How many runs did the work; dictations are not among them. */
  runs: number;
  /** In how many of them these very words were said. */
  timesSaid(words: string): number;
  /** The latest dictation, if there is one. */
  dictated: string;
  template: Template;
  steps: DraftStep[];
  checks: Check[];
  pitfalls: Pitfall[];
  questions: Question[];
}

const BRIEF_REQUEST = 4;

/** A request that the title already gives adds nothing, unless it is one of several to be met. */
function beyondTitle(requests: readonly Theme[], title: string, values: string[]): Theme[] {
  const occasional = stemsOf(values.join(" "));
  const given = new Set([...stemsOf(title), ...occasional]);
  return requests.filter(({ lead: { stems } }) => {
    const isBrief = requests.length === 1 && stems.length <= BRIEF_REQUEST;
    const namesOccasion = stems.some((stem) => occasional.includes(stem));
    return !(isBrief || namesOccasion) || stems.some((stem) => !given.has(stem));
  });
}

export function factsOf({ id, title, runs: all }: Source): Facts {
  const runs = all.filter(({ source }) => source !== "dictation");
  const dictation = all.findLast(({ source }) => source === "dictation");
  const dictated = dictation ? promptsOf(dictation).join("\n\n") : "";
  const template = withClearInputs(generalise(runs));
  const said = saidIn(runs, template);
  const requests = said.requests.flatMap(inSharedWords);
  const wording = wordingOf(title, runs, template);
  const steps = draftSteps(template, runs);
  return {
    ...said,
    requests: steps.length > 0
      ? beyondTitle(requests, wording.title, namedValues(runs, template))
      : requests,
    title: wording.title || `Procedure ${short(id)}`,
    nameWords: wording.nameWords,
    askedAs: wording.askedAs,
    runs: runs.length,
    timesSaid: (words) => timesSaid(words, runs),
    dictated,
    template,
    steps,
    checks: checksIn(runs, template, steps),
    pitfalls: pitfallsIn(runs, template, steps.some(({ kind }) => kind === "code")),
    questions: runs.length > 0
      ? openPoints(steps, said, template, runs.length)
      : dictationQuestions(dictated),
  };
}
