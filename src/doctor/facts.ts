/** Gathers what `doctor` judges. It changes nothing, and a broken part does not hide the rest. @module */
import type { AgentSetup } from "../agents/setup.ts";
import { HOOK_AGENT_NAMES, SETUPS } from "../agents/setups.ts";
import { findProgram } from "../agents/wiring/command.ts";
import { readSettingsFile } from "../agents/wiring/file.ts";
import { readWiring, type Wiring } from "../agents/wiring/hooks.ts";
import { agentLimits } from "./agent_limits.ts";
import { type AgentFacts, agentFacts } from "./agents.ts";
import type { Finding } from "./finding.ts";
import { oldHistories } from "../ledger/git/repo.ts";
import { ledgerHealth } from "./ledger_health.ts";
import { probeOllama } from "../model/ollama/server/probe.ts";
import { messageOf } from "../system/errors.ts";
import { statOf } from "../system/files.ts";
import type { Host } from "../system/host.ts";
import { type Fault, lastTime, logPath, readFaults } from "../system/log.ts";
import { readConfig, readSettings, type Settings } from "../system/settings.ts";
import { isSettingName, SETTING_NAMES } from "../system/settings_table.ts";
import { VERSION } from "../system/version.ts";
import { isDue, listWaiting } from "../capture/buffer/waiting.ts";
import { lastEventTimes } from "../capture/hook/last_event.ts";
import { heldSessions } from "../capture/buffer/held.ts";
import { findCheckout, foldersUp } from "../project/git_checkout.ts";
import { parse } from "jsonc-parser";
import { rowOf } from "../agents/reading/json.ts";
import { borrowedVariable } from "../system/settings_values.ts";

export interface WiredFile extends Wiring {
  agent: string;
  path: string;
  scope: "user" | "project" | "named";
  changed: string | null;
  /** Hook programs that a shell could not run. */
  unrunnable: string[];
  /** The agent waits for the user to trust the hooks. */
  untrusted?: boolean;
  /** Whether it switches our plugin on or off, if it does either. */
  plugin?: boolean;
  error?: string;
}

export interface Facts {
  version: string;
  /** The Deno that is built in, and the system that it was built for. */
  runtime: { deno: string; target: string };
  now: string;
  root: string;
  /** Why the data folder cannot be written, if so. */
  rootError: string | null;
  settingsError: string | null;
  unknownSettings: string[];
  /** The `SKILL_PLUS_PLUS_*` variables that are set, and whether each can serve as a fallback. */
  borrowed: Record<string, boolean>;
  engine: Settings["engine"] | null;
  ollama: Awaited<ReturnType<typeof probeOllama>> | null;
  files: WiredFile[];
  limits: Finding[];
  /** Whether a shell finds `skill-ledger`, as the plugin's hooks must. */
  onPath: boolean;
  /** The agents that have a folder or sessions on this machine. */
  agents: AgentFacts[];
  /** When each agent last wrote to a transcript. */
  lastTranscript: Record<string, string | null>;
  lastEvent: string | null;
  /** When each agent last sent an event. */
  lastHeard: Record<string, string | null>;
  lastFold: string | null;
  /** Sessions with events that are not held: still open, or ended and due. */
  open: number;
  due: number;
  held: { session: string; reason: string; at: string }[];
  log: string;
  faults: Fault[];
  /** Why facts about recording could not be read, if any could not. They then count as empty. */
  unreadable?: string[];
  ledger: Awaited<ReturnType<typeof ledgerHealth>>;
  oldHistories: string[];
}

/** For a read whose failure another fact reports, or that only adds a hint. */
function attempt<T>(read: () => T, otherwise: T): T {
  try {
    return read();
  } catch {
    return otherwise;
  }
}

function errorOf(work: () => unknown): string | null {
  try {
    work();
    return null;
  } catch (error) {
    return messageOf(error);
  }
}

function tryWriting(root: string): void {
  const dir = [`${root}/sessions`, ...foldersUp(root)].find((folder) => statOf(folder)) ?? "/";
  Deno.removeSync(Deno.makeTempFileSync({ dir, prefix: ".skill-ledger-" }));
}

/** The agent of a settings file that the user names, going by the hooks in it. */
function setupOf(path: string): AgentSetup {
  const text = attempt(() => readSettingsFile(path).text, "");
  return SETUPS.find(({ agent }) => text.includes(`hook --agent ${agent}`)) ?? SETUPS[0];
}

