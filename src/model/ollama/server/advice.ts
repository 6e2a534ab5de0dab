/** What to do about a server that fails, which depends on whose server it is. @module */
import { type Address, CLOUD } from "./address.ts";

type Server = Pick<Address, "url" | "loopback">;

export function whenUnreachable({ loopback }: Server): string {
  return loopback
    ? "start it with `ollama serve`, or correct the ollama setting"
    : "check the network, and the ollama setting or OLLAMA_HOST";
}

export function whenMissing({ url }: Server, models: readonly string[]): string {
  return url === CLOUD
    ? "nothing can be pulled there, so set local_model and embed_model to models that it lists"
    : `run ${models.map((model) => `\`ollama pull ${model}\``).join(" and ")}`;
}

/** `said` is the error of a 401. Ollama itself asks for no login, but passes on its cloud's answer. */
export function whenUnauthorized({ url, loopback }: Server, said: string): string {
  if (url === CLOUD) return `set OLLAMA_API_KEY to a key from ${CLOUD}/settings/keys`;
  return said === "unauthorized"
    ? `a cloud model needs \`ollama signin\`${loopback ? "" : " on that machine"}`
    : "put the login in the ollama setting, as in https://USER:PASSWORD@HOST";
}
