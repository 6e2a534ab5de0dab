/** Scores matching on a folder of transcripts whose `truth.json` gives each task's family. @module */
import { join } from "@std/path";
import { readTranscript } from "../../src/agents/transcripts.ts";
import { runsOf } from "../../src/capture/fold/to_runs.ts";
import type { Engine } from "../../src/detect/engine.ts";
import type { Run } from "../../src/session/run.ts";
import { makeScrub } from "../../src/session/scrub/scrub.ts";
import { UserError } from "../../src/system/errors.ts";
import { candidatesOf } from "./match/groups.ts";
import { groupBy } from "../../src/text/collections.ts";

interface Task {
  family: string | null;
  steps: string[];
}

/** A labelled task, with the run that holds most of its steps. */
interface Found {
  family: string | null;
  run?: Run;
}

export async function report(folder: string, engine: Engine): Promise<string> {
  const truth: Record<string, { tasks: Task[] }> = JSON.parse(
    Deno.readTextFileSync(join(folder, "truth.json")),
  );
  const sessions: Run[][] = [];
  const found: Found[] = [];
  for (const [name, { tasks }] of Object.entries(truth)) {
    const runs = await runsIn(join(folder, `${name}.jsonl`), engine);
    sessions.push(runs);
    for (const task of tasks) found.push({ family: task.family ?? null, run: runOf(task, runs) });
  }
  const odd = (rest: number) => sessions.filter((_, index) => index % 2 === rest);
  const orders = [[sessions.flat()], sessions, sessions.toReversed(), [...odd(1), ...odd(0)]];
  const scores: string[] = [];
  for (const order of orders) scores.push(score(found, await candidatesOf(order, engine)));
  const steady = new Set(scores).size === 1 ? "the same" : "NOT the same";
  return `${scores[0]}\nThese figures are ${steady} in ${orders.length} orders of import.`;
}

async function runsIn(path: string, engine: Engine): Promise<Run[]> {
  const session = await readTranscript(path, { scrub: makeScrub(), warn: console.error });
  if (!session) throw new UserError(`${path} holds no conversation; remove its label.`);
  return runsOf(session, { project: "", keys: {}, folder: session.cwd, home: "" }, engine);
}

function runOf({ steps = [] }: Task, runs: readonly Run[]): Run | undefined {
  const held = (run: Run) => steps.filter((step) => run.calls.includes(step)).length;
  return runs.filter((run) => held(run) > 0).sort((a, b) => held(b) - held(a))[0];
}

function score(found: readonly Found[], candidates: ReadonlyMap<string, string>): string {
  // Two tasks that were left in one run are a missed cut, and no merge of either kind.
  const merged = ([one, other]: Found[]) =>
    one.run && other.run && one.run !== other.run &&
    candidates.get(one.run.id) === candidates.get(other.run.id);
  const wrong = pairsOf(found).filter(([one, other]) => one.family !== other.family).filter(merged);
  const families = [...groupBy(found.filter((task) => task.family), (task) => task.family!)]
    .map(([name, tasks]) => ({ name, pairs: pairsOf(tasks) }))
    .filter(({ pairs }) => pairs.length > 0);
  const pairs = families.flatMap((family) => family.pairs);
  const apart = families.filter((family) => !family.pairs.every(merged));
  return [
    `Wrong merges      ${wrong.length}`,
    `Families unified  ${families.length - apart.length} of ${families.length}`,
    `Pairs merged      ${pairs.filter(merged).length} of ${pairs.length}`,
    ...apart.map(({ name, pairs }) =>
      `  ${name}: ${pairs.filter(merged).length} of ${pairs.length} pairs`
    ),
    ...new Set(wrong.map(([one, other]) => `  ${one.family} merged with ${other.family}`)),
  ].join("\n");
}

function pairsOf<T>(items: readonly T[]): T[][] {
  return items.flatMap((one, index) => items.slice(index + 1).map((other) => [one, other]));
}
