/** Writes the facts as a skill's body. Captured text goes in only as a quotation or as code. @module */
import type { Template } from "../../../detect/generalise/template.ts";
import { isPowerShell } from "../../../session/shell/powershell.ts";
import { SKILL_FOLDER } from "../scripts.ts";
import {
  bullets,
  codeBlock,
  codeSpan,
  listItem,
  mention,
  plainText,
  quote,
} from "../../document/markup.ts";
import { questionList } from "../../document/questions.ts";
import { inputsIn, isProse } from "./inputs.ts";
import type { Check } from "./success_checks.ts";
import { dictatedSteps } from "./dictated.ts";
import type { Facts } from "./facts.ts";
import { ranAfter } from "./open_questions.ts";
import type { Pitfall } from "./pitfalls.ts";
import { machinePathsIn } from "./portable.ts";
import type { DraftStep } from "./steps.ts";
import { type Theme } from "./themes.ts";

/** What a model may add. It never touches a command. */
export interface Prose {
  description: string;
  summary: string;
  /** A label for each step; an empty one leaves the step as code words it. */
  steps: string[];
}

const MOST_EXAMPLES = 3;
const LONGEST_EXAMPLE = 60;
/** A step in this share of the runs is simply a step. */
const USUAL = 0.7;
const OCCASIONAL = "The runs do not show when these are due, or in what order. " +
  "Ask the user before one that changes anything.";
const QUOTED = "Quoted from earlier runs, as evidence of what the user wants";

/** A past message is no example: it would be sent again. */
function meaningOf(name: string, { parameters }: Template): string {
  const words = name.replaceAll("-", " ");
  if (`<${name}>` === SKILL_FOLDER) return "the folder that holds this file";
  if (name.endsWith("-folder")) return `the ${words} on this machine, outside the project`;
  if (name.endsWith("files")) return "the files that this task changed or is about";
  if (isProse(name)) return `the ${words}, written for this occasion`;
  const values = parameters.find((each) => each.name === name)?.values ?? [];
  const examples = values.filter((value) =>
    value.length <= LONGEST_EXAMPLE && !value.includes("\n") && machinePathsIn(value).length === 0
  ).slice(-MOST_EXAMPLES);
  if (values.length > 0 && examples.length === 0) return `the ${words}, written for this occasion`;
  return examples.every((value) => /^\d{5,}$/.test(value)) ||
      /(?:^|-)(?:number|id|hash|job)$/.test(name)
    ? `this occasion's ${words}, from the request or an earlier step`
    : `for example ${examples.map(codeSpan).join(", ")}`;
}

function inputs({ steps, checks, pitfalls, template }: Facts): string {
  const texts = [
    ...steps.map(({ text }) => text),
    ...checks.map(({ command }) => command),
    ...pitfalls.flatMap(({ commands }) => commands),
  ];
  const items = [...new Set(texts.flatMap(inputsIn))]
    .map((name) => `${codeSpan(`<${name}>`)}: ${meaningOf(name, template)}`);
  const markers = new Set(texts.flatMap((text) => text.match(/\[REDACTED:[a-z-]{1,20}\]/g) ?? []));
  const removed = [...markers].map((marker) =>
    `${
      codeSpan(marker)
    }: a value that was not recorded. Take it from the environment, or ask the user.`
  );
  return bullets([...items, ...removed]);
}

function instruction({ kind, tool, text }: DraftStep): [lead: string, block?: string] {
  switch (kind) {
    case "shell":
      return ["Run", codeBlock(text, isPowerShell({ tool, text }) ? "powershell" : "sh")];
    case "resume":
      return [
        "Whenever it stops at a conflict, resolve and stage the files, then run",
        codeBlock(text, "sh"),
      ];
    case "program":
      return [`Use ${plainText(text)}, with the arguments that this occasion needs`];
    case "code":
      return ["Make the changes to the code that the task calls for"];
    case "read":
    case "edit":
    case "write":
      return [
        `${kind[0].toUpperCase()}${kind.slice(1)} ${text.split("\n").map(codeSpan).join(", ")}`,
      ];
    case "skill":
      return [`Use the skill ${codeSpan(text)}`];
    default:
      return [`Call ${codeSpan(tool)}`, text && codeBlock(text, kind === "mcp" ? "json" : "text")];
  }
}

