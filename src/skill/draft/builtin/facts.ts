/** Everything that a draft says, drawn by code from all of a candidate's runs. @module */
import { type Template } from "../../../detect/generalise/template.ts";
import { short } from "../../../ledger/format/paths.ts";
import { promptsOf } from "../../../session/run.ts";

import type { Question } from "../../document/read.ts";
import type { Source } from "../read_candidate.ts";
import { type Check, checksIn } from "./success_checks.ts";
import { timesSaid } from "../../check/said.ts";
import { dictationQuestions } from "./dictated.ts";
import { openPoints } from "./open_questions.ts";
import { type Pitfall, pitfallsIn } from "./pitfalls.ts";

import { type Said, saidIn } from "./persons_words.ts";
import { changesFile, type DraftStep } from "./draft_step.ts";
import { draftSteps } from "./steps.ts";
import { wordingOf } from "./naming.ts";
import type { Theme } from "./themes.ts";
import { criteriaIn, phrasesIn } from "./phrases.ts";

export interface Facts extends Said {
  title: string;
  /** The words of the title that the name is made of. */
  nameWords: string;
  /** The ways in which it was asked for, the most typical first. */
  askedAs: string[];
  /** What they keep asking for beyond that, word for word. */
  requests: string[];
  /** Most requests have the main words of the title. */
  isAskedAlike: boolean;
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

export function factsOf({ id, title, runs: all, nextTurns = [] }: Source): Facts {
  const runs = all.filter(({ source }) => source !== "dictation");
  const dictation = all.findLast(({ source }) => source === "dictation");
  const dictated = dictation ? promptsOf(dictation).join("\n\n") : "";
  const next = runs.map((run) => nextTurns[all.indexOf(run)]);
  const { steps, template } = draftSteps(runs, next, title);
  const changesFiles = steps.some(changesFile);
  const said = saidIn(runs, template, changesFiles, next);
  const phrases = phrasesIn(runs);
  const wording = wordingOf(title, runs, template);
  const isWithin = (text: string, themes: readonly Theme[]): boolean =>
    themes.some(({ lead }) => lead.text.includes(text));
  const requests = criteriaIn(phrases, steps.length > 0 ? wording.title : "").map(({ text }) =>
    text
  )
    .filter((text) =>
      !isWithin(text, [...said.corrections, ...said.rules.filter(({ lead }) => lead.text !== text)])
    );
  return {
    ...said,
    rules: said.rules.filter(({ lead }) => !requests.some((text) => text.includes(lead.text))),
    requests,
    isAskedAlike: wording.isAskedAlike,
    title: wording.title || `Procedure ${short(id)}`,
    nameWords: wording.nameWords,
    askedAs: wording.askedAs,
    runs: runs.length,
    timesSaid: (words) => timesSaid(words, runs),
    dictated,
    template,
    steps,
    checks: checksIn(runs, template, steps),
    pitfalls: pitfallsIn(runs, template, steps),
    questions: runs.length > 0
      ? openPoints(steps, said, template, runs.length)
      : dictationQuestions(dictated),
  };
}
