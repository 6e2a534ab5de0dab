/** The `retitle` command: has the engine title candidates again. @module */
import { retitle } from "../../curate/rename.ts";
import { short } from "../../ledger/format/paths.ts";
import type { Context } from "../command.ts";
import { engineFor } from "../engine_flag.ts";

export async function run(context: Context): Promise<void> {
  const { args, host, term } = context;
  const { engine } = await engineFor(context);
  const options = { ids: args.words, all: args.has("all"), warn: term.warn };
  const changes = await retitle(host, engine, options);
  if (args.has("json")) return term.json(changes);
  if (changes.length === 0) term.print(`The ${engine.name} engine has no other titles.`);
  for (const { id, was, title } of changes) {
    term.print(`${short(id)}  ${title}\n${term.paint("dim", `     was  ${was}`)}`);
  }
}
