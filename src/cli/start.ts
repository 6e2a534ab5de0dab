/** Everything but the plain hook begins here. The build bundles the two apart. @module */
import "../system/node_globals.ts";

/** Gives the exit code. */
export async function start(line: string[], isPinHook: boolean): Promise<number> {
  if (!isPinHook) return await (await import("./main.ts")).cliMain(line);
  await (await import("../pin/hook.ts")).pinHookMain(line.slice(1));
  return 0;
}
