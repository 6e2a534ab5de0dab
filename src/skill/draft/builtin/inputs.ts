/** Fits a template's inputs for a reader: one name for one thing, and none that hides the command. @module */
import type { Template, TemplateStep } from "../../../detect/generalise/template.ts";
import { INPUT } from "../../document/commands.ts";

const PROSE = /(?:message|title|body|notes|description|reason|comment|summary|subject|files)$/;
/** What an input is called when nothing in its command says what it is. */
const VAGUE = /^(?:name|path|item-number)$|(?:^|-)text$|^other-/;
const LONGEST_VALUE = 80;

export function inputsIn(text: string): string[] {
  return [...text.matchAll(INPUT)].map(([, name]) => name);
}

export function isProse(name: string): boolean {
  return PROSE.test(name);
}

/** An input that stands for a script or a query leaves the reader to invent the command. */
export function unclearInputs(
  { kind, text }: Pick<TemplateStep, "text"> & { kind: string },
  { parameters }: Template,
): string[] {
  const isCode = (value: string): boolean => /\s/.test(value) && value.length > LONGEST_VALUE;
  return inputsIn(text).filter((name) =>
    kind === "shell" && !isProse(name) &&
    (VAGUE.test(name) || parameters.some((each) => each.name === name && each.values.some(isCode)))
  );
}

/** Two inputs are one where they mostly had the same value in a run, and never share a step. */
function sameInputs({ parameters, bindings, steps }: Template): Map<string, string> {
  const areSame = (one: string, other: string): boolean => {
    const both = bindings.filter((values) => values.has(one) && values.has(other));
    const agreeing = both.filter((values) => values.get(one) === values.get(other));
    return other.endsWith(`-${one}`) && agreeing.length * 2 >= both.length &&
      !steps.some(({ text }) => text.includes(`<${one}>`) && text.includes(`<${other}>`));
  };
  return new Map(parameters.flatMap(({ name }) => {
    const first = parameters.find((each) => areSame(each.name, name));
    return first ? [[name, first.name]] : [];
  }));
}

export function withClearInputs(template: Template): Template {
  const same = sameInputs(template);
  const steps = template.steps.map((step) => (
    { ...step, text: step.text.replace(INPUT, (_, name) => `<${same.get(name) ?? name}>`) }
  ));
  return { ...template, steps };
}
