/**
 * The agent waits for `hook` after every tool call, so it is picked before anything else loads.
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
  const { start } = await import("./src/cli/start.ts");
  Deno.exit(await start(Deno.args, isHook));
}