/** Whether a settings text switches the plugin on or off, from any marketplace. */
function pluginSwitch(text: string): boolean | undefined {
  const switches = Object.entries(rowOf(rowOf(parse(text)).enabledPlugins))
    .filter(([name]) => name.startsWith("skill-ledger@"));
  return switches.length > 0 ? switches.some(([, value]) => value === true) : undefined;
}

export function wiredFiles(host: Host, named?: string): WiredFile[] {
  const projects = [host.cwd, findCheckout(host.cwd, host.home)?.top ?? host.cwd];
  return (named ? [setupOf(named)] : SETUPS).flatMap((setup) => {
    const user = attempt(() => setup.settingsFiles(host, null), []);
    const local = projects.flatMap((folder) => setup.settingsFiles(host, folder));
    return [...new Set(named ? [named] : [...user, ...local])].flatMap((path) => {
      const scope = user.includes(path) ? "user" : named ? "named" : "project";
      const empty = { hooks: [], isLoose: false, changed: null, unrunnable: [] };
      const file: WiredFile = { agent: setup.agent, path, scope, ...empty };
      const error = errorOf(() => {
        const { text } = readSettingsFile(path);
        Object.assign(file, readWiring(text, path, setup));
        if (setup === SETUPS[0]) file.plugin = pluginSwitch(text);
        file.changed = statOf(path)?.mtime?.toISOString() ?? null;
        if (file.hooks.length > 0 && scope !== "named" && setup.trusts) {
          file.untrusted = !setup.trusts(host, path);
        }
      });
      const programs = new Set(file.hooks.map(({ program }) => program));
      file.unrunnable = [...programs].filter((program) => !findProgram(host, program));
      return error ? [{ ...file, error }] : file.changed ? [file] : [];
    });
  });
}

function borrowedSettings(host: Host): Facts["borrowed"] {
  const fitting = SETTING_NAMES.map((name) => borrowedVariable(host, name));
  const names = Object.keys(host.env).filter((name) => /^SKILL_PLUS_PLUS_(?!INTERNAL)/.test(name))
    .sort();
  return Object.fromEntries(names.map((name) => [name, fitting.includes(name)]));
}

export async function gatherFacts(host: Host, settingsFile?: string): Promise<Facts> {
  const unreadable = new Set<string>();
  const orReport = <T>(read: () => T, otherwise: T): T => {
    try {
      return read();
    } catch (error) {
      unreadable.add(messageOf(error));
      return otherwise;
    }
  };
  const settings = attempt(() => readSettings(host), null);
  const waiting = orReport(() => listWaiting(host), []).filter(({ isHeld }) => !isHeld);
  const idleHours = settings?.idle_hours ?? Infinity;
  const due = waiting.filter((session) => orReport(() => isDue(session, idleHours), true)).length;
  const heard = orReport(() => lastEventTimes(host, HOOK_AGENT_NAMES), {});
  const files = wiredFiles(host, settingsFile);
  const agents = await agentFacts(host);
  const [ollama, ledger] = await Promise.all([
    settings && probeOllama(settings),
    ledgerHealth(host).catch((error) => ({ exists: true, runs: 0, problems: [messageOf(error)] })),
  ]);
  return {
    version: VERSION,
    runtime: { deno: Deno.version.deno, target: Deno.build.target },
    now: new Date().toISOString(),
    root: host.root,
    rootError: errorOf(() => tryWriting(host.root)),
    settingsError: errorOf(() => readSettings(host)),
    unknownSettings: Object.keys(attempt(() => readConfig(host), {}))
      .filter((name) => !isSettingName(name)),
    borrowed: borrowedSettings(host),
    engine: settings?.engine ?? null,
    ollama,
    files,
    limits: agentLimits(host, files, heard),
    onPath: Boolean(findProgram(host, "skill-ledger")),
    agents,
    lastTranscript: Object.fromEntries(
      SETUPS.map(({ agent }) => [agent, agents.find((each) => each.agent === agent)?.last ?? null]),
    ),
    lastEvent: Object.values(heard).filter(Boolean).sort().at(-1) ?? null,
    lastHeard: heard,
    lastFold: orReport(() => lastTime(host, "fold"), null),
    open: waiting.length - due,
    due,
    held: orReport(() => heldSessions(host), [])
      .map(({ session, reason, at }) => ({ session, reason, at })),
    log: logPath(host),
    faults: orReport(() => readFaults(host), []).slice(-20),
    ledger,
    oldHistories: oldHistories(`${host.root}/ledger`),
    ...unreadable.size > 0 && { unreadable: [...unreadable] },
  };
}
