/** The `sync` command: exchanges the ledger with its remote, or shows where that stands. @module */
import { sync, type SyncReport, type SyncStatus, syncStatus } from "../../sync/sync.ts";
import { short } from "../../ledger/format/paths.ts";
import { type OpposedDecisions, opposedOutcome } from "../../ledger/merge/losses.ts";
import { inWords, noticesOf, skippedWarning } from "../../sync/report.ts";
import { UsageError } from "../../system/errors.ts";
import { counted } from "../../system/plural.ts";
import type { Context } from "../command.ts";
import type { Terminal } from "../print/terminal.ts";
import { AFTER_SYNC } from "../../curate/find/automatic.ts";

function printOpposed(term: Terminal, opposed: OpposedDecisions[]): void {
  for (const each of opposed) {
    term.print(`${term.paint("yellow", "Opposed")} ${short(each.id)}: ${each.title}`);
    term.print(`  ${opposedOutcome(each)}`);
  }
}

function printReport(term: Terminal, report: SyncReport, ledger: string): void {
  const { remote, received, sent, dry_run, stopped } = report;
  if (received.commits + sent.commits > 0) {
    term.print(
      `${dry_run ? "Would sync with" : stopped ? "Fetched from" : "Synced with"} ${remote}`,
    );
    term.print(`  In:  ${inWords(received)}\n  Out: ${inWords(sent)}`);
  } else if (!stopped) term.print(`Already in step with ${remote}.`);
  for (const text of noticesOf(report, ledger)) {
    term.print(text.replace(/^Ready/, (word) => term.paint("green", word)));
  }
  printOpposed(term, report.opposed);
}

function printStatus(term: Terminal, status: SyncStatus): void {
  const { remote, branch, unsent, last_sync, last_error, auto_minutes } = status;
  if (!remote) return term.print("The ledger has no remote. Start with `skill-ledger sync URL`.");
  term.print(`Remote:    ${remote}${branch ? ` (${branch})` : ""}`);
  term.print(
    `Last sync: ${last_sync ? `${last_sync.slice(0, 16).replace("T", " ")} UTC` : "never"}`,
  );
  term.print(`To send:   ${unsent > 0 ? counted(unsent, "commit") : "nothing"}`);
  const limit = `after a fold, at most once in ${counted(auto_minutes, "minute")}`;
  term.print(`Automatic: ${auto_minutes > 0 ? limit : "off"}`);
  if (last_error) term.print(`The last try failed: ${last_error}`);
  for (const text of status.untold) term.print(text);
  printOpposed(term, status.opposed);
  term.tell("To see what would come in: skill-ledger sync --dry-run");
}

export async function run({ args, host, term }: Context): Promise<number | void> {
  const [url] = args.words;
  if (args.has("status")) {
    if (url) throw new UsageError("--status takes no URL; to try one, use --dry-run.");
    const status = await syncStatus(host, term.warn);
    return args.has("json") ? term.json(status) : printStatus(term, status);
  }
  const tell = (text: string): void => term.tell(text);
  const report = await sync(host, {
    url,
    dryRun: args.has("dry-run"),
    followUps: AFTER_SYNC,
    tell,
    warn: term.warn,
  });
  for (const file of report.skipped) term.warn(skippedWarning(file));
  if (args.has("json")) term.json(report);
  else printReport(term, report, `${host.root}/ledger`);
  if (report.stopped) term.tell(`error: ${report.stopped}`);
  return report.stopped ? 1 : 0;
}
