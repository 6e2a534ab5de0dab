/** Scores what the miner offers on one generated log against the log's labels. @module */
import { mine, type Procedure } from "../../../src/detect/mine/mine.ts";
import { inOrderOfWorth } from "../../../src/detect/mine/order.ts";
import type { Limits } from "../../../src/detect/mine/pattern.ts";
import type { Log } from "./logs.ts";

export interface Score {
  found: number;
  /** Of those found, how many have every step and no other. */
  exact: number;
  /** Offers that are no procedure, or one that was offered already. */
  spurious: number;
  realFirst: boolean;
  offers: { procedure: Procedure; is: number | null }[];
}

/** An offer is a procedure when each has this share of the other's steps. */
const AGREEMENT = 0.75;

export function scoreLog(log: Log, limits: Limits): Score {
  const seen = new Set<number>();
  let exact = 0;
  const offers = inOrderOfWorth(
    mine(log.works, limits).map((procedure) => ({
      procedure,
      runs: procedure.parts.map(({ run }) => ({ at: "", session: String(run) })),
    })),
  ).map(({ procedure }) => {
    const { steps } = procedure.template;
    const shares = log.procedures.map((own, which) => {
      const held = new Set(steps.flatMap(({ uses }) => {
        const labels = uses.flatMap(({ step }) => log.labels.get(step.id) ?? [])
          .filter((label) => label.procedure === which);
        return labels.length > uses.length / 2 ? [labels[0].step] : [];
      }));
      return held.size / Math.max(own.length, steps.length);
    });
    const is = shares.findIndex((share, which) => share >= AGREEMENT && !seen.has(which));
    if (is >= 0) seen.add(is);
    if (shares[is] === 1) exact++;
    return { procedure, is: is < 0 ? null : is };
  });
  const realFirst = offers.length > 0 && offers[0].is !== null;
  return { found: seen.size, exact, spurious: offers.length - seen.size, realFirst, offers };
}
