/** Where a skill or a rule can go, and installing a skill that nobody has promoted yet. @module */
import { decide } from "../ledger/decide.ts";
import type { Candidate } from "../ledger/derive/state.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { findCandidate } from "../ledger/lookup.ts";
import { findCheckout } from "../project/git_checkout.ts";
import { checkoutAround, checkoutsOf } from "../project/known_checkouts.ts";
import { adopt, type Adoption, type AdoptRequest, planAdoption } from "../skill/installed/adopt.ts";

const MOST_CHECKOUTS = 2;

/**
 * The project's checkouts on this machine, the working folder's first, and then the user. Where it
 * has none, a working folder that no project has comes last, since the project may have moved there.
 */
export async function destinationsFor(ledger: Ledger, projectId: string): Promise<AdoptRequest[]> {
  const { host, state } = ledger;
  const known = await checkoutsOf(host, state);
  const own = known.filter(({ project }) => project?.id === projectId).slice(0, MOST_CHECKOUTS);
  const moved = known.slice(0, 1).filter(({ project, folder }) =>
    own.length === 0 && !project && findCheckout(host.cwd, host.home)?.top === folder
  );
  return await Promise.all([...own, undefined, ...moved].map(async (place) => ({
    checkout: place && await checkoutAround(host, state, place.folder),
    agents: [],
    remove: false,
  })));
}

/** What `install` would write. It changes nothing. */
export function planInstalling(
  ledger: Ledger,
  candidate: Candidate,
  request: AdoptRequest,
): Promise<Adoption> {
  const promoted = candidate.status === "promoted"
    ? candidate
    : { ...candidate, status: "promoted" } as const;
  return planAdoption(ledger, promoted, request);
}

/** Promotes the candidate, and installs its draft. */
export async function install(
  ledger: Ledger,
  id: string,
  request: AdoptRequest,
): Promise<Adoption> {
  await decide(ledger, findCandidate(ledger.state, id), "promote");
  const adoption = await planAdoption(ledger, findCandidate(ledger.state, id), request);
  await adopt(ledger, adoption);
  return adoption;
}
