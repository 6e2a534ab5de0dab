/** Finds the agents on this machine and how much history each has. It writes nothing. @module */
import type { AgentSetup } from "../../agents/setup.ts";
import { SETUPS } from "../../agents/setups.ts";
import { findProgram } from "../../agents/wiring/command.ts";
import { statOf } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import { findSources } from "./sources.ts";

export interface FoundAgent {
  setup: AgentSetup;
  /** The agent's own folder. */
  folder: string;
  sessions: number;
}

export function findAgents(host: Host, warn: (text: string) => void): FoundAgent[] {
  return SETUPS.flatMap((setup) => {
    const folder = setup.folder(host);
    const history = setup.history.folders(host);
    if (![folder, ...history].some(statOf) && !findProgram(host, setup.program)) return [];
    const files = findSources(history, warn)
      .filter(({ path }) => !setup.history.subagentFile?.test(path.replace(folder, "")));
    return [{ setup, folder, sessions: files.length }];
  });
}
