/**
 * Sums up all runs by where they were made, so that projects can be derived again without them.
 * The sums can be taken from as well as added to, since a new run may replace an old one.
 *
 * @module
 */
import { readChecksummed, writeChecksummed } from "../../system/checksummed_json.ts";
import { groupBy } from "../../text/collections.ts";
import { type Located, placeOf } from "../derive/projects.ts";

/** Runs of one place and name, with how many of them have each clue. */
type Sum = Omit<Located, "clues"> & { count: number; clues: [string, number][] };

export interface Tally {
  /** With a single place, no clue can join anything, and none is kept. */
  hasClues: boolean;
  /** The folders that have had several remotes. There it matters when each run was made. */
  contested: (string | undefined)[];
  sums: Sum[];
}

export function tallyOf(runs: readonly Located[]): Tally {
  const places = [...groupBy(runs, ({ keys }) => placeOf(keys)).values()].map(([{ keys }]) => keys);
  const contested = [...groupBy(places.filter(({ remote }) => remote), ({ path = "" }) => path)]
    .filter(([, remotes]) => remotes.length > 1).map(([path]) => path);
  return changed({ hasClues: places.length > 1, contested, sums: [] }, runs, []);
}

/** The runs must be of places that the tally has. */
export function changed(
  tally: Tally,
  added: readonly Located[],
  removed: readonly Located[],
): Tally {
  const timeOf = ({ keys, at }: Omit<Located, "clues">): string =>
    tally.contested.includes(keys.path ?? "") ? at : "";
  const nameOf = (run: Omit<Located, "clues">): string =>
    [placeOf(run.keys), timeOf(run), run.project].join("\0");
  const sums = new Map(tally.sums.map((sum) => [nameOf(sum), sum]));
  for (const [runs, step] of [[added, 1], [removed, -1]] as const) {
    for (const [name, own] of groupBy(runs, nameOf)) {
      const clues = new Map(sums.get(name)?.clues);
      for (const run of tally.hasClues ? own : []) {
        for (const clue of run.clues ? run.clues.split(" ") : []) {
          clues.set(clue, (clues.get(clue) ?? 0) + step);
        }
      }
      sums.set(name, {
        keys: own[0].keys,
        project: own[0].project,
        at: timeOf(own[0]),
        count: (sums.get(name)?.count ?? 0) + step * own.length,
        clues: [...clues].filter(([, count]) => count > 0),
      });
    }
  }
  return { ...tally, sums: [...sums.values()].filter(({ count }) => count > 0) };
}

/** What stands in for the runs when projects are derived. */
export function locatedIn({ sums }: Tally): Located[] {
  return sums.map((sum) => ({ ...sum, clues: sum.clues.map(([clue]) => clue).join(" ") }));
}

export function readTally(folder: string, version: string): Tally | undefined {
  const file = readChecksummed<{ version: string; tally: Tally }>(`${folder}/tally.json`);
  return file?.version === version ? file.tally : undefined;
}

export function writeTally(folder: string, version: string, tally: Tally): void {
  writeChecksummed(`${folder}/tally.json`, { version, tally });
}