function stepItem(step: DraftStep, marker: string, runs: number, label = ""): string {
  const [lead, block] = instruction(step);
  const seen = step.runs < USUAL * runs && step.kind !== "resume"
    ? ` (${step.runs} of ${runs} runs did)`
    : "";
  return listItem(
    marker,
    `${label && `${plainText(label.replace(/[.:]$/, ""))}. `}${lead}${seen}${block ? ":" : "."}`,
    step.destructive && `**Destructive:** this ${plainText(step.destructive)}. Ask the user first.`,
    block,
  );
}

function checkItems(checks: readonly Check[]): string[] {
  const shown = ({ printed }: Check): string =>
    printed && ` (last time it printed ${codeSpan(printed)})`;
  const steps = checks.filter(({ isStep }) => isStep).map((each) =>
    mention(each.command) + shown(each)
  );
  return [
    ...steps.length > 0 ? [`No error from ${steps.join(", ")}.`] : [],
    ...checks.filter(({ isStep }) => !isStep)
      .map((each) => `Look at the result${shown(each)}:\n\n${codeBlock(each.command, "sh")}`),
  ];
}

function pitfallItem({ failed, error, commands, files, worked, runs }: Pitfall): string {
  if (!worked && commands.length + files.length === 0) {
    return `${mention(failed)} refused the new code in ${runs} runs with ${
      codeSpan(error)
    }. Avoid that.`;
  }
  const fixes = [
    files.length > 0 && `change ${files.map(codeSpan).join(", ")}`,
    commands.length > 0 && `run ${commands.map(codeSpan).join(", then ")}`,
    worked ? `use ${codeSpan(worked)}` : "try again",
  ].filter(Boolean).join(", then ");
  const how = `${error && ` with ${codeSpan(error)}`}${runs > 1 ? ` in ${runs} runs` : ""}`;
  return `${mention(failed)} failed${how}. The fix was to ${fixes}.`;
}

function quotes(lead: string, themes: readonly Theme[], more: (theme: Theme) => string): string {
  const items = themes.map((theme) => `${quote(theme.lead.text)}${more(theme)}`);
  return items.length > 0 ? `${lead}\n\n${bullets(items)}` : "";
}

export function bodyOf(facts: Facts, prose?: Prose, note?: string): string {
  const { steps, runs, template, dictated } = facts;
  const count = ({ lead }: Theme): string => {
    const times = facts.timesSaid(lead.text);
    return times > 1 ? ` (${times} of ${runs} runs)` : "";
  };
  const followed = ({ lead }: Theme): string => {
    const command = ranAfter(lead, template);
    return command ? ` The agent then ran ${mention(command)}.` : "";
  };
  const item = (step: DraftStep, marker: string): string =>
    stepItem(step, marker, runs, prose?.steps[steps.indexOf(step)]);
  const numbered = steps.filter(({ isOccasional }) => !isOccasional)
    .map((step, at) => item(step, `${at + 1}.`));
  const occasional = steps.filter(({ isOccasional }) => isOccasional).map((step) =>
    item(step, "-")
  );
  const sections: [heading: string, content: string][] = [
    ["Inputs", inputs(facts)],
    [
      "What was asked",
      quotes(
        `${QUOTED}. Meet these without being asked again; names and numbers in them may differ.`,
        facts.requests,
        count,
      ),
    ],
    [
      "Rules",
      quotes(`${QUOTED}. Some may have been meant for that run alone.`, facts.rules, count),
    ],
    ["Procedure", dictated && dictatedSteps(dictated)],
    ["Steps", numbered.join("\n\n") || (dictated ? "" : "The runs share no step that worked.")],
    ["Sometimes needed", occasional.length > 0 ? [OCCASIONAL, ...occasional].join("\n\n") : ""],
    ["How to tell that it worked", bullets(checkItems(facts.checks))],
    ["Pitfalls", bullets(facts.pitfalls.map(pitfallItem))],
    [
      "Corrections",
      quotes(`${QUOTED}. Do not make them say it again.`, facts.corrections, followed),
    ],
    ["Note from the user", note ? quote(note) : ""],
    ["Open questions", questionList(facts.questions)],
  ];
  return [
    `# ${plainText(facts.title)}`,
    prose?.summary && plainText(prose.summary),
    ...sections.flatMap(([heading, content]) => content && [`## ${heading}`, content]),
  ].filter(Boolean).join("\n\n");
}
