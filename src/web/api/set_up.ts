/** API for the agents on this machine, and for the hooks that record their new work. @module */
import { applyChanges } from "../../agents/wiring/apply.ts";
import { findAgents } from "../../capture/import/find_agents.ts";
import { type HooksOffer, hooksOnOffer } from "../../guide/set_up.ts";
import type { FileChange } from "../../skill/installed/adopt.ts";
import { checkPreviewHash, previewHash, type Task } from "../call.ts";
import type { ChangesPreview } from "./places.ts";

export interface Agent {
  name: string;
  sessions: number;
}

export async function agents({ host, warn }: Task): Promise<Agent[]> {
  return (await findAgents(host, warn)).map(({ setup, sessions }) => (
    { name: setup.agent, sessions }
  ));
}

async function offerFor({ host, warn }: Task): Promise<HooksOffer | null> {
  return hooksOnOffer(host, (await findAgents(host, warn)).map(({ setup }) => setup));
}

function changesIn(offer: HooksOffer | null): FileChange[] {
  return offer?.changes.map(({ path, before, after }) => ({ path, before, after })) ?? [];
}

export async function previewHooks(task: Task): Promise<ChangesPreview> {
  const offer = await offerFor(task);
  const changes = changesIn(offer);
  return { changes, warnings: offer?.warnings, seal: previewHash(changes) };
}

/** Gives what each agent still needs from the person, such as a restart. */
export async function wireHooks(task: Task): Promise<string[]> {
  const offer = await offerFor(task);
  checkPreviewHash(task.fields, changesIn(offer));
  if (!offer) return [];
  applyChanges(task.host, offer.request, offer.changes);
  return offer.request.setups.map(({ afterInstall }) => afterInstall);
}
