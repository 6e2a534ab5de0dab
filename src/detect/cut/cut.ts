/**
 * Cuts a session into tasks by weighing evidence from both sides of each prompt. Most prompts carry
 * on the task at hand, so doubt means no cut. docs/cutting.md says how the weights are fitted.
 *
 * @module
 */
import type { Session } from "../../session/types.ts";
import { type CutModel, type Sign, WORDS } from "./signs.ts";
import { type Verdict, walkGaps } from "./walk.ts";
import { MODEL } from "./weights.ts";
import type { Gap } from "../engine.ts";

const MOST_REASONS = 3;

export function cutSession({ turns }: Session, model: CutModel = MODEL): Gap[] {
  return walkGaps(turns, (signs) => weigh(signs, model));
}

/** Gives the weightiest reasons for the verdict, and the weightiest against it. */
function weigh(signs: Sign[], { enough, weights }: CutModel): Verdict {
  const weight = (sign: Sign): number => weights[sign] ?? 0;
  const cut = signs.reduce((sum, sign) => sum + weight(sign), 0) >= enough;
  const toward = (direction: number): string[] =>
    signs.filter((sign) => weight(sign) * direction > 0)
      .sort((a, b) => Math.abs(weight(b)) - Math.abs(weight(a))).map((sign) => WORDS[sign]);
  const reasons = toward(cut ? 1 : -1).slice(0, MOST_REASONS).join("; ");
  const [doubt] = toward(cut ? -1 : 1);
  const why = reasons || "too little sign of a new task";
  return { cut, why: doubt ? `${why} (although ${doubt})` : why };
}
