/** Fits the cutter's weights, and scores the method on sessions left out of the fit. @module */
import { cutSession } from "../../src/detect/cut/cut.ts";
import type { Session, Turn } from "../../src/session/types.ts";
import { evaluate } from "./cut/command.ts";
import { corpusSessions, folderSessions, type Labelled } from "./cut/labels.ts";
import { type Example, examplesOf, fit } from "./cut/model.ts";
import { neverCut, Score } from "./cut/score.ts";
import { readScript } from "./cut/script.ts";
import { type CutModel } from "../../src/detect/cut/signs.ts";

const WEIGHTS = new URL("../../src/detect/cut/weights.ts", import.meta.url);
const CORPUS_FOLDS = 10;
/** Tidy sessions are few beside the corpus, so each of their gaps counts double. */
const TIDY = 2;

type Case = Labelled & { examples: Example[] };

function cases(all: Labelled[], weight: number): Case[] {
  return all.map((one) => ({ ...one, examples: examplesOf(one, weight) }));
}

function madeUp(): Case[] {
  const read = (name: string): Turn[][] =>
    readScript(Deno.readTextFileSync(new URL(`../../fixtures/labels/${name}`, import.meta.url)));
  const labelled = (turns: Turn[], start: number): Labelled => (
    { name: "made up", session: { turns } as Session, starts: [start], unsure: [] }
  );
  const tasks = read("cuts_tasks.txt");
  const pairs = tasks.flatMap((first) =>
    tasks.filter((next) => next !== first).map((next) =>
      labelled([...first, ...next], first.length)
    )
  );
  const repeats = read("cuts_repeats.txt").map((turns) => labelled(turns, turns.length / 2));
  return [...cases(pairs, 1 / (tasks.length - 1)), ...cases(repeats, TIDY)];
}

function fitOn(all: readonly Case[]): CutModel {
  return fit(all.flatMap((one) => one.examples));
}

function crossValidate(scored: Case[], folds: number, all: Case[]): Score {
  const score = new Score();
  for (let fold = 0; fold < folds; fold++) {
    const out = scored.filter((_, index) => index % folds === fold);
    const model = fitOn(all.filter((one) => !out.includes(one)));
    for (const one of out) score.add(one, cutSession(one.session, model));
  }
  return score;
}

function sourceOf({ enough, weights }: CutModel): string {
  return [
    "/** The cutter's weights, in tenths of log odds. Only `scripts/eval cut_fit` writes this. @module */",
    'import type { CutModel } from "./signs.ts";\n',
    "export const MODEL: CutModel = {",
    `  enough: ${enough},`,
    "  weights: {",
    ...Object.entries(weights).map(([sign, weight]) => `    ${sign}: ${weight},`),
    "  },",
    "};\n",
  ].join("\n");
}

await evaluate(
  { usage: "cut_fit CORPUS RECORDINGS [--write] [--why]", folders: 2, flags: ["write", "why"] },
  async ({ host, folders, has }) => {
    const corpus = cases(await corpusSessions(host, folders[0], false), 1);
    const recordings = cases(await folderSessions(host, folders[1]), TIDY);
    const all = [...corpus, ...recordings, ...madeUp()];
    const show = (name: string, scored: Case[], folds: number): void => {
      const score = crossValidate(scored, folds, all);
      const lines = [...has("why") ? score.mistakes : [], score.line(name), neverCut(scored)];
      console.log(lines.join("\n"));
    };
    show(`corpus, in ${CORPUS_FOLDS} folds`, corpus, CORPUS_FOLDS);
    show("recordings, each left out in turn", recordings, recordings.length);
    const source = sourceOf(fitOn(all));
    if (has("write")) Deno.writeTextFileSync(WEIGHTS, source);
    else console.log(source);
  },
);
