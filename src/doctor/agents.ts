/** Lists the agents on this machine: when each last worked, and where it loads skills and rules. @module */
import type { AgentSetup } from "../agents/setup.ts";
import { setupNamed, SETUPS } from "../agents/setups.ts";
import { sessionsIn } from "../agents/transcripts.ts";
import { instructionsOf } from "../skill/rules/instructions.ts";
import { messageOf } from "../system/errors.ts";
import { entriesOf, statOf } from "../system/files.ts";
import type { Host } from "../system/host.ts";
import { type Finding, note, ok, when } from "./finding.ts";

export interface AgentFacts {
  agent: string;
  /** When it last wrote to a transcript. */
  last: string | null;
  /** The user's own folder of skills, and file of rules. */
  skills?: string;
  rules?: string;
  /** Why some of its history could not be looked at. */
  errors: string[];
}

const TRANSCRIPT = /\.jsonl$|^ses(?:sion)?[-_].*\.json$/;

function newestWrite(folder: string, depth: number): number {
  return entriesOf(folder).reduce((newest, { name, isDirectory }) => {
    const path = `${folder}/${name}`;
    if (isDirectory) return Math.max(newest, depth > 0 ? newestWrite(path, depth - 1) : 0);
    return TRANSCRIPT.test(name) ? Math.max(newest, statOf(path)?.mtime?.getTime() ?? 0) : newest;
  }, 0);
}

/** A database is written whenever its agent runs, so it is asked for its last session. */
async function lastWrite(place: string): Promise<number> {
  if (!statOf(place)?.isFile) return newestWrite(place, 3);
  return (await sessionsIn(place) ?? []).reduce((newest, { time }) => Math.max(newest, time), 0);
}

async function factsOf(host: Host, setup: AgentSetup): Promise<AgentFacts | null> {
  const facts: AgentFacts = { agent: setup.agent, last: null, errors: [] };
  const report = (error: unknown): number => (facts.errors.push(messageOf(error)), 0);
  try {
    const times = setup.history.folders(host).map((place) => lastWrite(place).catch(report));
    const newest = Math.max(0, ...await Promise.all(times));
    facts.last = newest ? new Date(newest).toISOString() : null;
    const isHere = newest > 0 || facts.errors.length > 0 ||
      (host.home && statOf(setup.folder(host)));
    if (!isHere) return null;
    facts.skills = setup.skillsFolder(host, null);
    facts.rules = instructionsOf(host, setup, null).own;
  } catch (error) {
    report(error);
  }
  return facts;
}

export async function agentFacts(host: Host): Promise<AgentFacts[]> {
  const all = await Promise.all(SETUPS.map((setup) => factsOf(host, setup)));
  return all.filter((facts) => facts !== null);
}

export function judgeAgents({ agents, now }: { agents: AgentFacts[]; now: string }): Finding[] {
  return agents.flatMap(({ agent, last, skills, rules, errors }) => {
    const { label } = setupNamed(agent);
    const places = skills ? ` Skills: ${skills}. Rules: ${rules}.` : "";
    return [
      ok(
        `${label}. Last session: ${
          errors.length > 0 && !last ? "unknown" : when(last, now)
        }.${places}`,
      ),
      ...errors.map((error) => note(`${label}: ${error}`)),
    ];
  });
}
