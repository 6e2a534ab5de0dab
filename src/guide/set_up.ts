/** Which agents are not recorded yet, and the changes that would record them. @module */
import type { AgentSetup } from "../agents/setup.ts";
import { type Plan, planInstall, type Request } from "../agents/wiring/plan.ts";
import { SLASH_COMMANDS } from "../agents/wiring/slash_commands.ts";
import { wiredFiles } from "../doctor/facts.ts";
import { pluginFile } from "../doctor/plugin.ts";
import type { Host } from "../system/host.ts";

/** For `applyChanges`. */
export interface HooksOffer extends Plan {
  request: Request;
}

/** Hooks for all the user's projects. `null` when each of these agents has hooks, or the plugin. */
export function hooksOnOffer(host: Host, agents: readonly AgentSetup[]): HooksOffer | null {
  const files = wiredFiles(host);
  const wired = [...files.filter(({ hooks }) => hooks.length > 0), pluginFile(files)];
  const setups = agents.filter(({ agent }) => !wired.some((file) => file?.agent === agent));
  const plain = { remove: false, light: false, pin: false };
  const request = { ...plain, setups, where: [null], commands: SLASH_COMMANDS };
  const plan = planInstall(host, request);
  return plan.changes.length > 0 ? { ...plan, request } : null;
}
