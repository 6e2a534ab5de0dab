/** Lists and reads the sessions whose hook events are not in the ledger yet. @module */
import { type Step, STEP_KINDS } from "../../session/types.ts";
import { entriesOf, statOf } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import { type BufferedEvent, bufferPath, sessionsFolder } from "./append.ts";
import { inOrderOfStart } from "./order.ts";
import { readText } from "../../system/text_file.ts";

/** The files of one session. */
export interface Waiting {
  key: string;
  /** The buffer that hooks append to. */
  live?: string;
  /** Buffers that a worker set aside and did not finish with, oldest first. */
  taken: string[];
  isHeld: boolean;
}

export function listWaiting(host: Host): Waiting[] {
  const sessions = new Map<string, Waiting>();
  for (const { name, isFile } of entriesOf(sessionsFolder(host))) {
    const [, key, kind] = /^([\w-]+)\.(?:\d+\.)?(jsonl|taken|held)$/.exec(name) ?? [];
    if (!key || !isFile) continue;
    const path = `${sessionsFolder(host)}/${name}`;
    const waiting = sessions.get(key) ?? { key, taken: [], isHeld: false };
    if (kind === "jsonl") waiting.live = path;
    else if (kind === "taken") waiting.taken.push(path);
    else waiting.isHeld = true;
    sessions.set(key, waiting);
  }
  return [...sessions.values()];
}

const areTexts = (...values: unknown[]): boolean =>
  values.every((each) => typeof each === "string");

function isStep(step: Step): boolean {
  return areTexts(step.id, step.tool, step.text, step.output ?? "") && step.id !== "" &&
    STEP_KINDS.includes(step.kind) && ["ok", "failed", "unknown"].includes(step.outcome);
}

/** Throws where a part is missing altogether. */
function isWhole(event: BufferedEvent): boolean {
  const { session, cwd, line, agent, at, transcript } = event;
  if (!areTexts(session, cwd, line, agent, at, event.event, transcript ?? "")) return false;
  if (event.event === "step") return [event.step, ...event.more ?? []].every(isStep);
  if (event.event === "prompt") return areTexts(event.prompt);
  return event.event !== "reply" || areTexts(event.reply);
}

function parseEvent(line: string): BufferedEvent | null {
  try {
    const event = JSON.parse(line);
    return isWhole(event) ? event : null;
  } catch {
    return null;
  }
}

export function readEvents(paths: string[], warn?: (text: string) => void): BufferedEvent[] {
  const events = new Map<string, BufferedEvent>();
  for (const path of paths) {
    const parsed = (readText(path) ?? "").split("\n").filter(Boolean).map(parseEvent);
    if (parsed.includes(null)) warn?.(`Skipped a damaged line in ${path}.`);
    for (const event of parsed) if (event) events.set(event.line, event);
  }
  return inOrderOfStart([...events.values()]);
}

/** Whether the session has ended, has been silent for long enough, or waits for a retry. */
export function isDue({ live }: Waiting, idleHours: number): boolean {
  if (!live) return true;
  const written = statOf(live)?.mtime?.getTime() ?? 0;
  if (Math.max(0, Date.now() - written) >= idleHours * 3_600_000) return true;
  // A step or a reply may trail the end; only a start or a prompt opens the session again.
  const last = readEvents([live]).findLast(({ event }) => event !== "step" && event !== "reply");
  return last?.event === "end";
}

/** Sets the live buffer aside, so that later events start a new one. Gives every taken file. */
export function takeBuffers(host: Host, { key, live, taken }: Waiting): string[] {
  if (!live) return taken;
  const number = Number(taken.at(-1)?.split(".").at(-2) ?? 0) + 1;
  const path = `${sessionsFolder(host)}/${key}.${String(number).padStart(6, "0")}.taken`;
  Deno.renameSync(bufferPath(host, key), path);
  return [...taken, path];
}
