/** Finds promoted candidates that have no installed skill on this machine. @module */
import { join } from "@std/path";
import { statusDecisions } from "../../ledger/records/decision.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { statOf } from "../../system/files.ts";
import { draftPathsOf } from "../draft/stored.ts";
import { installsOf } from "./installs.ts";
import type { Survey } from "./inventory.ts";

export interface Orphan {
  id: string;
  title: string;
  /** `gone` had a skill on this machine; the others never got that far. */
  state: "gone" | "not-installed" | "not-drafted";
}

export function orphansOf(ledger: Ledger, { written }: Survey): Orphan[] {
  return [...ledger.state.candidates.values()].flatMap((candidate): Orphan[] => {
    const { id, title, status, decisions } = candidate;
    if (status !== "promoted" || written.get(id)?.skill) return [];
    const named = statusDecisions(decisions).findLast(({ skill }) => skill)?.skill;
    if (named && statOf(named.startsWith("~/") ? join(ledger.host.home, named.slice(2)) : named)) {
      return [];
    }
    const last = installsOf(candidate).findLast(({ machine }) =>
      machine === ledger.identity.machine
    );
    if (named || last?.kind === "install") return [{ id, title, state: "gone" }];
    return [{
      id,
      title,
      state: draftPathsOf(ledger, candidate).length > 0 ? "not-installed" : "not-drafted",
    }];
  });
}
