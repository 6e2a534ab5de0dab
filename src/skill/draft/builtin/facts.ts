/** Everything that a draft says, drawn by code from all of a candidate's runs. @module */
import { generalise, type Template } from "../../../detect/generalise/template.ts";
import { stemsOf } from "../../../text/words.ts";
import { short } from "../../../ledger/format/paths.ts";
import { promptsOf } from "../../../session/run.ts";

import type { Question } from "../../document/read.ts";
import type { Source } from "../subject.ts";
import { type Check, checksIn } from "./success_checks.ts";
import { dictationQuestions } from "./dictated.ts";
import { openPoints } from "./open_questions.ts";
import { type Pitfall, pitfallsIn } from "./pitfalls.ts";

import { type Said, saidIn } from "./persons_words.ts";
import { type DraftStep, draftSteps } from "./steps.ts";
import { namedValues, wordingOf } from "./naming.ts";
import { type Theme } from "./themes.ts";

export interface Facts extends Said {
  title: string;
  /** The ways in which it was asked for, the most typical first. */
  askedAs: string[];
  /** How many runs did the work; dictations are not among them. */
  runs: number;
  /** The latest dictation, if there is one. */
  dictated: string;
  template: Template;
  steps: DraftStep[];
  checks: Check[];
  pitfalls: Pitfall[];
  questions: Question[];
}

const BRIEF_REQUEST = 4;
/** A branch that is named for a ticket is gone by the next time, however often it was seen. */
const TICKET_BRANCH =
  /(?<= )(?!origin\/)[\w.-]{1,40}\/[a-zA-Z]{0,10}-?\d{2,6}-[\w-]{1,100}(?= |$)/g;

function withBranchInputs(template: Template): Template {
  const parameters = [...template.parameters];
  const nameFor = (branch: string): string => {
    const known = parameters.find(({ values }) => values.join() === branch);
    const taken = parameters.filter(({ name }) => name.startsWith("branch")).length;
    if (!known) {
      parameters.push({ name: taken ? `branch-${taken + 1}` : "branch", values: [branch] });
    }
    return `<${(known ?? parameters.at(-1)!).name}>`;
  };
  const steps = template.steps.map((step) =>
    step.text.startsWith("git ")
      ? { ...step, text: step.text.replace(TICKET_BRANCH, nameFor) }
      : step
  );
  return { ...template, steps, parameters };
}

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
  const template = withBranchInputs(generalise(runs));
  const said = saidIn(runs, template);
  const wording = wordingOf(title, runs, template);
  const steps = draftSteps(template, runs);
  return {
    ...said,
    requests: steps.length > 0
      ? beyondTitle(said.requests, wording.title, namedValues(runs, template))
      : said.requests,
    title: wording.title || `Procedure ${short(id)}`,
    askedAs: wording.askedAs,
    runs: runs.length,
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
