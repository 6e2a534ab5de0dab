/** The evidence for and against a new task at one prompt, in the words that `cut --why` prints. @module */
import { fileSigns } from "./file_signs.ts";
import { stepSigns } from "./step_signs.ts";
import type { Ahead, Task } from "./task.ts";
import { wordSigns } from "./word_signs.ts";

export const FOR = {
  command: "the prompt gives a new slash command",
  newWords: "the prompt is about something new",
  drifts: "the conversation changes its subject",
  closed: "the work before had been delivered",
  changed: "the work before had a result",
  startsOver: "a finished procedure starts over",
  likewise: "the prompt asks for the same again, for something else",
  asksAgain: "the first request comes again for something else",
  nothingShared: "no file of the work before comes up again",
  readsNamed: "the work opens by reading a new file that the prompt names",
  askedOperation: "the prompt asks for another kind of command",
  otherProcedure: "several commands are run, all of them new",
  fetches: "the work opens by fetching something new from a service",
  merges: "the work turns to merging branches",
  substantial: "a good deal of work follows",
  unrelated: "a full request shares nothing with the work before",
  unrelatedToSmall: "a small piece of work gives way to an unrelated one",
  freshStart: "a full request starts from a file that had not come up",
  pause: "more than twenty minutes lie between the prompts",
  longPause: "hours lie between the prompts",
} as const;

const AGAINST = {
  replies: "the prompt opens as a reply",
  pointsBack: "the prompt refers back",
  short: "the prompt says too little to stand alone",
  answers: "the agent had just asked a question",
  echoes: "the prompt takes up the agent's last words",
  oldWords: "the prompt is about the same things",
  coheres: "the conversation keeps its subject",
  checks: "the prompt asks for tests, checks or documentation",
  fault: "the prompt reports a fault",
  sameFiles: "the same files are changed",
  foreseen: "the files that change had already come up",
  onlySupport: "only tests or the project's notes change",
  sameOperation: "the commands of the turn before go on",
  handsOn: "it delivers the work before",
  failed: "the step before had failed",
  idle: "the agent answers without a step",
} as const;

export type Sign = keyof typeof FOR | keyof typeof AGAINST;

/** A prompt opens a task when the weights of its signs add up to `enough`. */
export interface CutModel {
  enough: number;
  weights: Partial<Record<Sign, number>>;
}

export const WORDS: Record<Sign, string> = { ...FOR, ...AGAINST };
export const SIGNS = Object.keys(WORDS) as Sign[];
/** A larger task spreads over many files, so a new one says less. */
const SMALL_TASK_STEPS = 20;
const MINUTE = 60_000;
/** A repeat shares its words and files with the run before, so these say nothing against it. */
const LIKENESS: ReadonlySet<Sign> = new Set<Sign>([
  "replies",
  "pointsBack",
  "short",
  "echoes",
  "oldWords",
  "coheres",
  "sameFiles",
  "foreseen",
  "sameOperation",
]);

export function signsAt(task: Task, ahead: Ahead): Sign[] {
  const words = wordSigns(task, ahead);
  const files = fileSigns(task, ahead);
  const steps = stepSigns(task, ahead);
  const full = !words.replies && !words.pointsBack && !words.short && !words.checks &&
    !words.fault && !files.sameFiles && !steps.handsOn;
  const unrelated = full && task.changed && !words.oldWords &&
    (files.nothingShared || steps.otherProcedure);
  const freshStart = full && files.namesUnseen && !words.echoes && !steps.question &&
    (files.readsNamed || (task.closed && files.namesTarget));
  // Before a delivery, a few words or a new file made from what is at hand are often a next part.
  const independent = files.nothingShared
    ? task.closed || (words.long && (!files.namesTarget || files.readsNamed))
    : steps.otherProgram;
  const waited = Date.parse(ahead.now.turn.at ?? "") - Date.parse(task.last.turn.at ?? "");
  const holds: Record<Sign, boolean> = {
    ...words,
    ...files,
    ...steps,
    closed: task.closed,
    changed: task.changed,
    unrelated,
    unrelatedToSmall: unrelated && independent && !files.foreseen && task.steps <= SMALL_TASK_STEPS,
    freshStart,
    pause: waited > 20 * MINUTE,
    longPause: waited > 180 * MINUTE,
    // A proposal needs no step, and the work on it comes a turn later.
    idle: steps.idle && !(unrelated && task.closed && words.long),
    // Agents end on an offer by habit, and a full request passes over it.
    answers: words.answers && !unrelated && !freshStart && !(task.closed && files.readsNamed),
  };
  const repeats = holds.startsOver || holds.asksAgain;
  return SIGNS.filter((sign) => holds[sign] && !(repeats && LIKENESS.has(sign)));
}
