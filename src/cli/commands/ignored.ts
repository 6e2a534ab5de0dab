/** The `ignored` command: lists the dismissed, parked and expired candidates. @module */
import type { Candidate } from "../../ledger/derive/state.ts";
import { readLedger } from "../../ledger/open.ts";
import { listed, rowOf } from "../../ledger/views/rows.ts";
import { oneLine } from "../../text/shorten.ts";
import { counted } from "../../system/plural.ts";
import type { Context } from "../command.ts";
import { printRows } from "../print/rows.ts";

const IGNORED = ["dismissed", "one-off", "expired"];

function runsSince({ members, decided }: Candidate): number {
  return Math.max(0, members.length - (decided?.occurrences ?? members.length));
}

export async function run({ args, host, term }: Context): Promise<void> {
  const threshold = args.number("threshold") ?? 0;
  const rows = await readLedger(
    host,
    term.warn,
    ({ state, settings }) =>
      listed(state).filter(({ status }) => IGNORED.includes(status))
        .map((each) => ({
          ...rowOf(each, settings.recurrence),
          since: runsSince(each),
          note: each.note,
        }))
        .filter(({ since }) => since >= threshold)
        .sort((a, b) => b.since - a.since || b.occurrences - a.occurrences),
  );
  if (args.has("json")) return term.json(rows);
  if (rows.length === 0) {
    return term.print(
      threshold > 0
        ? "Nothing ignored came up that often."
        : "Nothing is dismissed, parked or expired.",
    );
  }
  printRows(
    term,
    rows,
    ({ since, note }) =>
      [since > 0 && `${counted(since, "run")} since`, oneLine(note, 70)].filter(Boolean).join("; "),
  );
  term.tell("\nTo bring one back: skill-ledger reopen ID");
}
