/** Finds a program as a shell would, without running one. @module */
import { resolve } from "@std/path";
import type { Host } from "./host.ts";

function isExecutable(path: string): boolean {
  try {
    const { isFile, mode } = Deno.statSync(path);
    return isFile && ((mode ?? 0o111) & 0o111) !== 0;
  } catch {
    return false;
  }
}

/** The program's absolute path, or `null` when there is none that can be run. */
export function findProgram(host: Host, program: string): string | null {
  const places = program.includes("/")
    ? [program.replace(/^~(?=\/)/, () => host.home)]
    : (host.env.PATH ?? "").split(":").filter(Boolean).map((folder) => `${folder}/${program}`);
  return places.map((place) => resolve(host.cwd, place)).find(isExecutable) ?? null;
}
