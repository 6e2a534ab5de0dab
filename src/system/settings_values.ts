/**
 * Takes each setting's value from a flag, else `SKILL_LEDGER_<NAME>`, else `config.json`, else the
 * variable of skill-plus-plus. A value that cannot be read is an error and never a default, since a
 * default would drop the user's exclusions.
 *
 * @module
 */
import { UsageError, UserError } from "./errors.ts";
import type { Host } from "./host.ts";
import { type SettingName, SETTINGS, type Settings } from "./settings_table.ts";

/** The settings that decide what may be written down. */
export type Privacy = Pick<Settings, "exclude" | "only" | "scrub">;

export const CONFIG_MEBIBYTES = 1;

export function configPath(host: Host): string {
  return `${host.root}/config.json`;
}

export function variableOf(name: string): string {
  return `SKILL_LEDGER_${name.toUpperCase()}`;
}

/** The settings that mean the same in skill-plus-plus. Its ROOT holds another format. */
const SHARED: readonly SettingName[] = [
  "recurrence",
  "ttl_days",
  "ollama",
  "local_model",
  "embed_model",
  "match_floor",
  "memory_reserve_gb",
  "agent",
];

/** An agent command that allows tools is not taken over: ours reads captured text, so needs none. */
const GRANTS_TOOLS =
  /skill.plus.plus|--(?:allowed-?tools|dangerously|yolo|full-auto|approval-mode|permission-mode)|workspace-write|danger-full|\s-y\b/i;

/** The `SKILL_PLUS_PLUS_*` variable that stands in for a setting, if one is set and fits. */
export function borrowedVariable(host: Host, name: SettingName): string | undefined {
  const variable = `SKILL_PLUS_PLUS_${name.toUpperCase()}`;
  const value = SHARED.includes(name) && host.env[variable];
  return value && !(name === "agent" && GRANTS_TOOLS.test(value)) ? variable : undefined;
}

function valueOf(host: Host, config: Record<string, unknown>, name: SettingName, flag?: unknown) {
  const setting = SETTINGS[name];
  const borrowed = (config[name] ?? "") === "" ? borrowedVariable(host, name) : undefined;
  const variable = host.env[variableOf(name)] ? variableOf(name) : borrowed;
  const given = flag ?? (variable ? host.env[variable] : config[name]);
  if (given === undefined || given === null || given === "") return setting.fallback(host);
  const value = setting.parse(given);
  if (value !== null) return value;
  const rule = `must be ${setting.expects}`;
  if (flag !== undefined) throw new UsageError(`--${name.replaceAll("_", "-")} ${rule}.`);
  if (variable) throw new UserError(`${variable} ${rule}; change it or unset it.`);
  throw new UserError(`"${name}" in ${configPath(host)} ${rule}; change it or remove it.`);
}

export function settingsIn(
  host: Host,
  config: Record<string, unknown>,
  names: SettingName[],
  flags: Partial<Settings> = {},
): Settings {
  const entries = names.map((name) => [name, valueOf(host, config, name, flags[name])]);
  return Object.fromEntries(entries);
}

/** Only these are checked, since a mistake in any other setting must not stop the hook. */
export function privacyIn(host: Host, config: Record<string, unknown>): Privacy {
  return settingsIn(host, config, ["exclude", "only", "scrub"]);
}
