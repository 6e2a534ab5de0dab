/** Has the server download a model, and says how far it has come. @module */
import { oneLine } from "../../../text/shorten.ts";
import { messageOf, UserError } from "../../../system/errors.ts";
import { Client, type OllamaSettings } from "./client.ts";
import { sizeText } from "../known_models.ts";

/** `ollama_timeout` limits only a silence, so a long download that keeps moving is never cut. */
export async function pullModel(
  settings: OllamaSettings,
  model: string,
  progress: (text: string) => void,
): Promise<void> {
  const client = new Client(settings, { whenSlow: "check its network" });
  const layers = new Map<string, { total: number; completed: number }>();
  const retry = `Run \`ollama pull ${model}\` to try again; what has arrived is kept.`;
  let fault: string | null = "The download ended early.";
  await client.pull(model, (line) => {
    const { status, digest, total, completed, error } = line ?? {};
    if (error) fault = `Ollama said "${oneLine(String(error), 240)}".`;
    else if (status === "success") fault = null;
    else if (digest && Number(total) > 0) {
      layers.set(digest, { total: Number(total), completed: Number(completed) || 0 });
      progress(`Pulling ${model}: ${shareOf([...layers.values()])}`);
    } else if (status) progress(`Pulling ${model}: ${oneLine(String(status), 60)}`);
  }).catch((error) => fault = messageOf(error));
  if (fault) throw new UserError(`Cannot pull ${model}. ${fault} ${retry}`);
}

function shareOf(layers: { total: number; completed: number }[]): string {
  const total = layers.reduce((sum, layer) => sum + layer.total, 0);
  const completed = layers.reduce((sum, layer) => sum + layer.completed, 0);
  return `${Math.floor(100 * completed / total)}% of ${sizeText(total)}`;
}
