/** Evidence for or against a new task, from the words used before and after a prompt. @module */
import type { Ahead, ParsedTurn, Task } from "./task.ts";
import { likenessAcrossLengths } from "../../text/likeness.ts";

/** With fewer words on a side, having none in common is chance. */
const FEWEST_WORDS = 30;
const REPLY_ENDING = 150;

export function wordSigns(task: Task, { now, next }: Ahead) {
  const { stems } = now;
  const share = (isKnown: (stem: string) => boolean): number =>
    stems.filter(isKnown).length / Math.max(1, stems.length);
  const asked = share((stem) => task.stems.has(stem));
  const { replyStems, turn: { reply } } = task.last;
  const cohesion = cohesionOf([task.beforeLast, task.last], [now, next]);
  return {
    command: now.command !== "" && !task.commands.has(now.command),
    newWords: stems.length > 1 &&
      share((stem) => task.stems.has(stem) || replyStems.has(stem)) <= 1 / 3,
    drifts: cohesion < 0.2,
    coheres: cohesion > 0.33,
    replies: now.replies,
    pointsBack: now.pointsBack,
    short: stems.length < 2 && now.command === "" && now.files.length === 0,
    likewise: now.likewise,
    long: stems.length > 3,
    answers: /[?？]/.test(reply.slice(-REPLY_ENDING)),
    echoes: share((stem) => replyStems.has(stem)) >= 0.5,
    oldWords: asked >= 0.5 && now.files.length === 0,
    checks: now.checks,
    fault: now.fault,
  };
}

/** How alike two stretches of prompts and replies are; `NaN` when they have too few words. */
function cohesionOf(...sides: (ParsedTurn | undefined)[][]): number {
  const [before, after] = sides.map((side) =>
    new Set(
      side.flatMap((parsedTurn) =>
        parsedTurn ? [...parsedTurn.promptStems, ...parsedTurn.replyStems] : []
      ),
    )
  );
  if (Math.min(before.size, after.size) < FEWEST_WORDS) return NaN;
  return likenessAcrossLengths([...before], [...after]);
}
