/** Reads `--engine` and `--model`, for the commands that take them. @module */
import { chooseEngine } from "../capture/choose_engine.ts";
import type { Engine } from "../detect/engine.ts";
import { UsageError } from "../system/errors.ts";
import { readSettings, type Settings } from "../system/settings.ts";
import type { Context } from "./command.ts";

/** The settings and the engine, as `--engine` and `--model` change them. */
export async function engineFor(
  { args, host, term }: Context,
): Promise<{ engine: Engine; settings: Settings }> {
  const [name, model] = [args.text("engine"), args.text("model")];
  if (name !== undefined && name !== "builtin" && name !== "ollama") {
    throw new UsageError(`There is no engine "${name}"; use builtin or ollama.`);
  }
  const flags: Partial<Settings> = {
    ...name && { engine: name },
    ...model && { local_model: model },
  };
  const settings = readSettings(host, flags);
  return { settings, engine: await chooseEngine(host, settings, (text) => term.tell(text)) };
}
