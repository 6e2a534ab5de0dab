/** API for importing, syncing, retrying held sessions, and `doctor`'s findings. @module */
import { judge } from "../../doctor/checks.ts";
import { gatherFacts } from "../../doctor/facts.ts";
import type { Finding } from "../../doctor/finding.ts";
import { chooseEngine } from "../../capture/choose_engine.ts";
import { findImportable, importEverything } from "../../capture/import/everything.ts";
import { sync, type SyncStatus, syncStatus } from "../../sync/sync.ts";
import { foldAndSync } from "../../sync/after_fold.ts";
import { warningsOf } from "../../sync/report.ts";
import { UserError } from "../../system/errors.ts";
import { counted } from "../../system/plural.ts";
import { readSettings } from "../../system/settings.ts";
import type { Call } from "../call.ts";
import { changedAt, perLedger } from "../ledger_reader.ts";
import type { Job } from "../jobs.ts";
import { AFTER_NEW_RUNS, AFTER_SYNC } from "../../curate/find/automatic.ts";

export interface Health {
  /** Those of `doctor` that are not `ok`. */
  findings: (Finding & { check: string })[];
  held: { session: string; reason: string; at: string }[];
}

export async function health({ host }: Call): Promise<Health> {
  const facts = await gatherFacts(host);
  return { findings: judge(facts).filter(({ status }) => status !== "ok"), held: facts.held };
}

const statusesIn = perLedger(() => new Map<string, SyncStatus>());

/** It opens the ledger, so it is asked again only after a commit, a sync or a change of remote. */
export async function syncState({ host, reader }: Call): Promise<SyncStatus> {
  const known = await reader.read(statusesIn);
  const stamp = ["logs/sync.json", "ledger/.git/config"].map((name) =>
    changedAt(`${host.root}/${name}`)
  ).join();
  if (!known.has(stamp)) known.set(stamp, await syncStatus(host, reader.warn));
  return known.get(stamp)!;
}

/** Only with the remembered remote: where a ledger goes is not for a page to say. */
export function startSync({ host, jobs }: Call): Job {
  return jobs.start("/history", "Syncing", async ({ progress, warn }) => {
    progress("Waiting for the remote…");
    const report = await sync(host, { followUps: AFTER_SYNC, tell: progress, warn });
    const { received, sent, stopped } = report;
    for (const warning of warningsOf(report)) warn(warning);
    if (stopped) throw new UserError(stopped);
    if (received.commits + sent.commits === 0) return "Already in step.";
    return `Synced: ${counted(received.commits, "commit")} in, ${sent.commits} out.`;
  });
}

/** As `import` with no path: the page never names a folder. */
export function startImport({ host, jobs }: Call): Job {
  return jobs.start("/", "Importing", async ({ progress, warn }) => {
    const found = findImportable(host, [], warn);
    if (found.isEmpty) {
      const searched = found.searched.join(", ");
      throw new UserError(
        `Found no transcript in ${searched}; name a folder with \`skill-ledger import PATH\`.`,
      );
    }
    const settings = readSettings(host);
    const { sessions, runs, held, skill_plus_plus } = await importEverything(host, found, {
      followUps: AFTER_NEW_RUNS,
      engine: await chooseEngine(host, settings, warn),
      settings,
      warn,
      progress: (done, total) => progress(`${done} of ${counted(total, "file")}`),
    });
    if (held > 0) warn(`${counted(held, "session")} held; History says why.`);
    const entries = skill_plus_plus.reduce((sum, { candidates }) => sum + candidates, 0);
    const more = entries > 0 ? ` Took ${counted(entries, "candidate")} from skill-plus-plus.` : "";
    return `Imported ${counted(sessions, "session")}, with ${counted(runs, "run")}.${more}`;
  });
}

export function startRetry({ host, jobs }: Call): Job {
  return jobs.start("/history", "Retrying", async ({ progress }) => {
    const outcomes = await foldAndSync(host, {
      now: true,
      followUps: AFTER_NEW_RUNS,
      afterSync: AFTER_SYNC,
      tell: progress,
    }) ?? [];
    const having = (wanted: string): number =>
      outcomes.filter(({ result }) => result === wanted).length;
    return `Folded ${counted(having("folded"), "session")}; ${having("held")} still held.`;
  });
}
