/** API for importing, syncing, retrying held sessions, and `doctor`'s findings. @module */
import { READERS } from "../../agents/transcripts.ts";
import { judge } from "../../doctor/checks.ts";
import { gatherFacts } from "../../doctor/facts.ts";
import type { Finding } from "../../doctor/finding.ts";
import { chooseEngine } from "../../capture/choose_engine.ts";
import { importSources } from "../../capture/import/transcripts.ts";
import { findSources } from "../../capture/import/sources.ts";
import { sync, type SyncStatus, syncStatus } from "../../sync/sync.ts";
import { foldPending } from "../../capture/worker/fold_pending.ts";
import { shareFolds } from "../../sync/after_fold.ts";
import { UserError } from "../../system/errors.ts";
import { counted } from "../../system/plural.ts";
import { readSettings } from "../../system/settings.ts";
import type { Call } from "../call.ts";
import { changedAt, perLedger } from "../ledger_reader.ts";
import type { Job } from "../jobs.ts";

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
    const { received, sent, stopped, skipped, kept_both } = await sync(host, {
      tell: progress,
      warn,
    });
    for (const { path, why } of skipped) warn(`Skipped ${path} from the remote: it ${why}.`);
    for (const path of kept_both) warn(`Two edits could not be merged, so both are kept: ${path}`);
    if (stopped) throw new UserError(stopped);
    if (received.commits + sent.commits === 0) return "Already in step.";
    return `Synced: ${counted(received.commits, "commit")} in, ${sent.commits} out.`;
  });
}

/** Only from the agents' own folders. */
export function startImport({ host, jobs }: Call): Job {
  return jobs.start("/", "Importing", async ({ progress, warn }) => {
    const folders = READERS.flatMap((reader) => reader.folders(host));
    const sources = findSources(folders, warn);
    if (sources.length === 0) {
      throw new UserError(
        `Found no transcript in ${
          folders.join(", ")
        }; name a folder with \`skill-ledger import PATH\`.`,
      );
    }
    const settings = readSettings(host);
    const { sessions, runs, held } = await importSources(host, sources, {
      engine: await chooseEngine(host, settings, warn),
      settings,
      dryRun: false,
      warn,
      progress: (done, total) => progress(`${done} of ${counted(total, "file")}`),
    });
    if (held > 0) warn(`${counted(held, "session")} held; History says why.`);
    return `Imported ${counted(sessions, "session")}, with ${counted(runs, "run")}.`;
  });
}

export function startRetry({ host, jobs }: Call): Job {
  return jobs.start("/history", "Retrying", async ({ progress }) => {
    const afterFolding = (): Promise<void> => shareFolds(host, progress);
    const outcomes =
      await foldPending(host, { now: true, exclude: [], tell: progress, afterFolding }) ?? [];
    const having = (wanted: string): number =>
      outcomes.filter(({ result }) => result === wanted).length;
    return `Folded ${counted(having("folded"), "session")}; ${having("held")} still held.`;
  });
}
