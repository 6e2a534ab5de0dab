import { type Bench, Home, medians, report, sizeOf } from "./measure.ts";
import { writeHugeTranscript } from "./sessions.ts";

const MOST_MEGABYTES = 300;

export async function benchImport(bench: Bench): Promise<void> {
  const { corpus } = bench;
  if (!corpus) return console.log("Import of a corpus: not measured; name one with --corpus DIR");
  const homes = [1, 2, 3].map(() => new Home(bench));
  let megabytes = 0;
  const [floor, first, second] = await medians(homes.length, [
    (round) => homes[round].exec(`${bench.work}/parse/binary`, [corpus]),
    async (round) => {
      const measured = await homes[round].measure("import", corpus);
      megabytes = Math.max(megabytes, measured.megabytes);
      return measured;
    },
    (round) => homes[round].run("import", corpus),
  ]);
  report("Import / reading and parsing the lines", first, floor, "ms", 3);
  report("Second import / first", second, first, "ms", 0.1);
  report("Peak memory of the import / limit", megabytes, MOST_MEGABYTES, "MB", 1);
  const [ledger, all] = [sizeOf(`${homes[0].path}/data/ledger`), sizeOf(corpus)];
  report("Ledger with history / corpus, in bytes", ledger.bytes / 1e6, all.bytes / 1e6, "MB", 0.03);
  report(
    "Ledger with history / corpus, in disk blocks",
    ledger.disk / 1e6,
    all.disk / 1e6,
    "MB",
    0.03,
  );
  report(
    "Cache / ledger",
    sizeOf(`${homes[0].path}/data/cache`).bytes / 1e6,
    ledger.bytes / 1e6,
    "MB",
  );
  report("Mine / import", (await homes[0].run("mine")).ms, first, "ms", 10);
  for (const home of homes) home.remove();
}

export async function benchMemory(bench: Bench): Promise<void> {
  const home = new Home(bench);
  writeHugeTranscript(`${home.path}/huge.jsonl`, 1e9);
  const { megabytes } = await home.measure("import", "huge.jsonl");
  report("Peak memory for one 1 GB transcript / limit", megabytes, MOST_MEGABYTES, "MB", 1);
  home.remove();
}
