/** Finds the agents on this machine and how much history each has. It writes nothing. @module */
import { dirname } from "@std/path";
import type { AgentSetup } from "../../agents/setup.ts";
import { SETUPS } from "../../agents/setups.ts";
import { READERS } from "../../agents/transcripts.ts";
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

const SUBAGENT_FILE = /\/agent-[^/]*$|\/chats\/[^/]*\//;

export function findAgents(host: Host, warn: (text: string) => void): FoundAgent[] {
  return SETUPS.flatMap((setup) => {
    const folder = dirname(setup.settingsFiles(host, null)[0]);
    const history = READERS.find(({ agent }) => agent === setup.agent)?.folders(host) ?? [];
    if (![folder, ...history].some(statOf) && !findProgram(host, setup.program)) return [];
    const files = findSources(history, warn)
      .filter(({ path }) => !SUBAGENT_FILE.test(path.replace(folder, "")));
    return [{ setup, folder, sessions: files.length }];
  });
}
