/** What the recorded runs say of each command in a skill. @module */
import { generalise, type Template } from "../../detect/generalise/template.ts";
import { stepsOf, type Work } from "../../session/run.ts";
import { parseShell, type ShellCommand } from "../../session/shell/parse.ts";
import type { Outcome } from "../../session/types.ts";
import { claimsOf, isInstance } from "./command_match.ts";
import { portable } from "../draft/builtin/portable.ts";

/**
 * `unknown`: it ran, and nothing shows that it worked. `failed`: it failed whenever it ran.
 * `never`: no run has it.
 */
export type Verdict = "succeeded" | "unknown" | "failed" | "never";

export interface Evidence {
  command: string;
  verdict: Verdict;
  /** In how many runs it ran, and in how many of those it succeeded. */
  ran: number;
  succeeded: number;
  /** How many runs there are. */
  runs: number;
  /** The person dictated it, or answered a question about it. */
  confirmed: boolean;
}

const WORST_FIRST = [undefined, "failed", "unknown", "ok"] as const;
const rankOf = (outcome: Outcome): number => WORST_FIRST.indexOf(outcome);

interface RanCommand {
  command: ShellCommand;
  rank: number;
}

function commandsRunIn(work: Work): RanCommand[] {
  return stepsOf(work).filter((step) => step.kind === "shell" && !step.refused).flatMap((step) =>
    parseShell(step.text).map((command) => ({ command, rank: rankOf(step.outcome) }))
  );
}

/** A line did as well as the worst of its commands, and each of those as well as its best try. */
function rankIn(claims: readonly ShellCommand[], ran: readonly RanCommand[]): number {
  const best = (claim: ShellCommand): number =>
    ran.reduce(
      (most, { command, rank }) => rank > most && isInstance(claim, command) ? rank : most,
      0,
    );
  return Math.min(...claims.map(best));
}

/** A line that only changes folder or prints is left out. `runs` are oldest first. */
export function evidenceFor(
  commands: readonly string[],
  runs: readonly Work[],
  isConfirmed: (command: string) => boolean = () => false,
): Evidence[] {
  const ran = runs.map(commandsRunIn);
  let template: Template | undefined;
  const steps = () => (template ??= generalise(runs)).steps;
  return commands.flatMap((command): Evidence[] => {
    const claims = claimsOf(command);
    if (claims.length === 0) return [];
    const ranks = ran.map((seen) => rankIn(claims, seen));
    // The template may spell a step in a way of its own, such as with its folder.
    const spelled = ranks.some(Boolean)
      ? []
      : steps().filter(({ text }) => portable(text) === command);
    for (const { run, step, variant } of spelled.flatMap(({ uses }) => uses)) {
      if (!variant) ranks[run] = Math.max(ranks[run], rankOf(step.outcome));
    }
    const best = ranks.reduce((most, rank) => Math.max(most, rank), 0);
    return [{
      command,
      verdict: (["never", "failed", "unknown", "succeeded"] as const)[best],
      ran: ranks.filter((rank) => rank > 0).length,
      succeeded: ranks.filter((rank) => rank === rankOf("ok")).length,
      runs: runs.length,
      confirmed: isConfirmed(command),
    }];
  });
}

/** Whether a person should be asked about it before an agent runs it. */
export function isInDoubt({ verdict, confirmed }: Evidence): boolean {
  return (verdict === "never" || verdict === "failed") && !confirmed;
}

export function describeEvidence({ verdict, ran, succeeded, runs, confirmed }: Evidence): string {
  const of = `of ${runs} ${runs === 1 ? "run" : "runs"}`;
  if (verdict === "succeeded") return `succeeded in ${succeeded} ${of}`;
  if (verdict === "unknown") return `ran in ${ran} ${of}, outcome unknown`;
  const seen = verdict === "failed" ? "only seen to fail" : "never seen";
  return confirmed ? `${seen}, but confirmed by the user` : seen;
}
