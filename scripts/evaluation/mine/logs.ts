/** Seeded logs of long, noisy tasks with four procedures buried in them, and their labels. @module */
import type { Work } from "../../../src/session/run.ts";
import type { Step, StepKind } from "../../../src/session/types.ts";
import { Random } from "../../../tests/support/random.ts";
import * as stock from "./procedures.ts";

export interface Log {
  works: Work[];
  /** The steps of each procedure. */
  procedures: string[][];
  /** For the id of each call that is a step of a procedure: which procedure, and which step. */
  labels: Map<string, { procedure: number; step: number }>;
}

interface Line {
  text: string;
  label?: { procedure: number; step: number };
}

const FOLDERS = ["api", "core", "ui", "jobs"];

/** A procedure that no list holds, so that nothing can have been fitted to it. */
function invented(random: Random, value: string): string[] {
  const syllable = () => random.pick([..."bdfgklmnprstvz"]) + random.pick([..."aeiou"]);
  const word = () => syllable() + syllable() + syllable();
  const programs = [word(), word(), `./scripts/${word()}.sh`];
  return Array.from(
    { length: 3 + random.below(4) },
    (_, place) =>
      `${programs[place % 3]} ${place % 3 < 2 ? word() : `--${word()}`}` +
      (place === 0 || random.below(3) > 0 ? value : ""),
  );
}

function freshValues(random: Random): (text: string) => string {
  const name = () => `src/${random.pick(FOLDERS)}/${random.pick(stock.WORDS)}`;
  const values: Record<string, string> = {
    word: random.pick(stock.WORDS),
    folder: random.pick(FOLDERS),
    file: `${name()}.ts`,
    test: `${name()}.test.ts`,
    number: String(100 + random.below(900)),
    version: `${random.below(5)}.${random.below(20)}.${random.below(10)}`,
    hash: (0x1000000 + random.below(0xeffffff)).toString(16),
  };
  const prose = () => `${random.pick(["Fix", "Tidy", "Rework"])} the ${random.pick(stock.WORDS)}`;
  return (text) => text.replace(/\$([a-z]+)/g, (_, key) => values[key] ?? prose());
}

function noiseOf(random: Random, commands: string[], length: number): Line[] {
  const kinds = [stock.LOOKING, stock.LOOKING, stock.EDITING, commands, commands];
  return Array.from(
    { length },
    () => ({ text: freshValues(random)(random.pick(random.pick(kinds))) }),
  );
}

function stepOf(text: string, id: string): Step {
  const [, kind = "shell", rest = text] = /^(read|edit|write|search|mcp) (.*)/.exec(text) ?? [];
  const [tool, json] = rest.split(/ (.*)/);
  return kind === "mcp"
    ? { id, kind, tool: `mcp__${tool}`, text: json, outcome: "ok" }
    : { id, kind: kind as StepKind, tool: kind, text: rest, outcome: "ok" };
}

/**
 * Procedures 0 and 1 share a fragment, 3 shares no argument, and two of the four are interleaved
 * step for step in two or three tasks. Each is done three to six times. No prompt names one.
 */
export function generateLog(seed: number): Log {
  const random = new Random(seed);
  const procedures = [
    ...random.shuffled(stock.WITH_FRAGMENT).slice(0, 2),
    random.below(3) === 0 ? invented(random, " $hash") : random.pick(stock.WITH_VALUE),
    random.below(3) === 0 ? invented(random, "") : random.pick(stock.WITHOUT_VALUE),
  ];
  const perform = (procedure: number): Line[] => {
    const bind = freshValues(random);
    return procedures[procedure].map((text, step) => ({
      text: bind(text),
      label: { procedure, step },
    }));
  };
  const left = procedures.map(() => random.pick([3, 3, 4, 4, 5, 6]));
  const [first, second] = random.shuffled([0, 1, 2, 3]);
  const joint = Math.min(2 + random.below(2), Math.max(left[first], left[second]) - 1);
  const inStep = random.below(2) === 0;
  const blocks: Line[][] = Array.from({ length: joint }, () => {
    const [one, other] = (inStep ? [first, second] : random.shuffled([first, second])).map(perform);
    return [...one, ...other].flatMap((_, place) => [one[place], other[place]]).filter(Boolean);
  });
  left[first] -= joint;
  left[second] -= joint;
  left.forEach((count, procedure) => {
    for (let done = 0; done < count; done++) blocks.push(perform(procedure));
  });

  const tasks: Line[][][] = Array.from({ length: random.pick([10, 12, 16, 24, 40]) }, () => []);
  const owners = (lines: Line[]) => lines.map((line) => line.label!.procedure);
  for (const block of blocks) {
    const free = tasks.filter((task) =>
      !owners(task.flat()).some((one) => owners(block).includes(one))
    );
    random.pick(free).push(block);
  }
  const labels: Log["labels"] = new Map();
  const commands = random.shuffled(stock.COMMANDS).slice(0, random.pick([8, 20, Infinity]));
  const noise = (length: number) => noiseOf(random, commands, length);
  const widestGap = 2 + random.below(5);
  const works = tasks.map((task, run): Work => {
    const lines = noise(10 + random.below(30));
    for (const block of task) {
      for (const line of block) lines.push(line, ...noise(random.below(widestGap)));
      lines.push(...noise(2 + random.below(25)));
    }
    if (random.below(2) === 0) {
      lines.push(...stock.ROUTINE.map((text) => ({ text: freshValues(random)(text) })));
    }
    const steps = lines.map(({ text, label }, place) => {
      const id = `call_${seed}_${run}_${place}`;
      if (label) labels.set(id, label);
      return stepOf(text, id);
    });
    const prompt = freshValues(random)("$prose, it has been wrong since $version");
    return { kind: "run", turns: [{ prompt, origin: "typed", steps, reply: "" }] };
  });
  return { works, procedures, labels };
}
