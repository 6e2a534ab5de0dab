/** Compares a draft with the records, and says where it may be untrue. It changes nothing. @module */
import { pastValuesIn } from "../../detect/generalise/past_values.ts";
import { commandEffects } from "../../session/effects/effects.ts";
import { oneLine } from "../../text/shorten.ts";
import { commandsIn } from "../document/commands.ts";
import { mention } from "../document/markup.ts";
import { isSkillName, NAME_RULE, readSkill, type Skill } from "../document/read.ts";
import { evidenceOf } from "../draft/annotate.ts";
import { machinePathsIn } from "../draft/builtin/portable.ts";
import type { Source } from "../draft/read_candidate.ts";
import { keysOfCommand } from "../installed/step_keys.ts";
import { describeEvidence, isInDoubt } from "./evidence.ts";
import type { Finding } from "./finding.ts";
import { usualSteps } from "./usual_steps.ts";
import { wordingFindings } from "./wording.ts";

export type { Finding };

const WARNING = /destructive|warning|careful|\bask\b|confirm|⚠/i;
/** How many characters from its command a warning may stand. */
const NEAR = 400;

function nameFindings({ name }: Skill, { written }: Source): Finding[] {
  if (!isSkillName(name)) return [{ kind: "name", text: `The name must be ${NAME_RULE}.` }];
  return written?.skills.some((skill) => skill.name === name)
    ? [{ kind: "name", text: `Another skill or slash command is called ${name}.` }]
    : [];
}

function commandFindings(command: string, body: string): Finding[] {
  const found = (kind: Finding["kind"], text: string): Finding => (
    { kind, text: `${mention(command)} ${text}.` }
  );
  const why = commandsIn(command).map((each) => commandEffects(each).destructive).find(Boolean);
  const at = body.indexOf(command.split("\n")[0]);
  const around = body.slice(Math.max(0, at - NEAR), at + command.length + NEAR);
  return [
    ...pastValuesIn(command).map(({ name, text }) =>
      found("past-value", `holds what looks like one occasion's ${name}, ${mention(text)}`)
    ),
    ...machinePathsIn(command).map((path) =>
      found("path", `names a path of one machine, ${mention(path)}`)
    ),
    ...why && !WARNING.test(around) ? [found("unwarned", `${why}, and has no warning`)] : [],
  ];
}

/** What all work has, such as a commit or a test, may be told in a word. */
function missingSteps({ commands, body }: Skill, { runs }: Source): Finding[] {
  const keys = new Set(commands.flatMap(keysOfCommand));
  const text = body.toLowerCase();
  return usualSteps(runs).filter(({ name, latest: { verb, purpose, step } }) => {
    const isEveryday = purpose === "upkeep" || step.kind === "mcp";
    const told = verb.toLowerCase().split(" ").slice(isEveryday ? -1 : 0).join(" ");
    return !keys.has(name) && !text.includes(told) && verb !== "git add";
  }).map(({ count, latest: { step, text } }) => ({
    kind: "missing-step",
    text: `${count} of ${runs.length} occurrences have a step like ${
      mention(step.kind === "mcp" ? step.tool : oneLine(text, 200))
    }, and the draft lacks it.`,
  }));
}

/** Throws `UserError` when the text is no skill. */
export function findingsIn(text: string, source: Source): Finding[] {
  const skill = readSkill(text);
  const evidence = evidenceOf(text, source);
  const vouched = new Set(evidence.filter((each) => each.confirmed).map((each) => each.command));
  return [
    ...nameFindings(skill, source),
    ...evidence.filter(isInDoubt).map((each): Finding => ({
      kind: "command",
      text: `${mention(each.command)} was ${describeEvidence(each)} in the project's runs.`,
    })),
    ...skill.commands.filter((command) => !vouched.has(command))
      .flatMap((command) => commandFindings(command, skill.body)),
    ...missingSteps(skill, source),
    ...wordingFindings(skill, source, evidence),
  ];
}
