/**
 * Scores matching or sifting on tasks that are cut as labelled, so that a poor cut does not blur
 * the figure. A task with a family counts as a method, and one without as a one-off.
 *
 * @module
 */
import { join } from "@std/path";
import { BUILTIN } from "../../src/detect/builtin.ts";
import { type Engine, NoVerdict } from "../../src/detect/engine.ts";
import { trim } from "../../src/detect/cut/trim.ts";
import type { Run } from "../../src/session/run.ts";
import { evaluate } from "./cut/command.ts";
import { folderSessions, type Labelled } from "./cut/labels.ts";
import { report } from "./match.ts";

function withLabelledCuts(engine: Engine, all: readonly Labelled[]): Engine {
  return {
    ...engine,
    title: BUILTIN.title,
    cut(session) {
      const { starts } = all.find((one) => one.session.id === session.id)!;
      return Promise.resolve(starts.map((turn) => ({ turn, cut: true, why: "labelled" })));
    },
  };
}

async function siftReport(folder: string, engine: Engine, all: Labelled[]): Promise<string> {
  const truth = JSON.parse(Deno.readTextFileSync(join(folder, "truth.json")));
  const scores = { method: { right: 0, total: 0 }, "one-off": { right: 0, total: 0 } };
  for (const { name, session, starts } of all) {
    for (const [index, start] of [0, ...starts].entries()) {
      const expected = truth[name].tasks[index].family ? "method" : "one-off";
      const { hint, why } = await engine.sift(
        trim(session.turns.slice(start, starts[index])) as Run,
      );
      if (!hint && engine.name !== "builtin") throw new NoVerdict(why);
      scores[expected].total++;
      if (hint === expected) scores[expected].right++;
    }
  }
  return Object.entries(scores)
    .map(([hint, { right, total }]) => `${hint}s recognised: ${right} of ${total}`).join("\n");
}

await evaluate(
  { usage: "given_cuts DIR [--engine builtin|ollama] [--sift]", folders: 1, flags: ["sift"] },
  async ({ host, engine, folders: [folder], has }) => {
    const all = await folderSessions(host, folder);
    if (has("sift")) console.log(await siftReport(folder, engine, all));
    else console.log(await report(folder, withLabelledCuts(engine, all)));
  },
);
