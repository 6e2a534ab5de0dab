/** The `start` command: the guided path at a terminal, and its findings as text anywhere else. @module */
import type { Context } from "../command.ts";
import { givenPaths } from "../start/history.ts";

export async function run(context: Context): Promise<number | void> {
  const { args, host } = context;
  const paths = givenPaths(context);
  const canAsk = Deno.stdin.isTerminal() && Deno.stdout.isTerminal() && host.env.TERM !== "dumb";
  return canAsk && !args.has("json")
    ? (await import("../start/guided.ts")).guide(context, paths)
    : (await import("../start/plain.ts")).report(context, paths);
}
