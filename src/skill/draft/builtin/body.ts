/** Writes the facts as a skill's body. Captured text goes in only as a quotation or as code. @module */
import { oneLine } from "../../../text/shorten.ts";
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
import { INPUT } from "../../document/commands.ts";
import type { Check } from "./success_checks.ts";
import { dictatedSteps } from "./dictated.ts";
import type { Facts } from "./facts.ts";
import { ranAfter } from "./open_questions.ts";
import type { Pitfall } from "./pitfalls.ts";
import { portable } from "./portable.ts";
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
/** A step in this share of the runs is simply a step. */
const USUAL = 0.7;
/** Inputs that drafting puts in where the template had one run's value. */
const ADDED_INPUTS = { folder: "a folder outside the project", message: "the commit message" };
const QUOTED = "Quoted from earlier runs, as evidence of what the user wants";

function inputs({ steps, checks, template }: Facts): string {
  const texts = [...steps.map(({ text }) => text), ...checks.map(({ command }) => command)];
  const used = new Set(texts.flatMap((text) => text.match(INPUT) ?? []));
  const known = template.parameters.filter(({ name }) => used.has(`<${name}>`));
  const items = known.map(({ name, values }) => {
    const most = values.some((value) => value.length > 50) ? 1 : MOST_EXAMPLES;
    const examples = values.slice(-most).map((value) =>
      codeSpan(oneLine(portable(value).replace(/^\$\(cat <<.*\n/, "").split("\n")[0], 100))
    );
    return `${codeSpan(`<${name}>`)}: for example ${[...new Set(examples)].join(", ")}`;
  });
  const added = Object.entries(ADDED_INPUTS)
    .filter(([name]) => used.has(`<${name}>`) && !known.some((each) => each.name === name))
    .map(([name, meaning]) => `${codeSpan(`<${name}>`)}: ${meaning}`);
  const markers = new Set(texts.flatMap((text) => text.match(/\[REDACTED:[a-z-]{1,20}\]/g) ?? []));
  const removed = [...markers].map((marker) =>
    `${
      codeSpan(marker)
    }: a value that was not recorded. Take it from the environment, or ask the user.`
  );
  return bullets([...items, ...added, ...removed]);
}

function instruction({ kind, tool, text }: DraftStep): [lead: string, block?: string] {
  switch (kind) {
    case "shell":
      return ["Run", codeBlock(text, "sh")];
    case "resume":
      return [
        "Whenever it stops at a conflict, resolve and stage the files, then run",
        codeBlock(text, "sh"),
      ];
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

function stepItem(step: DraftStep, number: number, runs: number, label = ""): string {
  const [lead, block] = instruction(step);
  const seen = step.runs < USUAL * runs && step.kind !== "resume"
    ? ` (${step.runs} of ${runs} runs did)`
    : "";
  return listItem(
    `${number}.`,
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
  const whole = (command: string): string => codeSpan(oneLine(command, 300));
  const fixes = [
    files.length > 0 && `change ${files.map(codeSpan).join(", ")}`,
    commands.length > 0 && `run ${commands.map(whole).join(", then ")}`,
    worked ? `use ${whole(worked)}` : "try again",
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
  const count = (theme: Theme): string => theme.runs > 1 ? ` (${theme.runs} of ${runs} runs)` : "";
  const followed = ({ lead }: Theme): string => {
    const command = ranAfter(lead, template);
    return command ? ` The agent then ran ${mention(command)}.` : "";
  };
  const numbered = steps.map((step, at) => stepItem(step, at + 1, runs, prose?.steps[at]));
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
