/** How well the hints foretold what people then decided. @module */
import type { Hint } from "../../detect/engine.ts";
import { ofKind, statusDecisions } from "../records/decision.ts";
import type { State } from "../derive/state.ts";
import { listed } from "./rows.ts";

export interface Judged {
  id: string;
  title: string;
  hint: Hint | null;
  decision: string;
}

export interface Accuracy {
  decided: number;
  agreed: number;
  /** Hinted as a one-off, yet promoted or reopened. */
  missed: number;
  /** Hinted as a method, yet dismissed. */
  overrated: number;
  no_opinion: number;
  disagreements: Judged[];
}

/** Each candidate counts once: a person's last decision, against the hint that they had seen. */
export function accuracyOf(state: State): Accuracy {
  const judged = listed(state).flatMap(({ id, title, decisions }): Judged[] => {
    const last = statusDecisions(decisions).findLast(({ by }) => by === "person");
    if (!last || last.kind === "expire") return [];
    const hinted = ofKind(decisions, "hint").findLast(({ clock }) => clock < last.clock);
    const hint = (last.occurrences ?? 1) > 1 ? "method" : hinted?.hint ?? null;
    return [{ id, title, hint, decision: last.kind }];
  });
  const wanted = ({ decision }: Judged): boolean => decision === "promote" || decision === "reopen";
  const missed = judged.filter((each) => each.hint === "one-off" && wanted(each));
  const overrated = judged.filter((each) => each.hint === "method" && !wanted(each));
  const silent = judged.filter(({ hint }) => hint === null).length;
  return {
    decided: judged.length,
    agreed: judged.length - silent - missed.length - overrated.length,
    missed: missed.length,
    overrated: overrated.length,
    no_opinion: silent,
    disagreements: [...missed, ...overrated],
  };
}
