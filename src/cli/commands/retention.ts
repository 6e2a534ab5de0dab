/** `retention`: reports how much of a session its compaction summaries kept. @module */
import { isCaptured } from "../../capture/folder_filter.ts";
import {
  compare,
  type Comparison,
  scanHistory,
  type Scored,
  summaryIn,
  type TextScore,
  totalOf,
} from "../../pin/score_history.ts";
import { agentFolders, sessionIn } from "../../pin/full_session.ts";
import { HEADINGS } from "../../memory/block.ts";
import type { Score } from "../../memory/retention.ts";
import { CATEGORIES } from "../../memory/types.ts";
import { makeScrub } from "../../session/scrub/scrub.ts";
import { UsageError, UserError } from "../../system/errors.ts";
import { statOf } from "../../system/files.ts";
import { counted } from "../../system/plural.ts";
import { readPrivacy } from "../../system/settings.ts";
import { columns } from "../print/columns.ts";
import type { Context } from "../command.ts";

const MOST_LISTED = 10;
const BULK = "Low recall of paths is right: most were only glanced at, and can be found again.";
const OWN_MEASURE = "The block is made of the items that are scored, so its column shows what " +
  "fitted, not that nothing was overlooked.";

function cellOf({ kept, total }: Score): string {
  return total === 0 ? "none" : `${kept} of ${total} (${Math.round(100 * kept / total)}%)`;
}

function print({ args, term }: Context, { summary, pinned }: Comparison, many: boolean): void {
  const scores = args.has("compare") ? [summary, pinned] : [summary];
  term.print(columns([
    ["", "Summary", "Summary and pinned block"].slice(0, scores.length + 1),
    ...CATEGORIES.map((
      name,
    ) => [HEADINGS[name], ...scores.map((score) => cellOf(score.categories[name]))]),
    [many ? "Mean size" : "Size", ...scores.map(({ bytes }) => counted(bytes, "byte"))],
  ]));
  for (const name of CATEGORIES) {
    const { missing } = summary.categories[name];
    const listed = many || name === "paths" ? missing.slice(0, MOST_LISTED) : missing;
    if (missing.length > 0) term.print(`\nMissing ${HEADINGS[name].toLowerCase()}:`);
    for (const text of listed) term.print(`  - ${text}`);
    if (missing.length > listed.length) {
      term.print(`  and ${missing.length - listed.length} more, which --json lists`);
    }
  }
  term.print(`\n${BULK}${args.has("compare") ? `\n${OWN_MEASURE}` : ""}`);
}

function jsonOf(
  { args }: Context,
  { summary, pinned }: Comparison,
): TextScore & { pinned?: TextScore } {
  return { ...summary, ...args.has("compare") && { pinned } };
}

function printHistory(context: Context, all: Scored[]): void {
  const { args, term } = context;
  const total = totalOf(all);
  if (args.has("json")) {
    const each = all.map(({ summary, pinned, ...where }) => ({
      ...where,
      ...jsonOf(context, { summary, pinned }),
    }));
    return term.json({ compactions: all.length, ...jsonOf(context, total), each });
  }
  if (all.length === 0) return term.print("No compaction with a readable summary was found.");
  const sessions = counted(new Set(all.map(({ session }) => session)).size, "session");
  term.print(`${counted(all.length, "compaction")} in ${sessions}\n`);
  print(context, total, all.length > 1);
}

export async function run(context: Context): Promise<void> {
  const { args, host, term } = context;
  const [transcript, summary] = [args.text("transcript"), args.text("summary")];
  const scans = args.has("scan-history") || (args.has("compare") && transcript === undefined);
  if (scans ? summary !== undefined : transcript === undefined || args.words.length > 0) {
    throw new UsageError(
      "Give either --transcript FILE --summary FILE, or --scan-history [PATH…].",
    );
  }
  const privacy = readPrivacy(host);
  const options = { scrub: makeScrub(privacy.scrub), warn: term.warn };
  if (transcript !== undefined && summary !== undefined) {
    const text = summaryIn(summary, options.scrub);
    const scores = compare((await sessionIn(transcript, options)).turns, text);
    return args.has("json") ? term.json(jsonOf(context, scores)) : print(context, scores, false);
  }
  const named = [...args.words, ...args.list("transcript")];
  const absent = named.find((path) => !statOf(path));
  if (absent !== undefined) {
    throw new UserError(`There is no ${absent}; name a transcript or a folder of them.`);
  }
  printHistory(
    context,
    await scanHistory(named.length > 0 ? named : agentFolders(host), {
      ...options,
      progress: (text) => term.progress(text),
      wants: (cwd) => transcript !== undefined || isCaptured(cwd, privacy, host),
    }),
  );
}
