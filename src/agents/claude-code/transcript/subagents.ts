/**
 * Finds the tool calls of Claude Code's subagents and adds them to the parent session, each after
 * the call that started the subagent.
 *
 * @module
 */
import { basename, dirname } from "@std/path";
import type { Step, Turn } from "../../../session/types.ts";
import { messageOf } from "../../../system/errors.ts";
import { entriesOf, readCache, statOf } from "../../../system/files.ts";
import { headOf } from "../../reading/head.ts";
import { idOf, type Row, rowOf, textOf, timeOf } from "../../reading/json.ts";
import { readRows } from "../../reading/lines.ts";
import type { Calls } from "./calls.ts";

interface Subagent {
  /** The id of the call that started it; empty when unknown. */
  parent: string;
  at?: string;
  /** The client started it only to fill a cache. */
  warmup: boolean;
  steps: Step[];
}

function isSubagentFile(name: string): boolean {
  return name.startsWith("agent-") && name.endsWith(".jsonl");
}

function filesUnder(folder: string): string[] {
  return entriesOf(folder).flatMap(({ name, isDirectory }) => {
    if (isDirectory) return filesUnder(`${folder}/${name}`);
    return isSubagentFile(name) ? [`${folder}/${name}`] : [];
  });
}

/** Each folder's subagent files, cached because every session in the folder needs them. */
const listed = new Map<string, { stamp: string; bySession: Map<string, string[]> }>();

function sessionOf(path: string): string {
  try {
    return /"sessionId": ?"([^"]{1,200})"/.exec(headOf(path, 4096))?.[1] ?? "";
  } catch {
    return "";
  }
}

/** Older versions put subagents' files beside the sessions, and name the parent only inside. */
function filesBeside(transcript: string): string[] {
  const folder = dirname(transcript);
  const stamp = `${statOf(folder)?.mtime?.getTime()}`;
  if (listed.get(folder)?.stamp !== stamp) {
    const bySession = new Map<string, string[]>();
    for (const { name } of entriesOf(folder).filter(({ name }) => isSubagentFile(name))) {
      const session = sessionOf(`${folder}/${name}`);
      bySession.set(session, [...bySession.get(session) ?? [], `${folder}/${name}`]);
    }
    listed.set(folder, { stamp, bySession });
  }
  return listed.get(folder)?.bySession.get(basename(transcript, ".jsonl")) ?? [];
}

export function subagentFiles(transcript: string): string[] {
  return [
    ...filesUnder(`${transcript.replace(/\.jsonl$/, "")}/subagents`),
    ...filesBeside(transcript),
  ];
}

export class Subagents {
  readonly #byName = new Map<string, Subagent>();

  constructor(private readonly calls: Calls) {}

  /** Takes one row of the named subagent, and gives what a person said when refusing its call. */
  add(name: string, parent: string, row: Row): string[] {
    const subagent = this.#byName.get(name) ??
      { parent, at: timeOf(row.timestamp), warmup: false, steps: [] };
    this.#byName.set(name, subagent);
    if (row.type === "user" && textOf(rowOf(row.message).content) === "Warmup") {
      subagent.warmup = true;
    }
    if (subagent.warmup) return [];
    if (row.type === "assistant") subagent.steps.push(...this.calls.begin(row, true));
    return row.type === "user" ? this.calls.finish(row) : [];
  }

  async addFile(path: string, warn: (message: string) => void): Promise<void> {
    const name = path.slice(path.lastIndexOf("/agent-") + "/agent-".length, -".jsonl".length);
    const meta = rowOf(readCache(path.replace(/\.jsonl$/, ".meta.json")));
    try {
      for await (const row of readRows(path, warn)) this.add(name, idOf(meta.toolUseId), row);
    } catch (error) {
      warn(`${path}: skipped a subagent's file that cannot be read (${messageOf(error)}).`);
    }
  }

  /** Inserts the steps. A subagent whose starting call is unknown joins the turn it began in. */
  placeIn(turns: Turn[]): void {
    const waiting = new Map<string, Subagent[]>();
    for (const [name, subagent] of this.#byName) {
      const parent = subagent.parent || this.calls.launches.get(name) || `~${name}`;
      waiting.set(parent, [...waiting.get(parent) ?? [], subagent]);
    }
    const startedBy = (id: string): Step[] => {
      const started = waiting.get(id) ?? [];
      waiting.delete(id);
      return started.flatMap(({ steps }) => withChildren(steps));
    };
    const withChildren = (steps: Step[]) => steps.flatMap((step) => [step, ...startedBy(step.id)]);
    for (const turn of turns) turn.steps = withChildren(turn.steps);
    for (const [parent, [{ at }]] of waiting) {
      const turn = turns.findLast((turn) => !at || (turn.at ?? "") <= at) ?? turns[0];
      turn.steps = turn.steps.concat(startedBy(parent));
    }
  }
}
