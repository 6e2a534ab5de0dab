/** Loads sessions with their labelled task starts, read as a fold would read them. @module */
import { join } from "@std/path";
import { readTranscript } from "../../../src/agents/transcripts.ts";
import { filingOf } from "../../../src/capture/fold/to_runs.ts";
import { withRelativePaths } from "../../../src/capture/fold/relative_paths.ts";
import { hashOf } from "../../../src/text/hash.ts";
import { makeScrub } from "../../../src/session/scrub/scrub.ts";
import type { Session } from "../../../src/session/types.ts";
import { messageOf, UserError } from "../../../src/system/errors.ts";
import type { Host } from "../../../src/system/host.ts";

export interface Labelled {
  name: string;
  session: Session;
  /** The turns after the first that open a task. */
  starts: number[];
  /** The turns that could go either way. They are not scored. */
  unsure: number[];
}

/** A prompt is named by the time it was sent, which holds when a reader finds more or fewer. */
interface CorpusLabel {
  session: string;
  file: string;
  starts: string[];
  unsure: string[];
}

type Truth = Record<string, { tasks: { first_prompt: number }[] }>;

export function isHeldOut(session: string): boolean {
  return parseInt(hashOf(session).slice(0, 8), 16) % 3 === 0;
}

export async function corpusSessions(
  host: Host,
  folder: string,
  heldOut: boolean,
): Promise<Labelled[]> {
  const text = Deno.readTextFileSync(
    new URL("../../../fixtures/labels/cuts.jsonl", import.meta.url),
  );
  const labels: CorpusLabel[] = text.trim().split("\n").map((line) => JSON.parse(line));
  const all: Labelled[] = [];
  for (const label of labels.filter(({ session }) => isHeldOut(session) === heldOut)) {
    const session = await sessionAt(host, join(folder, label.file));
    const place = (at: string): number => {
      const turn = session.turns.findIndex((each) => each.at === at);
      if (turn > 0) return turn;
      throw new UserError(`${label.file} has no prompt sent at ${at}; see docs/cutting.md.`);
    };
    const [starts, unsure] = [label.starts.map(place), label.unsure.map(place)];
    all.push({ name: label.session, session, starts, unsure });
  }
  return all;
}

/** The sessions of a folder whose `truth.json` lists each file's tasks. */
export async function folderSessions(host: Host, folder: string): Promise<Labelled[]> {
  const all: Labelled[] = [];
  for (const [name, { tasks }] of Object.entries(truthOf(folder))) {
    const session = await sessionAt(host, join(folder, `${name}.jsonl`));
    const starts = tasks.slice(1).map((task) => task.first_prompt);
    if (
      !starts.every((turn) => Number.isInteger(turn) && turn > 0 && turn < session.turns.length)
    ) {
      throw new UserError(
        `In truth.json, a first_prompt of ${name} is not the number of one of its prompts; correct it.`,
      );
    }
    all.push({ name, session, starts, unsure: [] });
  }
  return all;
}

function truthOf(folder: string): Truth {
  const path = join(folder, "truth.json");
  try {
    const truth: Truth = JSON.parse(Deno.readTextFileSync(path));
    const entries = Object.values(truth);
    if (entries.length > 0 && entries.every((entry) => Array.isArray(entry?.tasks))) return truth;
    throw new Error("it lists no tasks");
  } catch (error) {
    throw new UserError(`Cannot read ${path}: ${messageOf(error)}; see docs/cutting.md.`);
  }
}

async function sessionAt(host: Host, path: string): Promise<Session> {
  const session = await readTranscript(path, { scrub: makeScrub(), warn: console.error });
  if (!session) throw new UserError(`${path} holds no conversation; remove its label.`);
  return { ...session, turns: withRelativePaths(session.turns, await filingOf(host, session)) };
}
