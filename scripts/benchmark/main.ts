/** Started by scripts/bench, which builds the program and the floors. @module */
import { parseArgs } from "@std/cli/parse-args";
import { resolve } from "@std/path";
import { benchAgent } from "./agent.ts";
import { benchFind } from "./find.ts";
import { benchHook } from "./hook.ts";
import { benchImport, benchMemory } from "./import.ts";
import type { Bench } from "./measure.ts";
import { benchRelease, benchScale } from "./scale.ts";
import { alikeSession, session } from "./sessions.ts";
import { benchStart } from "./start.ts";

const PARTS: Record<string, (bench: Bench) => Promise<void>> = {
  hook: benchHook,
  agent: () => benchAgent(250),
  instant: () => benchAgent(0),
  import: benchImport,
  start: benchStart,
  find: benchFind,
  memory: benchMemory,
  scale: (bench) => benchScale(bench, 10_000, session, 1.5),
  alike: (bench) => benchScale(bench, 10_000, alikeSession, 1.5),
  release: (bench) => benchRelease(bench, session),
  huge: (bench) => benchScale(bench, 100_000, session),
};

const args = parseArgs(Deno.args, { string: ["work", "peer", "release", "corpus"] });
const names = args._.length > 0 ? args._.map(String) : Object.keys(PARTS);
const unknown = names.find((name) => !(name in PARTS));
if (unknown) {
  console.error(`error: there is no benchmark "${unknown}"; use ${Object.keys(PARTS).join(", ")}`);
  Deno.exit(2);
}
const corpus = args.corpus ? resolve(String(args.corpus)) : undefined;
const [work, peer, release] = [args.work, args.peer, args.release].map(String);
for (const name of names) {
  console.log(`\n${name}`);
  await PARTS[name]({ work, peer, release, corpus });
}
