/** The `search` command: finds candidates by words in their titles, prompts and steps. @module */
import { readLedger } from "../../ledger/open.ts";
import { search } from "../../ledger/views/search.ts";
import type { Context } from "../command.ts";
import { printRows } from "../print/rows.ts";

export async function run({ args, host, term }: Context): Promise<void> {
  const [query, limit] = [args.words.join(" "), args.number("limit") ?? 10];
  const hits = await readLedger(host, term.warn, (ledger) => search(ledger, query, limit));
  if (args.has("json")) term.json(hits);
  else if (hits.length === 0) {
    const what = /\S\s+\S/.test(query) ? `every word of "${query}"` : `"${query}"`;
    term.print(`No candidate holds ${what}. Try fewer, other or shorter words.`);
  } else printRows(term, hits, (hit) => hit.match === hit.title ? "" : hit.match);
}
