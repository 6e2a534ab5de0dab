/** Gives the model that `--with agent` or `--with ollama` stands for. @module */
import type { Host } from "../system/host.ts";
import type { Settings } from "../system/settings.ts";
import { agentModel } from "./agent/model.ts";
import type { Model, ModelKind } from "./model.ts";
import { ollamaModel } from "./ollama/model.ts";
import { Client } from "./ollama/server/client.ts";

/** Starts and sends nothing. `cwd` is where an agent runs, in place of an empty temporary folder. */
export function chooseModel(host: Host, settings: Settings, kind: ModelKind, cwd?: string): Model {
  return kind === "agent" ? agentModel(host, settings, cwd) : ollamaModel(new Client(settings));
}
