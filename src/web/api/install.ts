/** The page's routes for installing a draft, which also promotes its candidate. @module */
import { SETUPS } from "../../agents/setups.ts";
import { install, planInstalling } from "../../guide/destinations.ts";
import { findCandidate } from "../../ledger/lookup.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { adopt, type Adoption } from "../../skill/installed/adopt.ts";
import { type Call, checkPreviewHash, previewHash } from "../call.ts";
import { type ChangesPreview, checkoutPlaces, type Places, requestIn, USER } from "./places.ts";

export function places({ reader, id }: Call): Promise<Places> {
  return reader.read(async (ledger) => {
    const { own, others } = await checkoutPlaces(
      ledger,
      findCandidate(ledger.state, id).project.id,
    );
    return { places: [...own, USER, ...others], agents: SETUPS.map(({ agent }) => agent) };
  });
}

async function adoptionOf(ledger: Ledger, { id, fields }: Call): Promise<Adoption> {
  const request = await requestIn(ledger, fields, "install");
  return planInstalling(ledger, findCandidate(ledger.state, id), request);
}

export function preview(call: Call): Promise<ChangesPreview> {
  return call.reader.read(async (ledger) => {
    const { changes, warnings } = await adoptionOf(ledger, call);
    return { changes, warnings, seal: previewHash(changes) };
  });
}

export function apply(call: Call): Promise<{ name: string }> {
  return call.reader.change(async (ledger) => {
    const adoption = await adoptionOf(ledger, call);
    const { name, changes, checkout, agents, remove } = adoption;
    checkPreviewHash(call.fields, changes);
    if (remove) await adopt(ledger, adoption);
    else await install(ledger, call.id, { checkout, agents, remove });
    return { name };
  });
}
