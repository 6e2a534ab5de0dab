/** The commands and calls that recur in the runs, as groups of uses that are each one step. @module */
import { type Action, isCommand } from "../../../detect/action/action.ts";
import { handsIn } from "../../../detect/find/routine.ts";
import type { Column } from "../../../detect/generalise/align.ts";
import { withoutMessages } from "../../../detect/generalise/past_values.ts";
import { groupBy } from "../../../text/collections.ts";
import { splitWords } from "../../../text/words.ts";
import { portable } from "./portable.ts";
import { hasWorked, ownUses, runsWith, sessionsWith, TAG_PUSH, type Use } from "./uses.ts";

/** The share of the runs that must have a command, by what it is for. */
const SHARES = { change: 0.15, check: 0.15, query: 0.2, upkeep: 0.5, look: 0.4 };
const HANDING_IN = 1 / 3;
/** What is done in the turn after a run belongs to the job when this share of the runs end so. */
const CLOSING = 1 / 3;

/** The last two runs show how the work is done now. */
function isRecent(uses: readonly Use[], runs: number): boolean {
  return [runs - 1, runs - 2].every((run) => uses.some((use) => use.run === run));
}

function recurs(uses: readonly Use[], runs: number): boolean {
  const [{ action, kind }] = uses;
  const own = ownUses(uses);
  const isOutward = action.purpose === "change" || handsIn(action.verb);
  const share = kind === TAG_PUSH
    ? SHARES.change
    : action.purpose === "upkeep" && isOutward
    ? HANDING_IN
    : SHARES[action.purpose];
  if (!uses.some(hasWorked)) return false;
  if (runsWith(own) >= Math.min(2, runs) && runsWith(own) * 2 >= runs) return true;
  if (sessionsWith(own) > 1 && (runsWith(own) >= runs * share || isRecent(own, runs))) return true;
  return isOutward && sessionsWith(uses) > 2 && runsWith(uses) >= runs * CLOSING;
}

/** Whether a command is run in the turns in which the person asks for another, and seldom elsewhere. */
export function goesWith(uses: readonly Use[], asked: readonly Use[]): boolean {
  const { purpose, verb } = asked[0].action;
  if (
    purpose !== "change" || handsIn(verb) || uses[0].action.purpose === "look" || uses === asked
  ) return false;
  const turns = new Set(asked.filter(({ phase }) => phase !== "first").map(({ turn }) => turn));
  const along = uses.filter((use) => turns.has(use.turn) && hasWorked(use));
  return turns.size * 2 > runsWith(asked) && sessionsWith(along) >= Math.max(2, turns.size / 2) &&
    runsWith(along) * 2 >= runsWith(uses);
}

/** A use's options, and those of its words that most runs typed. Uses of one shape are spelt alike. */
function shapesOf(uses: readonly Use[]): Use[][] {
  const wordsOf = ({ action }: Use): string[] => splitWords(portable(withoutMessages(action.text)));
  const typed = [...groupBy(uses, ({ run }) => run).values()]
    .map((same) => new Set(same.flatMap(wordsOf)));
  const isUsual = (word: string): boolean =>
    typed.filter((words) => words.has(word)).length >= typed.length * 2 / 3;
  const shapeOf = (use: Use): string =>
    [use.action.options, use.action.values.length, [...new Set(wordsOf(use))].filter(isUsual)].join(
      "\0",
    );
  return [...groupBy(uses, shapeOf).values()];
}

/** Most runs that push twice, once a branch and once a tag, have two steps of one kind. */
function stepsOfKind(uses: Use[], runs: number): Use[][] {
  const usual = shapesOf(uses.filter(hasWorked)).filter((same) => runsWith(same) >= runs * 2 / 3);
  return usual.length > 1 ? usual : [uses];
}

/** To show or to write a whole file is a file's step, and to find one's way about is no step. */
function isCommandStep(action: Action): boolean {
  const { verb, purpose, options, values, text, step } = action;
  if (!isCommand(action)) return step.kind === "skill";
  if (verb === "cat" || options.includes("--help") || text.startsWith('cd "$(')) return false;
  if (verb === "git log" && purpose === "look") {
    return values.some(({ text }) => !/^-?\d+$/.test(text));
  }
  return purpose !== "look" || verb.includes(" ") ||
    (!/^(?:ls|sed|head)$/.test(verb) && options.length > 0 && values.length > 0);
}

export function recurringCommands(uses: readonly Use[], runs: number): Use[][] {
  const isWork = ({ action }: Use): boolean => action.purpose !== "look";
  const onlyLooks = !ownUses(uses).some(isWork);
  const told = uses.filter(({ action }) =>
    isCommandStep(action) || (onlyLooks && isCommand(action))
  );
  const kinds = [...groupBy(told, ({ kind }) => kind).values()];
  const usual = kinds.filter((same) => recurs(same, runs));
  return kinds.filter((same) =>
    usual.includes(same) || usual.some((other) => goesWith(same, other))
  )
    .flatMap((same) => stepsOfKind(same, runs));
}

/** The uses inside a wrapper, or those without one, whichever worked in more runs. */
export function inUsualSetting(uses: readonly Use[]): Use[] {
  return [...groupBy(uses, ({ wrapper }) => wrapper !== undefined).values()]
    .sort((a, b) => runsWith(b.filter(hasWorked)) - runsWith(a.filter(hasWorked)))[0];
}

/** One use for each run in which the step worked: the one spelt most like those of other runs. */
export function columnOf(uses: readonly Use[]): Column {
  const worked = inUsualSetting(uses).filter(hasWorked).map((use) => ({
    ...use,
    action: use.inner ?? use.action,
  }));
  const support = new Map(
    shapesOf(worked).flatMap((same) => same.map((use) => [use, runsWith(same)] as const)),
  );
  return [...groupBy(worked, ({ run }) => run).values()].map((same) => {
    const { run, kind, action } = same.reduce((best, use) =>
      support.get(use)! >= support.get(best)! ? use : best
    );
    return { run, key: kind, action, all: same.map((use) => use.action) };
  }).reverse();
}
