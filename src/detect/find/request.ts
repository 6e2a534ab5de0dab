/**
 * What finding knows of one turn: its opening words, what ran, and a few facts. It depends on that
 * turn alone, so it is cached.
 *
 * @module
 */
import { isCorrection } from "../../memory/statement/correction.ts";
import { ownWords } from "../../session/prompt.ts";
import { planHeading } from "../../session/request.ts";
import { skillsIn } from "../../session/skill_use.ts";
import type { Turn } from "../../session/types.ts";
import { cap } from "../../text/shorten.ts";
import { stemsOf } from "../../text/words.ts";
import { actionsIn, isCodeEdit, isCommand, isDistinctive } from "../action/action.ts";
import { fileName } from "../action/file_role.ts";
import type { Purpose } from "../action/purpose.ts";
import { keyOf } from "../action/same_step.ts";
import { type Action, changes } from "../action/types.ts";
import { withShortAddresses } from "../request/addresses.ts";
import { type Effects, effectsOf } from "./conflict.ts";
import { isRoutine } from "./routine.ts";

export interface TurnFacts {
  /** The start of the person's own words. */
  text: string;
  stems: string[];
  /** The stems that the agent's reply or steps have too. */
  echoed: string[];
  /** What ran, and the names of the files that were changed, each with how much it tells. */
  steps: [step: string, weight: number][];
  /** Those of the steps that are commands or calls, and tell one job from another. */
  commands: string[];
  /** The start of the whole prompt, and its length. */
  opening: string;
  length: number;
  /** The slash command or skill that it names, or else the skill that the agent began with. */
  skill?: string;
  namesSkill: boolean;
  isCommand: boolean;
  /** It corrects the agent, or came while the agent worked. */
  interrupts: boolean;
  /** The client built the prompt around a plan or an event. */
  isWrapped: boolean;
  changed: boolean;
  editedCode: boolean;
  routine: boolean;
  effects: Effects;
}

/** A turn's facts, with where it stands in the history. */
export interface Request extends TurnFacts {
  id: string;
  run: string;
  session: string;
  opensSession: boolean;
  /** Equal for turns that are known to be one procedure, and never for two that must stay apart. */
  known?: string;
}

/** A request says what it wants early. What follows is the detail of one occasion. */
const WORDS_READ = 200;
const LONGEST_READ = 1000;
const TEXT_KEPT = 300;
const OPENING_KEPT = 120;
const MOST_STEPS = 60;
const STEP_WEIGHT: Readonly<Record<Purpose, number>> = {
  change: 1,
  query: 1,
  upkeep: 0.6,
  check: 0.4,
  look: 0.3,
};
const FILE_WEIGHT = 0.6;
/** A prompt may send the agent to a skill by its path. */
const SKILL_FILE = /\/([\w-]{1,64})\/SKILL\.md\b/;
const FILE = "file ";

/** The name of the file, for one of a turn's `steps` that stands for changing it. */
export function fileOf(step: string): string | undefined {
  return step.startsWith(FILE) ? step.slice(FILE.length) : undefined;
}

function stepsIn(actions: readonly Action[]): TurnFacts["steps"] {
  const weights = new Map<string, number>();
  for (const action of actions) {
    const { step, verb, purpose, files } = action;
    // One MCP server goes by different names in different clients.
    const key = step.kind === "mcp" ? verb.split(" ").at(-1)! : keyOf(action);
    if (!weights.has(key)) weights.set(key, STEP_WEIGHT[purpose]);
    if (step.kind !== "edit" && step.kind !== "write") continue;
    for (const file of files) weights.set(FILE + fileName(file).toLowerCase(), FILE_WEIGHT);
  }
  return [...weights].slice(0, MOST_STEPS);
}

/** A long line with this many marks in it is data that was pasted. */
function isProse(line: string): boolean {
  const start = line.slice(0, WORDS_READ);
  return start.length < 60 || start.replace(/[^"{}[\]:=|;<>]/g, "").length < start.length / 10;
}

function echoedIn({ reply, steps }: Turn, stems: readonly string[]): string[] {
  const texts = [reply, ...steps.slice(0, 30).map(({ text }) => text.slice(0, 200))];
  const said = texts.join("\n").toLowerCase();
  return stems.filter((stem) => said.includes(stem.slice(0, 5)));
}

/** A skill called `review` is not named by every request for one, as `/review` and `pr-review` are. */
function isNamed(skill: string, words: string): boolean {
  const name = skill.split(":").at(-1)!;
  return /[-_]/.test(name)
    ? words.includes(name)
    : ["/", "$", ":"].some((mark) => words.includes(mark + name));
}

export function factsOf(turn: Turn): TurnFacts {
  const { prompt, origin } = turn;
  const words = ownWords(prompt).split("\n").filter(isProse).join("\n");
  const stems = stemsOf(withShortAddresses(words.slice(0, LONGEST_READ)).slice(0, WORDS_READ));
  const actions = actionsIn([turn]);
  const first = actions.find(({ purpose }) => purpose !== "look");
  const named = skillsIn([turn]).find((name) => isNamed(name, words)) ??
    SKILL_FILE.exec(words)?.[1];
  return {
    text: cap(words, TEXT_KEPT),
    stems,
    echoed: echoedIn(turn, stems),
    steps: stepsIn(actions),
    commands: stepsIn(actions.filter((one) => isCommand(one) && isDistinctive(one))).map(([step]) =>
      step
    ),
    opening: cap(prompt, OPENING_KEPT),
    length: prompt.length,
    skill: named ?? skillsIn([{ ...turn, steps: first ? [first.step] : [] }])[0],
    namesSkill: named !== undefined,
    isCommand: origin === "command",
    interrupts: origin === "none" || isCorrection(turn),
    isWrapped: planHeading(prompt) !== null || /^<[a-z][\w-]{2,40}[ >]/.test(prompt),
    changed: actions.some(changes),
    editedCode: actions.some(isCodeEdit),
    routine: isRoutine(actions),
    effects: effectsOf(actions),
  };
}
