/** Names one session of a database as `FILE#ID`, which then stands where a path does. @module */
import { statOf } from "../../system/files.ts";

export function addressOf(file: string, session: string): string {
  return `${file}#${session}`;
}

/** `session` is missing for a plain path, whatever its name holds. */
export function partsOf(address: string): { file: string; session?: string } {
  const [, file, session] = /^(.+)#([^/#]+)$/s.exec(address) ?? [];
  return file && !statOf(address) && statOf(file)?.isFile ? { file, session } : { file: address };
}
