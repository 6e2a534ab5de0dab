/**
 * `scripts/eval mine [--tuning | --seed N]`: the miner on generated logs, at its defaults and over
 * a grid of support and span. Procedures missed and spurious offers are never added together.
 *
 * @module
 */
import { DEFAULT_LIMITS, type Limits } from "../../src/detect/mine/pattern.ts";
import { generateLog } from "./mine/logs.ts";
import { type Score, scoreLog } from "./mine/score.ts";

const seedsFrom = (first: number, count: number) =>
  Array.from({ length: count }, (_, at) => first + at);
/** The miner was developed on the first. No log of the second may be looked at to change it. */
const TUNING = seedsFrom(1, 100);
const HELD_BACK = seedsFrom(9001, 100);
const GRID = { logs: 10, supports: [2, 3, 4, 5], spans: [5, 10, 20, 40, 80] };

const total = (scores: Score[], of: (score: Score) => number | boolean) =>
  scores.reduce((sum, score) => sum + Number(of(score)), 0);
const passes = (score: Score) => score.found === 4 && score.spurious <= 2 && score.realFirst;

function scoresOf(seeds: number[], limits: Limits): Score[] {
  return seeds.map((seed) => scoreLog(generateLog(seed), limits));
}

function printDefaults(name: string, seeds: number[]): void {
  const scores = scoresOf(seeds, DEFAULT_LIMITS);
  const failing = seeds.filter((_, at) => !passes(scores[at]));
  console.log(`${name} seeds ${seeds[0]} to ${seeds.at(-1)}, at the defaults
  found       ${total(scores, (one) => one.found)} of ${4 * seeds.length} procedures, ${
    total(scores, (one) => one.exact)
  } with exactly their steps
  spurious    ${total(scores, (one) => one.spurious)}, at most ${
    Math.max(...scores.map((one) => one.spurious))
  } in one log
  real first  ${total(scores, (one) => one.realFirst)} of ${seeds.length} logs
  4 of 4 found, at most 2 spurious and a real one first: ${
    total(scores, passes)
  } of ${seeds.length} logs
  short of that: ${failing.join(" ") || "none"}`);
}

function printGrid(seeds: number[]): void {
  const row = (cells: (string | number)[]) =>
    cells.map((cell) => String(cell).padStart(10)).join("");
  console.log(`\nMissed of ${4 * seeds.length} / spurious, on the first ${seeds.length} logs`);
  console.log(row(["support", ...GRID.spans.map((span) => `span ${span}`)]));
  for (const minSupport of GRID.supports) {
    const cells = GRID.spans.map((maxSpan) => {
      const scores = scoresOf(seeds, { minSupport, maxSpan });
      return `${total(scores, (one) => 4 - one.found)} / ${total(scores, (one) => one.spurious)}`;
    });
    console.log(row([minSupport, ...cells]));
  }
}

function printLog(seed: number): void {
  const log = generateLog(seed);
  const { offers } = scoreLog(log, DEFAULT_LIMITS);
  console.log(`Seed ${seed}: ${log.works.length} tasks`);
  log.procedures.forEach((steps, which) => {
    if (offers.every(({ is }) => is !== which)) console.log(`  missed: ${steps.join("; ")}`);
  });
  for (const { is, procedure: { parts, template } } of offers) {
    const steps = template.steps.map(({ text, optional }) => optional ? `[${text}]` : text);
    console.log(`  ${is === null ? "spurious" : "found"}, in ${parts.length}: ${steps.join("; ")}`);
  }
}

if (Deno.args[0] === "--seed") Deno.args.slice(1).map(Number).forEach(printLog);
else if (Deno.args[0] === "--tuning") printDefaults("Tuning", TUNING);
else {
  printDefaults("Held-back", HELD_BACK);
  printGrid(HELD_BACK.slice(0, GRID.logs));
}
