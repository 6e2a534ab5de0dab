/** Writes the facts as a skill's body. Captured text goes in only as a quotation or as code. @module */
import { isPowerShell } from "../../../session/shell/powershell.ts";
import { groupBy } from "../../../text/collections.ts";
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
import { startsBranch } from "./branches.ts";
import { habitsOf } from "./habits.ts";
import { changeLabel, labelOf } from "./labels.ts";
import type { Check } from "./success_checks.ts";
import { dictatedSteps } from "./dictated.ts";
import type { Facts } from "./facts.ts";
import { ranAfter } from "./open_questions.ts";
import type { Pitfall } from "./pitfalls.ts";
import { askedAgain } from "./order.ts";
import { machinePathsIn } from "./portable.ts";
import { doesTheJob, type DraftStep, setsVersion } from "./draft_step.ts";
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
const QUOTED = "Quoted from earlier runs, as evidence of what the user wants";

const MEANINGS: readonly [name: RegExp, meaning: string][] = [
  [/^skill-folder$/, "the folder that holds this file"],
  [/-folder$/, "a folder on this machine, outside the project"],
  [/files$/, "the files that this task changed or is about"],
  [/^date$/, "today's date, unless the request gives another"],
  [/^base-branch$/, "the branch that this work builds on"],
  [/^file-name$/, "a name for the new file"],
];
const WRITTEN = "written for this occasion";

/** A past message is no example: it would be sent again. */
function meaningOf(name: string, { template: { parameters }, steps }: Facts): string {
  const known = MEANINGS.find(([pattern]) => pattern.test(name))?.[1];
  if (known || isProse(name)) return known ?? WRITTEN;
  const values = parameters.filter((each) => each.name === name).slice(0, 1).flatMap(({ values }) =>
    values
  );
  const examples = values.filter((value) =>
    value.length <= LONGEST_EXAMPLE && !value.includes("\n") && machinePathsIn(value).length === 0
  ).slice(-MOST_EXAMPLES);
  const isPushed = steps.some(({ verb, text }) => verb === "git push" && text.includes("<branch>"));
  if (name === "branch" && (examples.length === 0 || (isPushed && !steps.some(startsBranch)))) {
    return "the branch that this work is on, or that the request names";
  }
  if (values.length > 0 && examples.length === 0) return WRITTEN;
  return examples.every((value) => /^\d{5,}$/.test(value)) ||
      /(?:^|-)(?:number|id|hash|job|url)$/.test(name)
    ? "from the request, or from what an earlier step printed"
    : `for example ${examples.map(codeSpan).join(", ")}`;
}

function inputs(facts: Facts): string {
  const { steps, checks, pitfalls } = facts;
  const texts = [
    ...steps.map(({ text }) => text),
    ...checks.map(({ command }) => command),
    ...pitfalls.flatMap(({ commands }) => commands),
  ];
  const items = [...groupBy(new Set(texts.flatMap(inputsIn)), (name) => meaningOf(name, facts))]
    .map(([meaning, names]) =>
      `${names.map((name) => codeSpan(`<${name}>`)).join(", ")}: ${meaning}`
    );
  const markers = new Set(texts.flatMap((text) => text.match(/\[REDACTED:[a-z-]{1,20}\]/g) ?? []));
  const removed = [...markers].map((marker) =>
    `${
      codeSpan(marker)
    }: a value that was not recorded. Take it from the environment, or ask the user.`
  );
  return bullets([...items, ...removed]);
}

