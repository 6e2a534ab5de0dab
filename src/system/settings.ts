/** Reads the settings, and saves one to `config.json`. @module */
import { messageOf, UsageError, UserError } from "./errors.ts";
import { statOf, writeWhole } from "./files.ts";
import { dataFolder, type Host } from "./host.ts";
import {
  SETTING_NAMES,
  type SettingName,
  SETTINGS,
  type Settings as Values,
} from "./settings_table.ts";
import { readWritten } from "./text_file.ts";
import {
  borrowedVariable,
  CONFIG_MEBIBYTES,
  configPath,
  type Privacy,
  privacyIn,
  settingsIn,
  variableOf,
} from "./settings_values.ts";

/** The key of the models that nobody has named. It is no setting, so it never shows in JSON. */
export const LEFT_TO_DEFAULT = Symbol("left to default");
const MODELS = ["local_model", "embed_model"] as const;

export type Settings = Values & { [LEFT_TO_DEFAULT]?: typeof MODELS[number][] };

function whereNotJson(text: string, { message }: SyntaxError): string {
  const [, position] = / at position (\d+)[^"]*$/.exec(message) ?? [];
  const end = text.search(/\S/) + Number(position);
  const where = position ? ` at line ${text.slice(0, end).split("\n").length}` : "";
  return `it is not valid JSON${where} (JSON has no comments, trailing commas or bare words)`;
}

/** The file's own keys, unknown ones included. Errors never quote it: a pattern may be a secret. */
export function readConfig(host: Host): Record<string, unknown> {
  const path = configPath(host);
  let config: unknown;
  let text = "";
  try {
    text = readWritten(path, CONFIG_MEBIBYTES) ?? "";
    config = JSON.parse(text.trim() || "{}");
  } catch (error) {
    const cause = error instanceof SyntaxError ? whereNotJson(text, error) : messageOf(error);
    throw new UserError(`Cannot read ${path}: ${cause}; fix the file or delete it.`);
  }
  if (typeof config !== "object" || config === null || Array.isArray(config)) {
    throw new UserError(
      `Cannot read ${path}: it is not a JSON object; fix the file or delete it.`,
    );
  }
  return config as Record<string, unknown>;
}

export function readSettings(host: Host, flags: Partial<Settings> = {}): Settings {
  const config = readConfig(host);
  const unnamed = MODELS.filter((name) =>
    !(flags[name] || host.env[variableOf(name)] || config[name] || borrowedVariable(host, name))
  );
  return { ...settingsIn(host, config, SETTING_NAMES, flags), [LEFT_TO_DEFAULT]: unnamed };
}

export function readPrivacy(host: Host): Privacy {
  return privacyIn(host, readConfig(host));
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
