/** Where a skill or a rule can go, and installing a skill that nobody has promoted yet. @module */
import { decide } from "../ledger/decide.ts";
import type { Candidate } from "../ledger/derive/state.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { findCandidate } from "../ledger/lookup.ts";
import { checkoutAround, checkoutsOf } from "../project/known_checkouts.ts";
import { adopt, type Adoption, type AdoptRequest, planAdoption } from "../skill/installed/adopt.ts";

const MOST_CHECKOUTS = 2;

/** The project's checkouts on this machine, the working folder's first, and then the user. */
export async function destinationsFor(ledger: Ledger, projectId: string): Promise<AdoptRequest[]> {
  const { host, state } = ledger;
  const own = (await checkoutsOf(host, state)).filter(({ project }) => project?.id === projectId);
  const checkouts = await Promise.all(
    own.slice(0, MOST_CHECKOUTS).map(({ folder }) => checkoutAround(host, state, folder)),
  );
  return [...checkouts, undefined].map((checkout) => ({ checkout, agents: [], remove: false }));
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
