/** The `config` command: lists, shows and changes settings. @module */
import { resolve } from "@std/path";
import { UsageError, UserError } from "../../system/errors.ts";
import type { Host } from "../../system/host.ts";
import { readConfig, readSettings, saveSetting } from "../../system/settings.ts";
import {
  isSettingName,
  SETTING_NAMES,
  type SettingName,
  SETTINGS,
} from "../../system/settings_table.ts";
import type { Context } from "../command.ts";
import { borrowedVariable, variableOf } from "../../system/settings_values.ts";

const NAME_WIDTH = Math.max(...SETTING_NAMES.map((name) => name.length));

function nameOf(word: string): SettingName {
  const name = word.toLowerCase().replaceAll("-", "_");
  if (isSettingName(name)) return name;
  throw new UsageError(`There is no setting "${word}"; choose from ${SETTING_NAMES.join(", ")}.`);
}

function list({ args, host, term }: Context): void {
  const settings = readSettings(host);
  if (args.has("json")) return term.json({ ...settings, engine: settings.engine ?? null });
  const config = readConfig(host);
  for (const name of SETTING_NAMES) {
    const value = settings[name];
    const shown = Array.isArray(value) ? JSON.stringify(value) : String(value ?? "") || "(not set)";
    const fallback = (config[name] ?? "") === ""
      ? borrowedVariable(host, name) ?? "default"
      : "config.json";
    const source = host.env[variableOf(name)] ? variableOf(name) : fallback;
    const note = term.paint("dim", `${SETTINGS[name].help} (${source})`);
    term.print(`${name.padEnd(NAME_WIDTH)} ${shown.padEnd(24)} ${note}`);
  }
}

/** `.` and `./x` mean a folder from here; a bare name stays one, and matches anywhere. */
function itemOf(host: Host, name: SettingName, word: string): string {
  return name !== "scrub" && /^\.\.?(?:\/|$)/.test(word) ? resolve(host.cwd, word) : word;
}

function newValue({ args, host }: Context, name: SettingName, words: string[]): unknown {
  const [add, remove] = [args.has("add"), args.has("remove")];
  if (!SETTINGS[name].isList) {
    if (add || remove || words.length > 1) {
      throw new UsageError(`${name} takes one value; quote it if it has spaces.`);
    }
    return words[0];
  }
  const isJson = words.length === 1 && /^\[\s*(?:"|\]$)/.test(words[0]);
  const given = (isJson && SETTINGS[name].parse(words[0]) as string[] | null) || words;
  const items = given.map((word) => itemOf(host, name, word));
  if (!add && !remove) return items;
  const stored = readConfig(host)[name] ?? [];
  const current = (SETTINGS[name].parse(stored) ?? [stored].flat()) as string[];
  if (add) return [...new Set([...current, ...items])];
  if (!items.every((item) => current.includes(item))) {
    throw new UserError(`That is not in ${name}; see its items with: skill-ledger config ${name}`);
  }
  return current.filter((item) => !items.includes(item));
}

export function run(context: Context): void {
  const { args, host, term } = context;
  const [word, ...values] = args.words;
  const changes = ["add", "remove", "unset"].filter((flag) => args.has(flag));
  const [change] = changes;
  if (changes.length > 1) throw new UsageError("Give only one of --add, --remove and --unset.");
  if (change && (!word || (change === "unset") !== (values.length === 0))) {
    const form = change === "unset" ? "NAME" : "NAME VALUE…";
    throw new UsageError(`Write it as: skill-ledger config ${form} --${change}`);
  }
  if (!word) return list(context);

  const name = nameOf(word);
  if (!change && values.length === 0) {
    const value = readSettings(host)[name] ?? null;
    if (args.has("json")) return term.json(value);
    return [value ?? []].flat().forEach((item) => term.print(String(item)));
  }
  saveSetting(host, name, change === "unset" ? undefined : newValue(context, name, values));
  const saved = readConfig(host)[name];
  if (args.has("json")) term.json(saved ?? null);
  else term.print(`${name} is now ${saved === undefined ? "its default" : JSON.stringify(saved)}`);
  if (host.env[variableOf(name)]) {
    term.warn(`${variableOf(name)} is set, and outranks config.json.`);
  }
}
