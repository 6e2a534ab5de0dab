/** Reads and replaces an agent's settings file, keeping its link, mode and encoding. @module */
import { dirname, resolve } from "@std/path";
import { decoderFor } from "../../system/decoder.ts";
import { messageOf, UserError } from "../../system/errors.ts";
import { readBytes, statOf, writeWhole } from "../../system/files.ts";

const MOST_BYTES = 4 * 2 ** 20;

export interface SettingsFile {
  path: string;
  /** `null` when there is no such file. */
  bytes: Uint8Array | null;
  /** Without a byte-order mark. A missing or blank file reads as an empty object. */
  text: string;
}

export function readSettingsFile(path: string): SettingsFile {
  let bytes: Uint8Array | null;
  try {
    if ((statOf(path)?.size ?? 0) > MOST_BYTES) throw new Error("it is larger than 4 MiB");
    bytes = readBytes(path);
  } catch (error) {
    throw new UserError(`Cannot read ${path}: ${messageOf(error)}; name a file that you can read.`);
  }
  try {
    const decoder = decoderFor(bytes ?? new Uint8Array(), { fatal: true });
    // The agents read only UTF-8, so hooks in a UTF-16 file would never run.
    if (decoder.encoding !== "utf-8") throw new TypeError();
    const text = bytes ? decoder.decode(bytes) : "";
    return { path, bytes, text: text.trim() ? text : "{}\n" };
  } catch {
    throw new UserError(`Cannot use ${path}: it is not UTF-8; save it as UTF-8 and try again.`);
  }
}

/** Follows links, even to a file that does not exist yet. */
function targetOf(path: string): string {
  try {
    return targetOf(resolve(Deno.realPathSync(dirname(path)), Deno.readLinkSync(path)));
  } catch {
    return path;
  }
}

/** Gives the backup's path, or `null` when there was no file to back up. */
export function replaceSettingsFile({ path, bytes }: SettingsFile, text: string): string | null {
  const stamp = new Date().toISOString().replace(/[-:.]/g, "");
  const backup = bytes && `${path}.skill-ledger-${stamp}.bak`;
  try {
    const target = targetOf(path);
    const mode = (statOf(target)?.mode ?? 0o600) & 0o7777;
    if (bytes && backup) writeWhole(backup, bytes, { mode: 0o600 });
    writeWhole(target, bytes?.[0] === 0xef ? `\ufeff${text}` : text, { mode });
    // The umask may have narrowed it.
    Deno.chmodSync(target, mode);
    return backup;
  } catch (error) {
    throw new UserError(
      `Cannot write ${path}: ${messageOf(error)}; check its folder's permissions.`,
    );
  }
}
