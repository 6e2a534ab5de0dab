/** Where a skill or a rule can be written. A place goes by its id, never by a path. @module */
import type { Ledger } from "../../ledger/ledger.ts";
import { type Checkout, checkoutAround, checkoutsOf } from "../../project/known_checkouts.ts";
import type { AdoptRequest, FileChange } from "../../skill/installed/adopt.ts";
import { hashOf } from "../../text/hash.ts";
import type { Fields } from "../call.ts";
import { Refusal } from "../guards.ts";

interface Place {
  id: string;
  label: string;
}

export interface Places {
  /** The likeliest first. */
  places: Place[];
  agents: string[];
}

export interface ChangesPreview {
  changes: FileChange[];
  warnings?: string[];
  seal: string;
}

export const USER: Place = { id: "user", label: "You, in every project" };

async function knownCheckouts({ host, state }: Ledger): Promise<Checkout[]> {
  return (await checkoutsOf(host, state)).filter(({ project }) => project);
}

/** The checkouts on this machine of one project, and of all others. */
export async function checkoutPlaces(
  ledger: Ledger,
  projectId: string,
): Promise<{ own: Place[]; others: Place[] }> {
  const checkouts = await knownCheckouts(ledger);
  const those = (areOwn: boolean): Place[] =>
    checkouts.filter(({ project }) => (project!.id === projectId) === areOwn)
      .map(({ folder, project }) => ({
        id: hashOf(folder),
        label: `${project!.name} (${folder})`,
      }));
  return { own: those(true), others: those(false) };
}

/** `verb` is the action that is not a removal. */
export async function requestIn(
  ledger: Ledger,
  fields: Fields,
  verb: string,
): Promise<AdoptRequest> {
  const [place, agent] = [fields.text("place"), fields.optional("agent")];
  const known = (await knownCheckouts(ledger)).find(({ folder }) => hashOf(folder) === place);
  if (!known && place !== USER.id) {
    throw new Refusal(404, "The ledger knows no such project on this machine; choose another.");
  }
  return {
    checkout: known && await checkoutAround(ledger.host, ledger.state, known.folder),
    agents: agent ? [agent] : [],
    remove: fields.oneOf("action", [verb, "remove"], verb) === "remove",
  };
}
