/**
 * Goes through a session's prompts in order, and decides at each whether a new task starts.
 *
 * @module
 */
import type { Turn } from "../../session/types.ts";
import { changes } from "../action/action.ts";
import type { Gap } from "../engine.ts";
import { type Sign, signsAt } from "./signs.ts";
import { type Ahead, type ParsedTurn, parseTurn, Task } from "./task.ts";

/** How many later turns may show what a prompt led to. */
const LOOK_AHEAD = 3;

export type Verdict = Omit<Gap, "turn">;
type Judge = (signs: Sign[], turn: number) => Verdict;

export function walkGaps(turns: readonly Turn[], judge: Judge): Gap[] {
  if (turns.length < 2) return [];
  const parsed = turns.map(parseTurn);
  const gaps: Gap[] = [];
  let task = new Task(parsed[0]);
  let values = valuesIn(parsed[0].words);
  for (let turn = 1; turn < turns.length; turn++) {
    const now = parsed[turn];
    const plain = plainVerdict(task, now, values);
    const signs = plain ? [] : signsAgainst(task, aheadOf(parsed, turn));
    const verdict = plain ?? judge(signs, turn);
    gaps.push({ turn, ...verdict });
    // Were this a missed cut, the two tasks together would resemble whatever came next.
    if (verdict.cut || signs.includes("unrelated")) {
      task = new Task(now);
      values = valuesIn(now.words);
    } else task.add(now);
  }
  return gaps;
}

/** Where one whole procedure gives way to another, what came before the first has no say. */
function signsAgainst(task: Task, ahead: Ahead): Sign[] {
  const last = new Task(task.last);
  const signs = task.turns > 1 && last.operations.size > 1 ? signsAt(last, ahead) : [];
  const givesWay = signs.includes("unrelated") && signs.includes("otherProcedure");
  return givesWay ? signs : signsAt(task, ahead);
}

/** Versions, and numbers long enough to name one thing. */
function valuesIn(text: string): string[] {
  return text.slice(0, 2000).match(/(?<![\d.])(?:\d{1,9}(?:\.\d{1,9}){1,3}|\d{3,20})(?!\.?\d)/g) ??
    [];
}

/** The prompt names no value, yet its work goes on with the one that the task was asked with. */
function keepsValue({ words, actions }: ParsedTurn, values: string[]): boolean {
  const first = actions.find(changes);
  return first?.step.kind === "shell" && valuesIn(words).length === 0 &&
    valuesIn(first.text).some((value) => values.includes(value));
}

/** The verdicts that need no weighing. `values` are those in the task's opening request. */
function plainVerdict(task: Task, now: ParsedTurn, values: string[]): Verdict | null {
  const { turn, announces, corrects } = now;
  const stays = (why: string): Verdict => ({ cut: false, why });
  if (turn.origin === "refusal") return stays("it answers a refused step");
  if (turn.origin !== "typed" && turn.origin !== "command") return stays("it came in mid-turn");
  if (announces) return { cut: true, why: "the prompt announces other work" };
  if (corrects) return stays("the prompt corrects the work before");
  if (keepsValue(now, values)) {
    return stays("the work goes on with the value that was first asked for");
  }
  return task.steps === 0 ? stays("nothing had been done yet") : null;
}

/** A request often only asks for a proposal, and the work follows a "go ahead". */
function aheadOf(parsed: readonly ParsedTurn[], turn: number): Ahead {
  const now = parsed[turn];
  const ledTo = [now];
  for (const next of parsed.slice(turn + 1, turn + 1 + LOOK_AHEAD)) {
    if (ledTo.at(-1)!.actions.some(changes) || !carriesOn(now, next)) break;
    ledTo.push(next);
  }
  return { now, ledTo, next: parsed[turn + 1] };
}

function carriesOn(first: ParsedTurn, next: ParsedTurn): boolean {
  if (next.announces || next.command !== "") return false;
  if (first.actions.length === 0 && next.words.startsWith(first.words)) return true; // Retyped.
  if (next.turn.origin !== "typed" || next.replies || next.pointsBack) return true;
  if (next.files.length > 0) return next.files.some((name) => first.files.includes(name));
  return next.stems.length < 3 || first.files.length > 0;
}
