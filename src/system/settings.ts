/**
 * Reads a setting from a flag, else `SKILL_LEDGER_<NAME>`, else `config.json`, else the variable of
 * skill-plus-plus. A value that cannot be read is an error and never a default, since a default
 * would drop the user's exclusions.
 *
 * @module
 */
import { messageOf, UsageError, UserError } from "./errors.ts";
import { readWritten, statOf, writeWhole } from "./files.ts";
import { dataFolder, type Host } from "./host.ts";
import { SETTING_NAMES, type SettingName, SETTINGS, type Settings } from "./settings_table.ts";

export type { Settings };

/** The settings that decide what may be written down. */
export type Privacy = Pick<Settings, "exclude" | "only" | "scrub">;

export function configPath(host: Host): string {
  return `${host.root}/config.json`;
}

export function variableOf(name: string): string {
  return `SKILL_LEDGER_${name.toUpperCase()}`;
}

/** The file's own keys, unknown ones included. Errors never quote it: a pattern may be a secret. */
export function readConfig(host: Host): Record<string, unknown> {
  const path = configPath(host);
  let config: unknown;
  try {
    config = JSON.parse(readWritten(path, 1)?.trim() || "{}");
  } catch (error) {
    const cause = error instanceof SyntaxError ? "it is not valid JSON" : messageOf(error);
    throw new UserError(`Cannot read ${path}: ${cause}; fix the file or delete it.`);
  }
  if (typeof config !== "object" || config === null || Array.isArray(config)) {
    throw new UserError(
      `Cannot read ${path}: it is not a JSON object; fix the file or delete it.`,
    );
  }
  return config as Record<string, unknown>;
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

function readSome(host: Host, names: SettingName[], flags: Partial<Settings> = {}): Settings {
  const config = readConfig(host);
  const entries = names.map((name) => [name, valueOf(host, config, name, flags[name])]);
  return Object.fromEntries(entries);
}

export function readSettings(host: Host, flags: Partial<Settings> = {}): Settings {
  return readSome(host, SETTING_NAMES, flags);
}

/** For the hook, which a mistake in any other setting must not stop. */
export function readPrivacy(host: Host): Privacy {
  return readSome(host, ["exclude", "only", "scrub"]);
}

/** Checks a value and writes it to `config.json`; `undefined` removes it. Other keys stay. */
export function saveSetting(host: Host, name: SettingName, value: unknown): void {
  const parsed = value === undefined ? undefined : SETTINGS[name].parse(value);
  if (parsed === null) throw new UsageError(`${name} must be ${SETTINGS[name].expects}.`);
  const text = `${JSON.stringify({ ...readConfig(host), [name]: parsed }, null, 2)}\n`;
  const path = configPath(host);
  dataFolder(host);
  writeWhole(statOf(path) ? Deno.realPathSync(path) : path, text, { mode: 0o600 });
}
