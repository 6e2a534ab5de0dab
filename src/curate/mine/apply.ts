/** Records mined procedures as candidates that point into their runs. @module */
import { isTouched, type State } from "../../ledger/derive/state.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import type { Intent } from "../../ledger/records/decision.ts";
import { isMined } from "../../ledger/views/mined.ts";
import { counted } from "../../system/plural.ts";
import { isTurnBased, turnsOfPart } from "./existing_candidates.ts";
import { type Finding, place, type Placed } from "./place.ts";

/** One commit, or none when nothing is new. The ledger may have moved on since the mining. */
export async function applyFindings(
  ledger: Ledger,
  findings: readonly Finding[],
): Promise<Placed[]> {
  const { state } = ledger;
  const placed = place(state, findings);
  const decisionsFor = (one: Placed): Intent[] => [
    ...one.offered || one.fresh.length > 0 ? [partsDecision(state, one)] : [],
    ...mergeOfTwins(state, one),
  ];
  const changed = placed.filter((one) => decisionsFor(one).length > 0);
  if (changed.length === 0) return placed;
  const offered = changed.filter((one) => one.offered).length;
  await ledger.commit({
    subject: offered > 0
      ? `mine: ${counted(offered, "procedure")}`
      : `mine: more runs of ${counted(changed.length, "procedure")}`,
    body: changed.map((one) => `${titleOf(one)} (${counted(one.parts.length, "run")})`).join("\n"),
    candidates: changed.map(({ id }) => id),
    decisions: changed.flatMap(decisionsFor),
  });
  return placed;
}

/** A candidate keeps its title once a person has touched it, or when most of it is not mined. */
function keepsTitle({ known: [candidate], procedure }: Placed): boolean {
  return candidate !== undefined && (isTouched(candidate) || isTurnBased(candidate) ||
    !procedure.requested || procedure.parts.length * 2 <= candidate.members.length);
}

export function titleOf(placed: Placed): string {
  return keepsTitle(placed) ? placed.known[0].title : placed.procedure.title;
}

export function partsDecision(state: State, placed: Placed): Intent {
  const { id, fresh, parts, buried, procedure: { title, titledBy, defining } } = placed;
  const named = keepsTitle(placed)
    ? { title: "" }
    : { title, sources: turnsOfPart(state, parts[titledBy]) };
  const facts = { candidate: id, ...named, marks: defining, buried, parts: fresh };
  return { kind: "procedure", by: "auto", ...facts };
}

/** Machines that mined different runs may have seen the procedure with a step more or less. */
export function mergeOfTwins({ groups }: State, { id, known }: Placed): Intent[] {
  const twins = known.filter((one) =>
    one.id !== id && isMined(one) && !groups.keptApart(id, one.id) &&
    (one.status === known[0].status || !one.decided || !known[0].decided)
  );
  if (twins.length === 0) return [];
  const candidates = [id, ...twins.map((one) => one.id)];
  return [{ kind: "merge", by: "auto", candidates, note: "They were mined from the same steps." }];
}
