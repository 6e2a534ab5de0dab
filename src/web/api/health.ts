/** API for `doctor`'s findings, and for retrying held sessions. @module */
import { AFTER_NEW_RUNS, AFTER_SYNC } from "../../curate/find/automatic.ts";
import { judge } from "../../doctor/checks.ts";
import { gatherFacts } from "../../doctor/facts.ts";
import type { Finding } from "../../doctor/finding.ts";
import { foldAndSync } from "../../sync/after_fold.ts";
import { counted } from "../../system/plural.ts";
import type { Task } from "../call.ts";

export interface Health {
  /** Those of `doctor` that are not `ok`. */
  findings: (Finding & { check: string })[];
  held: { session: string; reason: string; at: string }[];
}

export async function health({ host }: Task): Promise<Health> {
  const facts = await gatherFacts(host);
  return { findings: judge(facts).filter(({ status }) => status !== "ok"), held: facts.held };
}

export async function retry({ host, progress }: Task): Promise<string> {
  progress("Folding the held sessions…");
  const outcomes = await foldAndSync(host, {
    now: true,
    followUps: AFTER_NEW_RUNS,
    afterSync: AFTER_SYNC,
    tell: progress,
  }) ?? [];
  const having = (wanted: string): number =>
    outcomes.filter(({ result }) => result === wanted).length;
  return `Folded ${counted(having("folded"), "session")}; ${having("held")} still held.`;
}
