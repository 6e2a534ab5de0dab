/** Records mined procedures as candidates that point into their runs. @module */
import type { Intent } from "../../ledger/records/decision.ts";
import type { State } from "../../ledger/derive/state.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { isMined } from "../../ledger/views/mined.ts";
import { counted } from "../../system/plural.ts";
import { type Finding, place, type Placed } from "./findings.ts";

/** One commit, or none when nothing is new. The ledger may have moved on since the mining. */
export async function applyFindings(
  ledger: Ledger,
  findings: readonly Finding[],
): Promise<Placed[]> {
  const placed = place(ledger.state, findings);
  const changed = placed.filter((one) => decisionsFor(ledger.state, one).length > 0);
  if (changed.length === 0) return placed;
  const offered = changed.filter((one) => one.offered).length;
  await ledger.commit({
    subject: offered > 0
      ? `mine: ${counted(offered, "procedure")}`
      : `mine: more runs of ${counted(changed.length, "procedure")}`,
    body: changed.map((one) => `${titleOf(one)} (${counted(one.fresh.length, "run")})`).join("\n"),
    candidates: changed.map(({ id }) => id),
    decisions: changed.flatMap((one) => decisionsFor(ledger.state, one)),
  });
  return placed;
}

/** A candidate keeps its title once a person has touched it, or when most of it is not mined. */
export function titleOf({ known, offered, procedure }: Placed): string {
  const [candidate] = known;
  const isOpen = offered && procedure.requested &&
    procedure.parts.length * 2 > (candidate?.members.length ?? 0) &&
    !candidate?.decisions.some(({ by }) => by === "person");
  return candidate && !isOpen ? candidate.title : procedure.title;
}

function decisionsFor({ groups }: State, placed: Placed): Intent[] {
  const { id, known, fresh, procedure } = placed;
  const decisions: Intent[] = [];
  if (fresh.length > 0) {
    const facts = {
      candidate: id,
      title: titleOf(placed),
      marks: procedure.defining,
      parts: fresh,
    };
    decisions.push({ kind: "procedure", by: "auto", ...facts });
  }
  // Machines that mined different runs may have seen the procedure with a step more or less.
  const twins = known.filter((one) =>
    one.id !== id && isMined(one) && !groups.keptApart(id, one.id)
  );
  if (twins.length > 0) {
    const candidates = [id, ...twins.map((one) => one.id)];
    decisions.push({
      kind: "merge",
      by: "auto",
      candidates,
      note: "They were mined from the same steps.",
    });
  }
  return decisions;
}
