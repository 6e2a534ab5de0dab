/** Scores cuts by their exact place, since a right count can hide a wrong cut. @module */
import type { Engine, Gap } from "../../../src/detect/engine.ts";
import type { Labelled } from "./labels.ts";

export class Score {
  starts = 0;
  found = 0;
  falseCuts = 0;
  /** Cuts at gaps marked unsure, which count neither way. */
  unsureCuts = 0;
  sessions = 0;
  right = 0;
  readonly mistakes: string[] = [];

  add({ name, starts, unsure }: Labelled, gaps: readonly Gap[]): this {
    const cuts = gaps.filter((gap) => gap.cut).map((gap) => gap.turn);
    const sure = cuts.filter((turn) => !unsure.includes(turn));
    const missed = starts.filter((turn) => !cuts.includes(turn));
    const wrong = sure.filter((turn) => !starts.includes(turn));
    this.starts += starts.length;
    this.found += starts.length - missed.length;
    this.falseCuts += wrong.length;
    this.unsureCuts += cuts.length - sure.length;
    this.sessions++;
    if (missed.length + wrong.length === 0) this.right++;
    for (const turn of [...missed, ...wrong]) {
      const why = gaps.find((gap) => gap.turn === turn)?.why;
      const kind = missed.includes(turn) ? "missed" : "false cut";
      this.mistakes.push(`${name}, prompt ${turn}: ${kind}: ${why}`);
    }
    return this;
  }

  line(name: string): string {
    const share = (whole: number): string => whole ? (this.found / whole).toFixed(2) : "n/a";
    return `${name}: ${this.found} of ${this.starts} switches, ${this.falseCuts} false cuts, ` +
      `precision ${share(this.found + this.falseCuts)}, recall ${share(this.starts)}, ` +
      `${this.right} of ${this.sessions} sessions right` +
      (this.unsureCuts > 0 ? `, ${this.unsureCuts} cuts at unsure gaps` : "");
  }
}

export function neverCut(all: readonly Labelled[]): string {
  return all.reduce((score, one) => score.add(one, []), new Score()).line("never cut");
}

/** Throws `NoVerdict`, so that an engine which is down gets no score. */
export async function cutReport(
  all: readonly Labelled[],
  engine: Engine,
  why: boolean,
): Promise<string> {
  const score = new Score();
  for (const one of all) score.add(one, await engine.cut(one.session));
  return [...why ? score.mistakes : [], score.line(engine.name), neverCut(all)].join("\n");
}
