/** Finds the agents on this machine and how much history each has. It writes nothing. @module */
import type { AgentSetup } from "../../agents/setup.ts";
import { SETUPS } from "../../agents/setups.ts";
import { findProgram } from "../../agents/wiring/command.ts";
import { statOf } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import { bySession, findSources } from "./sources.ts";

export interface FoundAgent {
  setup: AgentSetup;
  /** The agent's own folder. */
  folder: string;
  sessions: number;
}

export async function findAgents(host: Host, warn: (text: string) => void): Promise<FoundAgent[]> {
  const found: FoundAgent[] = [];
  for (const setup of SETUPS) {
    const [folder, history] = [setup.folder(host), setup.history.folders(host)];
    if (![folder, ...history].some(statOf) && !findProgram(host, setup.program)) continue;
    const files = findSources(history, warn)
      .filter(({ path }) => !setup.history.subagentFile?.test(path.replace(folder, "")));
    found.push({ setup, folder, sessions: (await bySession(files)).length });
  }
  return found;
}
