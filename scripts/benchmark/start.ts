/** Times `start` in a pseudo-terminal, from an empty home to its first list. @module */
import { withPty } from "../../tests/support/pty.ts";
import { type Bench, Home, medians, report } from "./measure.ts";

const ROUNDS = 3;

async function inNewHome(
  bench: Bench,
  job: (home: Home) => Promise<unknown>,
): Promise<{ ms: number }> {
  const [home, began] = [new Home(bench), performance.now()];
  await job(home);
  const ms = performance.now() - began;
  home.remove();
  return { ms };
}

/** Doubtful projects are asked about before the list, and Escape leaves them for later. */
function firstList({ path: home, program }: Home, corpus: string): Promise<void> {
  const env = { HOME: home, PATH: "/usr/bin:/bin", SKILL_LEDGER_OLLAMA: "no server" };
  return withPty({ home, env }, { program, args: [corpus] }, async (pty) => {
    while (/esc ask later/.test(await pty.until(/esc (?:ask later|finish)/))) {
      await pty.press("\x1b");
    }
  });
}

export async function benchStart(bench: Bench): Promise<void> {
  const { corpus } = bench;
  if (!corpus) return console.log("The first list of start: not measured; give --corpus DIR");
  const [list, bare] = await medians(ROUNDS, [
    () => inNewHome(bench, (home) => firstList(home, corpus)),
    () => inNewHome(bench, (home) => home.run("import", corpus)),
  ]);
  report("First list of start / import", list, bare, "ms", 1.5);
}
