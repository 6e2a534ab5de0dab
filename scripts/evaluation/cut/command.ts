/** What the evaluations of cutting share: arguments, a throwaway data folder, loud failure. @module */
import { parseArgs } from "@std/cli/parse-args";
import { chooseEngine } from "../../../src/capture/choose_engine.ts";
import { type Engine, NoVerdict } from "../../../src/detect/engine.ts";
import { UsageError, UserError } from "../../../src/system/errors.ts";
import { type Host, hostOf } from "../../../src/system/host.ts";
import { readSettings } from "../../../src/system/settings.ts";

export interface Evaluation {
  host: Host;
  engine: Engine;
  folders: string[];
  has(flag: string): boolean;
}

export async function evaluate(
  form: { usage: string; folders: number; flags: string[] },
  body: (evaluation: Evaluation) => Promise<void>,
): Promise<void> {
  const root = Deno.makeTempDirSync({ prefix: "skill-ledger-eval-" });
  let status = 0;
  try {
    const args = parseArgs(Deno.args, { string: ["engine", "_"], boolean: form.flags });
    const name = args.engine ?? "builtin";
    const unknown = Object.keys(args).some((key) => !["_", "engine", ...form.flags].includes(key));
    if (unknown || args._.length !== form.folders || (name !== "builtin" && name !== "ollama")) {
      throw new UsageError(`usage: scripts/eval ${form.usage}`);
    }
    const host = hostOf({ ...Deno.env.toObject(), HOME: root }, Deno.cwd(), root);
    const engine = await chooseEngine(host, readSettings(host, { engine: name }), console.error);
    await body({ host, engine, folders: args._.map(String), has: (flag) => Boolean(args[flag]) });
  } catch (error) {
    if (error instanceof NoVerdict) console.error(`FAILED, with no verdict: ${error.message}`);
    else if (error instanceof UserError || error instanceof UsageError) {
      console.error(error.message);
    } else throw error;
    status = error instanceof UsageError ? 2 : 1;
  } finally {
    Deno.removeSync(root, { recursive: true });
  }
  Deno.exit(status);
}
