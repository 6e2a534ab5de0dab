/** What finding with no model adds to an import, and what it costs for one more session. @module */
import "../../src/system/node_globals.ts";
import { cpuUsage } from "node:process";
import { findImportable, importEverything } from "../../src/capture/import/everything.ts";
import { AFTER_NEW_RUNS } from "../../src/curate/find/automatic.ts";
import { BUILTIN } from "../../src/detect/builtin.ts";
import type { FollowUp } from "../../src/ledger/ledger.ts";
import { hostOf } from "../../src/system/host.ts";
import { readSettings } from "../../src/system/settings.ts";
import { type Bench, Home, medians, report } from "./measure.ts";
import { writeSessions } from "./sessions.ts";

function cpuMs(): number {
  const { user, system } = cpuUsage();
  return (user + system) / 1000;
}

/** Imports in this process, so that the time inside finding can be told from the rest. */
async function timedImport(home: Home, folder: string): Promise<{ ms: number; rest: number }> {
  const host = hostOf({ HOME: home.path, SKILL_LEDGER_ENGINE: "builtin" }, home.path);
  let ms = 0;
  const followUps = AFTER_NEW_RUNS.map((step): FollowUp => (state, ledger) => {
    const start = cpuMs();
    const decisions = step(state, ledger);
    ms += cpuMs() - start;
    return decisions;
  });
  const quiet = { warn(): void {}, progress(): void {} };
  const options = { engine: BUILTIN, settings: readSettings(host), followUps, ...quiet };
  const start = cpuMs();
  await importEverything(host, findImportable(host, [folder], quiet.warn), options);
  return { ms, rest: cpuMs() - start - ms };
}

export async function benchFind(bench: Bench): Promise<void> {
  if (bench.corpus) {
    const { ms, rest } = await timedImport(new Home(bench), bench.corpus);
    report("Finding / the rest of the corpus's import", ms, rest, "ms", 0.5);
  }
  const jobs = [];
  for (const runs of [10_000, 1000]) {
    const home = new Home(bench);
    const { ms, rest } = await timedImport(home, writeSessions(`${home.path}/all`, 0, runs));
    report(`Finding / the rest of an import of ${runs} runs`, ms, rest, "ms", 0.5);
    jobs.push((round: number) =>
      timedImport(home, writeSessions(`${home.path}/${round}`, runs + round, runs + round + 1))
    );
  }
  const [large, small] = await medians(7, jobs);
  report("Finding for one more session, 10,000 / 1,000 runs", large, small, "ms", 1.5);
}
