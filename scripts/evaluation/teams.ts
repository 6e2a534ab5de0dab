/** Imports the public teams of fixtures/teams.txt, each into a home of its own, and prints its top ten. @module */
import { fromFileUrl, resolve } from "@std/path";

const BINARY = fromFileUrl(new URL("../../dist/skill-ledger", import.meta.url));
const TEAMS = new URL("../../fixtures/teams.txt", import.meta.url);

function output(program: string, args: string[], home?: string): Uint8Array | null {
  const own = home &&
    { cwd: home, clearEnv: true, env: { HOME: home, SKILL_LEDGER_ENGINE: "builtin" } };
  const { success, stdout } = new Deno.Command(program, { args, ...own }).outputSync();
  return success ? stdout : null;
}

function textOf(bytes: Uint8Array | null, what: string): string {
  if (bytes) return new TextDecoder().decode(bytes);
  console.error(`error: ${what}`);
  Deno.exit(1);
}

/** A session is saved again and again as it grows. Its largest copy is written to `folder`. */
function extractSessions(clone: string, commit: string, folder: string): void {
  const git = (...args: string[]): Uint8Array | null => output("git", ["-C", clone, ...args]);
  const listing = textOf(git("ls-tree", "-rl", commit), `${clone} is no clone that has ${commit}`);
  const copies = [...listing.matchAll(/ (\d+)\t(.*)full\.jsonl$/gm)]
    .sort((a, b) => Number(b[1]) - Number(a[1]));
  const written = new Set<string>();
  Deno.mkdirSync(folder, { recursive: true });
  for (const [, , checkpoint] of copies) {
    const notes = new TextDecoder().decode(
      git("show", `${commit}:${checkpoint}metadata.json`) ?? new Uint8Array(),
    );
    const session = /"session_id": ?"([^"]+)"/.exec(notes)?.[1].replaceAll("/", "-");
    const transcript = session && !written.has(session) &&
      git("show", `${commit}:${checkpoint}full.jsonl`);
    if (!transcript) continue;
    written.add(session);
    Deno.writeFileSync(`${folder}/${session}.jsonl`, transcript);
  }
}

const [clones, work, ...names] = Deno.args;
if (!work) {
  console.error("usage: scripts/eval teams CLONES WORK [NAME…]");
  Deno.exit(2);
}
for (const line of Deno.readTextFileSync(TEAMS).split("\n").filter((line) => /^\w/.test(line))) {
  const [repository, commit, part] = line.split(" ");
  if (names.length > 0 && !names.some((name) => repository.includes(name))) continue;
  const home = resolve(work, repository.replace("/", "+"));
  extractSessions(resolve(clones, repository), commit, `${home}/sessions`);
  const run = (...args: string[]): string =>
    textOf(output(BINARY, args, home), `${args[0]} failed in ${home}; run scripts/build first`);
  run("import", "sessions", "--project", "team");
  console.log(`${repository} (${part})\n${run("review", "--limit", "10")}`);
}