function instruction(step: DraftStep, all: readonly DraftStep[]): [lead: string, block?: string] {
  const { kind, tool, text } = step;
  const earlier = all.slice(0, all.indexOf(step));
  const label = labelOf(step, earlier);
  switch (kind) {
    case "shell":
      return [label ?? "Run", codeBlock(text, isPowerShell({ tool, text }) ? "powershell" : "sh")];
    case "wrapped":
      return [
        `${label ? `${label}: run` : "Run"} ${codeSpan(text)}, with ${codeSpan(tool)} before it`,
      ];
    case "program": {
      // Its words alone never ran, so they must not read as a command.
      const how = /^[A-Z]+ /.test(text) ? "the API" : plainText(text);
      return [
        `${
          label ? `${label}. ` : ""
        }Work out the call to ${how}: its arguments differed in every run`,
      ];
    }
    case "code":
      return [`${changeLabel(earlier, all)}${text && ` (usually under ${codeSpan(text)})`}`];
    case "read":
      return [
        text === ""
          ? "Read the document that the user names"
          : `Read ${text.endsWith("/") ? "what bears on the task in " : ""}${codeSpan(text)}`,
      ];
    case "edit":
      if (setsVersion(step, all)) return [`Set the new version in ${codeSpan(text)}`];
      return [
        `Read ${
          codeSpan(text)
        }, and make the changes that were asked for, in keeping with what is there`,
      ];
    case "write":
      return [
        `Write ${codeSpan(text)}${
          text.includes("<") ? ", named and laid out like the files beside it" : ""
        }`,
      ];
    case "skill":
      return [`Use the skill ${codeSpan(text)}`];
    case "agent":
      return ["Have subagents explore what the task touches"];
    case "web":
      return ["Look it up on the web"];
    default:
      return [`Call ${codeSpan(tool)}`, text && codeBlock(text, "json")];
  }
}

function stepItem(step: DraftStep, all: readonly DraftStep[], label = ""): string {
  const [lead, block] = instruction(step, all);
  const cue = step.cue ? `, as when the user said ${quote(step.cue)}` : "";
  const when =
    { always: "", sometimes: ` (if needed${cue})`, asked: ` (only on request${cue})` }[step.when];
  return listItem(
    `${all.indexOf(step) + 1}.`,
    `${label && `${plainText(label.replace(/[.:]$/, ""))}. `}${lead}${when}${block ? ":" : "."}`,
    habitsOf(step).join(" "),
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

function quotes(lead: string, items: readonly string[]): string {
  return items.length > 0 ? `${lead}\n\n${bullets(items)}` : "";
}

function closingOf({ steps, runs, dictated, title }: Facts): string | undefined {
  const again = askedAgain(steps, runs);
  if (again >= 0) {
    return `Repeat step ${again + 1} after the push, and go round again if it shows more to fix.`;
  }
  if (steps.length === 0 || dictated || steps.some(doesTheJob)) return undefined;
  return steps.some(({ purpose, when }) => purpose === "change" && when === "always")
    ? "Tell the user the result, with any link or id that came back."
    : `From what these steps showed, answer the request (${quote(title)}).`;
}

export function bodyOf(facts: Facts, prose?: Prose, note?: string): string {
  const { steps, runs, template, dictated } = facts;
  const counted = (text: string): string => {
    const times = facts.timesSaid(text);
    return `${quote(text)}${times > 1 ? ` (${times} of ${runs} runs)` : ""}`;
  };
  const followed = ({ lead }: Theme): string => {
    const command = ranAfter(lead, template);
    return `${quote(lead.text)}${command ? ` The agent then ran ${mention(command)}.` : ""}`;
  };
  const numbered = steps.map((step, at) => stepItem(step, steps, prose?.steps[at]));
  const closing = closingOf(facts);
  if (closing) numbered.push(`${steps.length + 1}. ${closing}`);
  const sections: [heading: string, content: string][] = [
    ["Inputs", inputs(facts)],
    [
      "What was asked",
      quotes(
        `${QUOTED}. Do what they ask without being asked again; names and numbers in them may differ.`,
        facts.requests.map(counted),
      ),
    ],
    [
      "Rules",
      quotes(
        `${QUOTED}. Some may have been meant for that run alone.`,
        facts.rules.map(({ lead }) => counted(lead.text)),
      ),
    ],
    ["Procedure", dictated && dictatedSteps(dictated)],
    ["Steps", numbered.join("\n\n") || (dictated ? "" : "The runs share no step that worked.")],
    ["How to tell that it worked", bullets(checkItems(facts.checks))],
    ["Pitfalls", bullets(facts.pitfalls.map(pitfallItem))],
    [
      "Corrections",
      quotes(`${QUOTED}. Do not make them say it again.`, facts.corrections.map(followed)),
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
