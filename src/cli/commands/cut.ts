/** The `cut` command: shows how one transcript divides into tasks, and stores nothing. @module */
import { resolve } from "@std/path";
import { readTranscript } from "../../agents/transcripts.ts";
import { filingOf } from "../../capture/fold/to_runs.ts";
import { withRelativePaths } from "../../capture/fold/relative_paths.ts";
import { tasksOf } from "../../detect/cut/trim.ts";
import { promptsOf, shownId, stepsOf } from "../../session/run.ts";
import { makeScrub } from "../../session/scrub/scrub.ts";
import { oneLine } from "../../text/shorten.ts";
import { counted } from "../../system/plural.ts";
import type { Context } from "../command.ts";
import { engineFor } from "../engine_flag.ts";

export async function run(context: Context): Promise<void> {
  const { args, host, term } = context;
  const { engine, settings } = await engineFor(context);
  const options = { scrub: makeScrub(settings.scrub), warn: term.warn };
  const session = await readTranscript(resolve(host.cwd, args.words[0]), options);
  // The engine sees what it would see in a fold; the output has the prompts as they were typed.
  const turns = session && withRelativePaths(session.turns, await filingOf(host, session));
  const gaps = turns ? await engine.cut({ ...session, turns }) : [];
  const tasks = session ? tasksOf(session, gaps) : [];
  if (args.has("json")) {
    const steps = (task: typeof tasks[number]): string[] =>
      stepsOf(task).map(({ id }) => shownId(id));
    return term.json({
      tasks: tasks.map((task) => ({ prompts: promptsOf(task), steps: steps(task) })),
      ...args.has("why") && { gaps: gaps.map(({ turn, cut, why }) => ({ turn, cut, why })) },
    });
  }
  if (tasks.length === 0) return term.print("The file holds no conversation of its own.");
  const whys = new Map(gaps.map((gap) => [gap.turn, gap]));
  tasks.forEach((task, index) => {
    const heading = `Task ${index + 1}: ${counted(stepsOf(task).length, "step")}`;
    term.print(`${index > 0 ? "\n" : ""}${term.paint("bold", heading)}`);
    task.turns.forEach((turn, offset) => {
      term.print(`  > ${oneLine(turn.prompt, 100) || "(no prompt)"}`);
      const gap = args.has("why") && whys.get(task.turn + offset);
      if (gap) term.print(term.paint("dim", `      ${gap.cut ? "cut" : "no cut"}: ${gap.why}`));
    });
  });
}
