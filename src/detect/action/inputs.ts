/**
 * Tells an input from a subcommand by the steps around it. Alone, `bin/smoke cart` may be either;
 * between `docker build -t cart` and `helm upgrade cart`, it is given a name.
 *
 * @module
 */
import type { Work } from "../../session/run.ts";
import type { Step } from "../../session/types.ts";
import { actionsIn, isCommand } from "./action.ts";
import type { Action, StepWithInputs } from "./types.ts";

/** How many commands on each side are a step's neighbours. */
const NEARBY = 6;

function programOf({ verb }: Action): string {
  return verb.split(" ")[0];
}

/** Whether one of the other actions is given the word, alone or as part of a name. */
export function isGivenTo(others: readonly Action[], word: string): boolean {
  return others.some(({ values, guess }) =>
    guess === word ||
    values.some(({ text }) => !/\s/.test(text) && text.split(/[/:=@,.]/).includes(word))
  );
}

/** The same work, in which a step's guessed subcommand is an input where its neighbours take it. */
export function withInputs<T extends Work>(work: T): T {
  const commands = actionsIn(work.turns).filter((one) => isCommand(one) && one.purpose !== "look");
  const marked = new Map<Step, StepWithInputs>();
  for (const [at, { guess, step }] of commands.entries()) {
    if (!guess) continue;
    const neighbours = commands.slice(Math.max(0, at - NEARBY), at + NEARBY + 1)
      .filter((other) => programOf(other) !== programOf(commands[at]));
    if (!isGivenTo(neighbours, guess)) continue;
    marked.set(step, { ...step, inputs: [...marked.get(step)?.inputs ?? [], guess] });
  }
  if (marked.size === 0) return work;
  const turns = work.turns
    .map((turn) => ({ ...turn, steps: turn.steps.map((step) => marked.get(step) ?? step) }));
  return { ...work, turns };
}
