/** The page's routes for installing a draft. A place goes by its id, never by a path. @module */
import { SETUPS } from "../../agents/setups.ts";
import { type Checkout, checkoutAround, checkoutsOf } from "../../project/known_checkouts.ts";
import { findCandidate } from "../../ledger/lookup.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { hashOf } from "../../text/hash.ts";
import {
  adopt,
  type Adoption,
  type FileChange,
  planAdoption,
} from "../../skill/installed/adopt.ts";
import { type Call, checkPreviewHash, previewHash } from "../call.ts";
import { Refusal } from "../guards.ts";

export interface Places {
  /** The candidate's own project comes first, where this machine has it. */
  places: { id: string; label: string }[];
  agents: string[];
}

export interface InstallPreview {
  changes: FileChange[];
  warnings?: string[];
  seal: string;
}

const USER = "user";

async function knownCheckouts({ host, state }: Ledger): Promise<Checkout[]> {
  return (await checkoutsOf(host, state)).filter(({ project }) => project);
}

export function places({ reader, id }: Call): Promise<Places> {
  return reader.read(async (ledger) => {
    const own = findCandidate(ledger.state, id).project;
    const checkouts = await knownCheckouts(ledger);
    const those = (areOwn: boolean): Places["places"] =>
      checkouts.filter(({ project }) => (project === own) === areOwn)
        .map(({ folder, project }) => ({
          id: hashOf(folder),
          label: `${project!.name} (${folder})`,
        }));
    return {
      places: [...those(true), { id: USER, label: "You, in every project" }, ...those(false)],
      agents: SETUPS.map(({ agent }) => agent),
    };
  });
}

async function adoptionOf(ledger: Ledger, { id, fields }: Call): Promise<Adoption> {
  const [place, agent] = [fields.text("place"), fields.optional("agent")];
  const known = (await knownCheckouts(ledger)).find(({ folder }) => hashOf(folder) === place);
  if (!known && place !== USER) {
    throw new Refusal(404, "The ledger knows no such project on this machine; choose another.");
  }
  return planAdoption(ledger, findCandidate(ledger.state, id), {
    checkout: known && await checkoutAround(ledger.host, ledger.state, known.folder),
    agents: agent ? [agent] : [],
    remove: fields.oneOf("action", ["install", "remove"], "install") === "remove",
  });
}

export function preview(call: Call): Promise<InstallPreview> {
  return call.reader.read(async (ledger) => {
    const { changes, warnings } = await adoptionOf(ledger, call);
    return { changes, warnings, seal: previewHash(changes) };
  });
}

export function apply(call: Call): Promise<{ name: string }> {
  return call.reader.change(async (ledger) => {
    const adoption = await adoptionOf(ledger, call);
    checkPreviewHash(call.fields, adoption.changes);
    await adopt(ledger, adoption);
    return { name: adoption.name };
  });
}
