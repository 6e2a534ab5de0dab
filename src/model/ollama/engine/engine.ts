/** The `ollama` engine, which has local models cut, match, name and sift runs. @module */
import type { Engine } from "../../../detect/engine.ts";
import type { Host } from "../../../system/host.ts";
import { Client, type OllamaSettings } from "../server/client.ts";
import { ollamaModel } from "../model.ts";
import { Embedder } from "./embedder.ts";
import { embeddingMatching } from "./match.ts";
import { floorOf } from "../known_models.ts";
import { askCuts, askHint, askTitle } from "./questions.ts";
import { VectorCache } from "./vector_cache.ts";

export function ollamaEngine(
  host: Host,
  settings: OllamaSettings,
  warn: (text: string) => void,
): Engine {
  const client = new Client(settings);
  const model = ollamaModel(client);
  const embedder = new Embedder(client, new VectorCache(host), warn);
  return {
    name: "ollama",
    cut: (session) => askCuts(model, session),
    title: (work) => askTitle(model, work, warn),
    sift: (run) => askHint(model, run),
    ...embeddingMatching(embedder, floorOf(settings)),
  };
}
