/** Reads `exclude`, `only` and `scrub` for the hook, which should load no library. @module */
import { isRow } from "../../agents/reading/json.ts";
import { readUtf8, statOf } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import {
  CONFIG_MEBIBYTES,
  configPath,
  type Privacy,
  privacyIn,
} from "../../system/settings_values.ts";

/** The config if it is missing or plain UTF-8 JSON, as the `config` command writes it. */
function plainConfig(path: string): unknown {
  try {
    if ((statOf(path)?.size ?? 0) > CONFIG_MEBIBYTES * 2 ** 20) return null;
    const text = readUtf8(path) ?? "{}";
    return text.includes("\ufffd") ? null : JSON.parse(text);
  } catch {
    return null;
  }
}

/** Any other config goes to the commands' reader, which decodes it or says what is wrong. */
export async function hookPrivacy(host: Host): Promise<Privacy> {
  const config = plainConfig(configPath(host));
  if (isRow(config)) return privacyIn(host, config);
  return (await import("../../system/settings.ts")).readPrivacy(host);
}
