/** Loads and runs every command but the plain hook, which is bundled apart for speed. @module */
import "../system/node_globals.ts";

/** Gives the exit code. */
export async function runCommandLine(line: string[], isPinHook: boolean): Promise<number> {
  if (!isPinHook) return await (await import("./main.ts")).cliMain(line);
  await (await import("../pin/hook.ts")).pinHookMain(line.slice(1));
  return 0;
}
