/** The `dictate` command: records a procedure that the user describes in words. @module */
import { short } from "../../ledger/format/paths.ts";
import { dictate } from "../../curate/dictate.ts";
import type { Context } from "../command.ts";
import { decodeText } from "../../system/text_file.ts";

async function typedText({ term }: Context): Promise<string> {
  if (Deno.stdin.isTerminal()) term.tell("Describe the procedure, then press Ctrl-D.");
  return decodeText(new Uint8Array(await new Response(Deno.stdin.readable).arrayBuffer()));
}

export async function run(context: Context): Promise<void> {
  const { args, host, term } = context;
  const row = await dictate(host, term.warn, {
    text: args.text("text") ?? await typedText(context),
    title: args.text("title"),
    project: args.text("project"),
  });
  if (args.has("json")) return term.json(row);
  term.print(`${row.added ? "Recorded" : "Already recorded as"} ${short(row.id)}: ${row.title}`);
  term.tell(`Next: skill-ledger draft ${short(row.id)}`);
}
