/** Started by scripts/bench, which builds the program and the floors. @module */
import { parseArgs } from "@std/cli/parse-args";
import { resolve } from "@std/path";
import { benchFind } from "./find.ts";
import { benchHook } from "./hook.ts";
import { benchImport, benchMemory } from "./import.ts";
import type { Bench } from "./measure.ts";
import { benchScale } from "./scale.ts";
import { benchStart } from "./start.ts";

const PARTS: Record<string, (bench: Bench) => Promise<void>> = {
  hook: benchHook,
  import: benchImport,
  start: benchStart,
  find: benchFind,
  memory: benchMemory,
  scale: (bench) => benchScale(bench, 10_000, true),
  huge: (bench) => benchScale(bench, 100_000, false),
};

const args = parseArgs(Deno.args, { string: ["work", "peer", "corpus"] });
const names = args._.length > 0 ? args._.map(String) : Object.keys(PARTS);
const unknown = names.find((name) => !(name in PARTS));
if (unknown) {
  console.error(`error: there is no benchmark "${unknown}"; use ${Object.keys(PARTS).join(", ")}`);
  Deno.exit(2);
}
const corpus = args.corpus ? resolve(String(args.corpus)) : undefined;
for (const name of names) {
  await PARTS[name]({ work: String(args.work), peer: String(args.peer), corpus });
}
