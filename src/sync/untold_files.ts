/** Lists the notices that `untold.ts` keeps. Every command asks, so this loads little. @module */
import { entriesOf } from "../system/files.ts";
import type { Host } from "../system/host.ts";

export function untoldFiles({ root }: Host): string[] {
  return entriesOf(`${root}/logs`).filter(({ name }) => name.startsWith("untold-"))
    .map(({ name }) => `${root}/logs/${name}`);
}
