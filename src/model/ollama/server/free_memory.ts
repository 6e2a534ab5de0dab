/** Reads how much memory is free, on Linux and macOS. @module */

/** In bytes; `null` where the system does not say. */
export async function freeMemory(): Promise<number | null> {
  try {
    if (Deno.build.os !== "darwin") return freeInMeminfo(await Deno.readTextFile("/proc/meminfo"));
    const { stdout } = await new Deno.Command("/usr/bin/vm_stat").output();
    return freeInVmStat(new TextDecoder().decode(stdout));
  } catch {
    return null;
  }
}

export function freeInMeminfo(text: string): number | null {
  const kibibytes = /^MemAvailable: +(\d+) kB$/m.exec(text)?.[1];
  return kibibytes ? Number(kibibytes) * 1024 : null;
}

/** macOS keeps few pages free, and takes back inactive and speculative ones on demand. */
export function freeInVmStat(text: string): number | null {
  const pageSize = /page size of (\d+) bytes/.exec(text)?.[1];
  const counts = [...text.matchAll(/^Pages (?:free|inactive|speculative): +(\d+)/gm)];
  if (!pageSize || counts.length === 0) return null;
  return Number(pageSize) * counts.reduce((sum, [, pages]) => sum + Number(pages), 0);
}
