/** Picks the payload reader for the agent that called the hook, and loads only that. @module */
import type { Host } from "../system/host.ts";
import type { PayloadModule, PayloadReader } from "./agent.ts";

export interface HookAgent {
  name: string;
  readPayload: PayloadReader;
  /** The variable that names the folder where the session began. */
  startFolderVariable?: string;
  hasBackgroundHooks?: boolean;
}

export const DEFAULT_AGENT = "claude-code";

/**
 * An agent's name is its folder's. The table of agents would bring their readers' libraries into the
 * hook, whereas for this import the bundler takes each `payload.ts` and no more.
 */
async function payloadModule(name: string): Promise<PayloadModule> {
  try {
    return await import(`./${name.replace(/[^a-z-]/g, "_")}/payload.ts`);
  } catch {
    throw new Error("--agent names no agent; `skill-ledger install --help` lists them");
  }
}

export async function hookAgent(
  flag: string | undefined,
  payload: Record<string, unknown>,
  env: Host["env"] = {},
): Promise<HookAgent> {
  const name = flag === "claude" ? DEFAULT_AGENT : flag ?? DEFAULT_AGENT;
  const module = await payloadModule(name);
  const guest = module.guestOf?.(payload, env);
  if (guest) return hookAgent(guest, payload, env);
  return {
    name,
    readPayload: module.readPayload,
    startFolderVariable: module.START_FOLDER_VARIABLE,
    hasBackgroundHooks: module.HAS_BACKGROUND_HOOKS,
  };
}
