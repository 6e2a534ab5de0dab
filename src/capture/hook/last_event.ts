/** When each agent's hooks last ran, so that `doctor` can tell one silent agent among several. @module */
import { DEFAULT_AGENT } from "../../agents/hooks.ts";
import { statOf } from "../../system/files.ts";
import { dataFolder, type Host } from "../../system/host.ts";

function fileOf(agent: string): string {
  return agent === DEFAULT_AGENT ? "last-event" : `last-event-${agent}`;
}

/** The time is the file's own, so that hooks running at once cannot garble it. */
export function noteEventTime(host: Host, agent: string): void {
  const [path, now] = [`${host.root}/logs/${fileOf(agent)}`, new Date()];
  // Writing over a file makes some file systems wait for the disk.
  if (statOf(path)) return Deno.utimeSync(path, now, now);
  dataFolder(host, "logs");
  Deno.writeTextFileSync(path, "\n", { mode: 0o600 });
}

export function lastEventTimes(
  host: Host,
  agents: readonly string[],
): Record<string, string | null> {
  const timeOf = (agent: string) => statOf(`${host.root}/logs/${fileOf(agent)}`)?.mtime;
  return Object.fromEntries(
    agents.map((agent) => [agent, timeOf(agent)?.toISOString() ?? null]),
  );
}
