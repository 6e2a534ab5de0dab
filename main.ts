/**
 * Where the program begins. The agent waits for `hook` after every tool call, so that command is
 * picked before anything else loads.
 *
 * @module
 */
import { hookMain } from "./src/capture/hook/main.ts";

const [first, ...rest] = Deno.args;
const isHook = first === "hook" && !rest.includes("--help") && !rest.includes("-h");

if (isHook && !rest.includes("--pin")) {
  await hookMain(rest);
  Deno.exit(0);
} else {
  const { runCommandLine } = await import("./src/cli/entry.ts");
  Deno.exit(await runCommandLine(Deno.args, isHook));
}
