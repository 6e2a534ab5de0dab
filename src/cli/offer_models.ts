/** The last step of `install`: pulls the models that a running Ollama lacks. @module */
import { probeOllama } from "../model/ollama/server/probe.ts";
import { pullModel } from "../model/ollama/server/pull.ts";
import { UserError } from "../system/errors.ts";
import { readSettings } from "../system/settings.ts";
import type { Context } from "./command.ts";

/** The hooks are wired by now, so whatever fails here is a warning. With --json, stdout is left. */
export async function offerModels({ args, host, term }: Context): Promise<void> {
  if (args.has("no-models") || args.has("remove")) return;
  const say = (text: string): void => args.has("json") ? term.tell(text) : term.print(text);
  const warn = (error: unknown): void => {
    if (!(error instanceof UserError)) throw error;
    term.warn(error.message);
  };
  try {
    const settings = readSettings(host);
    if (settings.engine === "builtin") return;
    const { url, missing } = await probeOllama(settings);
    if (missing.length === 0) return;
    const lacks = `Ollama at ${url} lacks ${missing.join(" and ")}.`;
    const them = missing.length === 1 ? "it" : "them";
    if (!args.has("apply")) {
      return say(`${lacks} --apply pulls ${them}, which can be gigabytes; --no-models skips that.`);
    }
    term.tell(`${lacks} Pulling ${them}; Ctrl-C stops that and keeps the hooks.`);
    for (const model of missing) {
      await pullModel(settings, model, (text) => term.progress(text))
        .then(() => say(`Pulled ${model}`), warn);
    }
  } catch (error) {
    warn(error);
  }
}
