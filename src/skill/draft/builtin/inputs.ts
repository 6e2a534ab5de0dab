/** Fits a template's inputs for a reader: one name for one thing, and none that hides the command. @module */
import type { Template, TemplateStep } from "../../../detect/generalise/template.ts";
import { promptsOf, type Run, type Work } from "../../../session/run.ts";
import { INPUT } from "../../document/commands.ts";

const PROSE = /(?:message|title|body|notes|description|reason|comment|summary|subject|files)$/;
/** What an input is called when nothing in its command says what it is. */
const VAGUE = /^(?:name|path|item-number)$|(?:^|-)text$|^other-/;
const GUESSED = /-(?:name|file)$/;
const PACKAGES =
  /^(?:npm|pnpm|yarn|bun|deno|pip|uv|poetry|conda|cargo|go|gem|bundle|composer|dotnet|brew|apt|apk|dnf)\b/;
const LONGEST_VALUE = 80;

export function inputsIn(text: string): string[] {
  return [...text.matchAll(INPUT)].map(([, name]) => name);
}

/** The name comes from a neighbouring word, or from the look of the value. */
export function isGuessed(name: string): boolean {
  return GUESSED.test(name);
}

export function isVague(name: string): boolean {
  return VAGUE.test(name);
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
    (isVague(name) || parameters.some((each) => each.name === name && each.values.some(isCode)))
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

/** The values, in lower case, of each input that people named differently from run to run. */
export function namedValues(runs: readonly Work[], { parameters, bindings }: Template): string[] {
  const said = runs.map((run) =>
    new Set((promptsOf(run)[0] ?? "").toLowerCase().match(/[\p{L}\p{N}_-]+/gu))
  );
  return parameters.flatMap(({ name }) => {
    const values = bindings.map((binding) => binding.get(name)?.toLowerCase() ?? "");
    // A word that every request holds is part of the request, whichever run used it as a value.
    const named = values.filter((value, run) =>
      said[run].has(value) && !said.every((words) => words.has(value))
    );
    return new Set(named).size > 1 ? named : [];
  });
}

/**
 * Where nothing says what an input is, it often stands for two spellings of one command. Its values
 * then come back in other sessions, and no request names them.
 */
function falseInputs(template: Template, runs: readonly Run[]): string[] {
  const named = namedValues(runs, template);
  return template.parameters.filter(({ name, values }) => {
    const given = template.bindings.flatMap((binding) => binding.get(name) ?? []);
    return name.endsWith("json") || GUESSED.test(name) && values.length < given.length &&
        !values.some((value) => named.includes(value.toLowerCase()));
  }).map(({ name }) => name);
}

/** A test command is given tests, and only a package manager adds packages. */
export function forProgram(name: string, verb: string): string {
  if (/test$/.test(verb) && /^files$|-name$/.test(name)) {
    return name === "files" ? "test-files" : "test-name";
  }
  return name.endsWith("package") && !PACKAGES.test(verb)
    ? `${verb.match(/[a-z]+/)?.[0] ?? "item"}-name`
    : name;
}

/** A guessed name gives way to the flag before the input, or to its program, unless a step has that too. */
function betterName(name: string, { steps }: Template): string {
  const own = steps.filter(({ text }) => text.includes(`<${name}>`));
  if (own.length === 0) return name;
  const flag = own.length === 1 && name.endsWith("-name") && !name.startsWith("doc") &&
    own[0].text.match(`--([a-z-]{2,30})[ =]<${name}>`)?.[1];
  const { verb } = own[0].uses[0].action;
  const better = flag || forProgram(name, verb);
  const isTaken = own.some(({ text }) =>
    inputsIn(text).some((other) => other !== name && forProgram(other, verb) === better)
  );
  return isTaken ? name : better;
}

export function withClearInputs(template: Template, runs: readonly Run[]): Template {
  const dropped = falseInputs(template, runs);
  const nameOf = (name: string): string =>
    dropped.includes(name) ? "text" : betterName(name, template);
  const same = sameInputs(template);
  return {
    steps: template.steps.map((step) =>
      step.kind !== "shell" ? step : ({
        ...step,
        text: step.text.replace(INPUT, (_, name) => `<${nameOf(same.get(name) ?? name)}>`),
      })
    ),
    parameters: template.parameters.map((each) => ({ ...each, name: nameOf(each.name) })),
    bindings: template.bindings.map((binding) =>
      new Map(
        [...binding].filter(([name]) => !isVague(nameOf(name)))
          .map(([name, value]) => [nameOf(name), value]),
      )
    ),
  };
}
