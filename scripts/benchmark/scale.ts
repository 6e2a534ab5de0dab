/** What everyday commands cost as the ledger grows, in processor time. @module */
import { release, type Script } from "../../tests/support/transcript.ts";
import { type Bench, Home, medianOf, report, type Usage } from "./measure.ts";
import { type session, writeSessions } from "./sessions.ts";

const SMALL = 1000;
/** Every ledger has a candidate of this many occurrences, so that like is compared with like. */
const USUAL = 5;
const MOST_MEGABYTES = 300;

interface Grown {
  home: Home;
  runs: number;
  make: typeof session;
  imported: Usage;
  /** Two candidates: one of the usual size, and the one with the most. */
  usual: string;
  largest: string;
}

type Job = (grown: Grown, round: number) => Promise<Usage>;

async function grow(home: Home, runs: number, make: typeof session): Promise<Grown> {
  const script = (number: number): Script =>
    number < USUAL ? release(`s${number}`, `1.${number}.0`) : make(number);
  const imported = await home.measure("import", writeSessions(`${home.path}/all`, 0, runs, script));
  const stats = JSON.parse((await home.run("stats", "--json")).out);
  if (stats.runs !== runs) throw new Error(`${runs} sessions gave ${stats.runs} runs`);
  const rows: { id: string; occurrences: number }[] = JSON.parse(
    (await home.run("review", "--all", "--json")).out,
  );
  const [usual, largest] = [USUAL, runs].map((size) =>
    rows.toSorted((a, b) => Math.abs(a.occurrences - size) - Math.abs(b.occurrences - size))[0]
  );
  console.log(
    `${runs} runs in ${rows.length} candidates. The usual one has ${usual.occurrences} ` +
      `occurrences, and the largest ${largest.occurrences}.`,
  );
  return { home, runs, make, imported, usual: usual.id, largest: largest.id };
}

/** Gives the ledger a remote, and a second machine that is in step with it. */
async function share({ home }: Grown): Promise<void> {
  await home.exec("git", ["init", "--quiet", "--bare", "remote.git"]);
  await home.run("sync", `${home.path}/remote.git`);
  await home.exec("cp", ["-Rp", "data", "other"]);
  await home.run("--root", "other", "stats");
}

function flip(home: Home, id: string, round: number): Promise<Usage> {
  return home.measure(round % 2 ? "reopen" : "promote", id, "--note", `${round}`);
}

/** Each follows the one before it, as in a day's use, so none finds an answer left by its last run. */
const EVERYDAY: Record<string, Job> = {
  "show": ({ home, usual }) => home.measure("show", usual),
  "A decision": ({ home, usual }, round) => flip(home, usual, round),
  "review, after a decision": ({ home }) => home.measure("review"),
};

const JOBS: Record<string, Job> = {
  ...EVERYDAY,
  "A sync that sends one change": ({ home }) => home.measure("sync"),
  "A sync that takes it in": ({ home }) => home.measure("--root", "other", "sync"),
  "One more session": ({ home, runs, make }, round) =>
    home.measure(
      "import",
      writeSessions(`${home.path}/more-${round}`, runs + round, runs + round + 1, make),
    ),
  "review, after a session": ({ home }) => home.measure("review"),
  "show, of the largest": ({ home, largest }) => home.measure("show", largest),
  "A decision on the largest": async ({ home, largest }, round) => {
    const usage = await flip(home, largest, round);
    for (const root of ["data", "other"]) await home.run("--root", root, "sync");
    return usage;
  },
};

/** The two sides take turns, so that a busy moment falls on both alike. Gives the first's peak. */
async function compare(
  both: Grown[],
  jobs: Record<string, Job>,
  { rounds, what, most }: { rounds: number; what: string; most?: number },
): Promise<number> {
  const used = Object.keys(jobs).map(() => both.map((): Usage[] => []));
  for (let round = 0; round < rounds; round++) {
    for (const [at, job] of Object.values(jobs).entries()) {
      for (const [side, grown] of both.entries()) used[at][side].push(await job(grown, round));
    }
  }
  Object.keys(jobs).forEach((name, at) => {
    const [first, second] = used[at].map((all) => medianOf(all.map(({ cpuMs }) => cpuMs)));
    report(`${name}, ${what}`, first, second, "ms", most);
  });
  return Math.max(...used.flatMap(([first]) => first.map(({ megabytes }) => megabytes)));
}

/** With `most`, each ratio is held to that limit. */
export async function benchScale(
  bench: Bench,
  runs: number,
  make: typeof session,
  most?: number,
): Promise<void> {
  const both = [await grow(new Home(bench), runs, make), await grow(new Home(bench), SMALL, make)];
  const what = `${runs.toLocaleString("en")} / 1,000 runs`;
  const [large, small] = both.map(({ imported, runs }) => imported.cpuMs / runs);
  report(`Import for each run, ${what}`, large, small, "ms", most);
  for (const grown of both) await share(grown);
  const peak = await compare(both, JOBS, { rounds: most ? 5 : 3, what, most });
  const peaks = {
    "these": peak,
    "the first import": both[0].imported.megabytes,
    "review --all": (await both[0].home.measure("review", "--all")).megabytes,
  };
  for (const [name, megabytes] of Object.entries(peaks)) {
    report(`Peak memory of ${name} / the limit`, megabytes, MOST_MEGABYTES, "MB", most && 1);
  }
  for (const { home } of both) home.remove();
}

export async function benchRelease(bench: Bench, make: typeof session): Promise<void> {
  if (!bench.release) {
    return console.log("Against the last release: not measured, as it is not built");
  }
  const homes = [new Home(bench), new Home(bench, bench.release)];
  const both = [await grow(homes[0], SMALL, make), await grow(homes[1], SMALL, make)];
  await compare(both, EVERYDAY, { rounds: 15, what: "now / the last release", most: 1 });
  for (const home of homes) home.remove();
}
