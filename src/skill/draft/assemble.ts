/** Builds a draft's SKILL.md text, from code alone or from what a model wrote. @module */
import { without } from "../../text/collections.ts";
import { stemsOf } from "../../text/words.ts";
import { annotate } from "./annotate.ts";
import { withAnswers } from "./answers/apply.ts";
import { isSkillName, type Skill } from "../document/read.ts";
import { bodyOf, type Prose } from "./builtin/body.ts";
import { triggerOf } from "./builtin/dictated.ts";
import { type Facts, factsOf } from "./builtin/facts.ts";
import { gistOf } from "./builtin/labels.ts";
import { withRequiredSteps } from "./builtin/required_steps.ts";
import { descriptionText, draftMetadata, skillText } from "../document/write.ts";
import { skillName } from "../document/markup.ts";
import { recurringScripts, withScriptFiles } from "./scripts.ts";
import type { Source } from "./read_candidate.ts";

export interface Choices {
  name?: string;
  description?: string;
  /** What the person wants the draft to take into account. */
  note?: string;
  prose?: Prose;
  /** Recurring scripts are read from the skill's `scripts/`, and not typed out in their steps. */
  scriptFiles?: boolean;
}

const MOST_GISTS = 7;

function triggerSentence({ askedAs, dictated }: Facts): string {
  const examples = askedAs.map((request) => `"${request}"`).join(" or ");
  const when = triggerOf(dictated) ??
    (examples ? `when the user says something like ${examples}` : "when the user asks for this");
  return `Use ${when}.`;
}

function descriptionOf(facts: Facts): string {
  const gists = facts.steps.flatMap((step, at, all) =>
    step.when === "always" ? gistOf(step, all.slice(0, at)) ?? [] : []
  );
  const does = [...new Set(gists)].filter((gist) =>
    without(stemsOf(gist.replace(/^\S+/, "")), stemsOf(facts.title)).length > 0 ||
    !gist.includes(" ")
  ).slice(0, MOST_GISTS).join(", ");
  return `${facts.title}${does && !facts.dictated ? `: ${does}` : ""}. ${triggerSentence(facts)}`;
}

/** An agent picks a skill by its description, so that must say when to use it. */
function withTrigger(description: string, facts: Facts): string {
  if (/\bwhen(?:ever)?\b/i.test(description)) return description;
  return `${description.replace(/\.$/, "")}. ${triggerSentence(facts)}`;
}

/** A name has only Latin letters, so a title in another script leaves it to the main steps. */
function nameOf({ nameWords, template, steps }: Facts, id: string): string {
  const verbs = template.steps.filter(({ purpose }) => purpose === "change")
    .map(({ uses }) => uses.at(-1)!.action.verb);
  const isLatin = /[a-z]/i.test(nameWords.normalize("NFKD"));
  const read = steps.map((step) => gistOf(step, [])).find((gist) => gist?.startsWith("read "));
  return skillName(isLatin ? nameWords : read ?? [...new Set(verbs)].slice(-2).join(" "), id);
}

function assemble(
  source: Source,
  writer: string,
  name: string,
  about: string,
  body: string,
): string {
  const fields = {
    name,
    description: descriptionText(about),
    metadata: draftMetadata(source, writer),
  };
  return annotate(withAnswers(skillText(fields, body), source.answers ?? []), source);
}

/** The draft by code. `prose` adds a model's description, summary and labels to the same steps. */
export function builtinDraft(
  source: Source,
  { name, description, note, prose, scriptFiles }: Choices = {},
): string {
  const facts = factsOf(source);
  const scripts = scriptFiles ? recurringScripts(source.runs) : [];
  const steps = withRequiredSteps(facts, source).map((step) => ({
    ...step,
    text: withScriptFiles(step.text, scripts),
  }));
  return assemble(
    source,
    prose ? "ollama" : "builtin",
    name ?? nameOf(facts, source.id),
    description || (prose ? withTrigger(prose.description, facts) : descriptionOf(facts)),
    `${bodyOf({ ...facts, steps }, prose, note)}\n\n## Provenance`,
  );
}

/** Only the model's name, description and body are taken, so it cannot grant the skill tools or hooks. */
export function modelDraft(source: Source, writer: string, skill: Skill, choices: Choices): string {
  const own = isSkillName(skill.name)
    ? skill.name
    : skillName(skill.name || source.title, source.id);
  const description = choices.description || skill.description || source.title;
  return assemble(source, writer, choices.name ?? own, description, skill.body);
}
