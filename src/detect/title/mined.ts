/** Names a mined procedure in the words of those who asked for it. @module */
import { oneLine } from "../../text/shorten.ts";
import { type Action, changes } from "../action/action.ts";
import type { Template } from "../generalise/template.ts";
import { titleOf } from "./title.ts";
import { looseKeyOf } from "../action/same_step.ts";
import { rankTitles } from "./typical.ts";

/** The share of the runs that must have asked for it. */
const ASKED_SHARE = 1 / 2;
/** Less like the others than this, the best request is still mostly about its own occasion. */
const LEAST_LIKENESS = 0.2;
const LONGEST = 80;
/** Names that say nothing of what a procedure is about. */
const NO_SUBJECT =
  /^(?:origin|main|master|HEAD|value|argument|input|name|text|number|path|message|body|title)$/;

export function titleOfRequest(prompt: string): string {
  return titleOf({ kind: "run", turns: [{ prompt, origin: "typed", steps: [], reply: "" }] })
    .replace(/^[a-z](?=[a-z]*,)/, (first) => first.toUpperCase());
}

/** The typical request; nothing when too few asked, or each in other words. */
export function requestedTitle(requests: readonly string[]): string | undefined {
  const asked = requests.filter(Boolean);
  if (asked.length < Math.max(2, requests.length * ASKED_SHARE)) return undefined;
  return rankTitles(asked.map(titleOfRequest))
    .find(({ likeness }) => likeness >= LEAST_LIKENESS)?.title;
}

/** What every run said that it did, as in `git commit -m "Bump <package> to <version>"`. */
function sharedMessage({ steps }: Template): string | undefined {
  return steps.filter(({ optional, uses }) => !optional && uses[0].action.verb === "git commit")
    .flatMap(({ text }) => / -a?m ["'](?:\w+(?:\(.*?\))?: )?(\p{L}[^"'\n]*)/u.exec(text)?.[1] ?? [])
    .find((message) =>
      message.replace(/<.*?>/g, "").trim().includes(" ") || /<version>/.test(message)
    );
}

/** For a procedure that nobody asked for by name: its commit message, or else its telling steps. */
export function describedTitle(template: Template, defining: readonly string[]): string {
  const title = sharedMessage(template) ?? listOfSteps(template, defining);
  return oneLine(title.replace(/^./, (first) => first.toUpperCase()), LONGEST);
}

function listOfSteps(template: Template, defining: readonly string[]): string {
  const all = template.steps.map(({ uses }) => uses.at(-1)!.action);
  const shown = all.filter((action) => defining.includes(looseKeyOf(action)));
  const actions = shown.length > 1 ? shown : all;
  const subject = subjectOf(template);
  const looks = !all.some(changes) && actions.every(({ step }) => step.kind === "shell");
  const titleWith = (count: number) => {
    const clauses = clausesOf(actions.slice(0, count), count < actions.length);
    if (subject && looks) return clauses.replace(/^run/, () => `inspect ${subject} with`);
    return subject ? `${clauses} for ${subject}` : clauses;
  };
  let count = actions.length;
  while (count > 1 && titleWith(count).length > LONGEST) count--;
  return titleWith(count);
}

/** The name that several steps share in half of the runs, or else the input that most steps have. */
function subjectOf({ steps, parameters, bindings }: Template): string | undefined {
  const runsSharing = new Map<string, number>();
  for (const run of bindings.keys()) {
    const names = steps.flatMap(({ uses }) => uses.filter((use) => use.run === run))
      .flatMap(({ action }) => namesIn(action));
    for (const name of new Set(names.filter((one, at) => names.indexOf(one) < at))) {
      runsSharing.set(name, (runsSharing.get(name) ?? 0) + 1);
    }
  }
  const [shared] = [...runsSharing].sort(([, a], [, b]) => b - a);
  if (shared && shared[1] > 1 && shared[1] >= bindings.length / 2) return shared[0];
  const stepsWith = (name: string) => steps.filter(({ text }) => text.includes(`<${name}>`)).length;
  const [input] = parameters.map(({ name }) => name)
    .filter((name) => /^[a-z]+$/.test(name) && !NO_SUBJECT.test(name))
    .sort((a, b) => stepsWith(b) - stepsWith(a));
  return input && `${input.endsWith("s") ? "some" : /^[aeio]/.test(input) ? "an" : "a"} ${input}`;
}

function namesIn({ values }: Action): string[] {
  const names = values.filter(({ option }) => option !== "file")
    .map(({ text }) => text.replace(/^origin\//, "").split(/:|\.\./)[0]);
  return [...new Set(names)]
    .filter((name) => /^[a-z][\w./-]{2,39}$/i.test(name) && !NO_SUBJECT.test(name));
}

/** As "run git log and show, then edit go.mod". Steps of one kind in a row share their verb. */
function clausesOf(actions: readonly Action[], more: boolean): string {
  const clauses: { verb: string; names: string[] }[] = [];
  const distinct = [...new Map(actions.map((action) => [looseKeyOf(action), action])).values()];
  for (const [at, action] of distinct.entries()) {
    const [verb, name] = wordsFor(action);
    const program = `${name.split(" ")[0]} `;
    if (clauses.at(-1)?.verb !== verb) clauses.push({ verb, names: [] });
    const repeats = verb !== "edit" && distinct[at - 1]?.verb.startsWith(program);
    clauses.at(-1)!.names.push(repeats ? name.replace(program, "") : name);
  }
  if (more) clauses.at(-1)!.names.push("more");
  return clauses.map(({ verb, names }) => {
    const list = [names.slice(0, -1).join(", "), names.at(-1)].filter(Boolean).join(" and ");
    return `${verb} ${list}`;
  }).join(", then ");
}

function wordsFor({ step, verb, target }: Action): [verb: string, name: string] {
  const [first, rest] = verb.split(" ");
  if (step.kind === "mcp" || /^[A-Z]+ /.test(verb)) return ["call", verb];
  if (step.kind === "shell" || !rest) return ["run", verb];
  return [first, target || (rest === "test" ? "tests" : rest === "source" ? "code" : rest)];
}
