/** What the recorded runs say of each command in a skill. @module */
import { withoutMessages } from "../../detect/generalise/past_values.ts";
import { promptsOf, stepsOf, type Work } from "../../session/run.ts";
import { parseShell, type ShellCommand } from "../../session/shell/parse.ts";
import type { Outcome, Step } from "../../session/types.ts";
import { claimsOf, isInstance, isMentionOf } from "./command_match.ts";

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
  /** The verdict comes from the project's other runs, since these never saw it work. */
  elsewhere?: boolean;
}

export interface Lookup {
  isConfirmed?(command: string): boolean;
  /** Whether it stands only inside sentences, where a few of its words are enough to name it. */
  isMention?(command: string): boolean;
  projectRuns?(): readonly Work[];
}

const WORST_FIRST = [undefined, "failed", "unknown", "ok"] as const;
const rankOf = (outcome: Outcome): number => WORST_FIRST.indexOf(outcome);

const VERDICTS = ["never", "failed", "unknown", "succeeded"] as const;

/** A merge or a rebase that stops at a conflict exits with an error, though it did its part. */
export function stopsAtConflict({ text, output = "" }: Step): boolean {
  return /\bgit (?:merge|rebase|cherry-pick|revert|pull)\b/.test(text) &&
    /CONFLICT|could not apply/.test(output);
}

/** When a line of several commands fails, nothing says which of them did. */
function rankOfStep(step: Step, claims: number): number {
  const isUnclear = step.outcome === "failed" &&
    (claimsOf(step.text).length > claims || stopsAtConflict(step));
  return rankOf(isUnclear ? "unknown" : step.outcome);
}

/** A line did as well as the worst of its commands, and each of those as well as its best try. */
function rankIn(claims: readonly ShellCommand[], work: Work, isMention: boolean): number {
  const steps = stepsOf(work).filter((step) => step.kind === "shell" && !step.refused);
  const best = (claim: ShellCommand): number => {
    const [program] = claim.program.replace(/^\.\//, "").split("<");
    const matches = (seen: ShellCommand): boolean =>
      isInstance(claim, seen) || (isMention && isMentionOf(claim, seen));
    return steps.filter(({ text }) => text.includes(program) && parseShell(text).some(matches))
      .reduce((most, step) => Math.max(most, rankOfStep(step, claims.length)), 0);
  };
  return Math.min(...claims.map(best));
}

/** An error message in a code span can have the look of a command. */
function isErrorMessage(text: string, runs: readonly Work[]): boolean {
  const printed = runs.flatMap((
    run,
  ) => [...promptsOf(run), ...stepsOf(run).map(({ output }) => output)]);
  return parseShell(text).length === 1 &&
    printed.some((lines) => lines?.includes(`error: ${text}`));
}

/** A line that only changes folder or prints is left out, and so is a quoted error. */
export function evidenceFor(
  commands: readonly string[],
  runs: readonly Work[],
  { isConfirmed, isMention, projectRuns }: Lookup = {},
): Evidence[] {
  return commands.flatMap((command): Evidence[] => {
    // A message is written anew each time, so its words need no evidence.
    const claims = claimsOf(withoutMessages(command));
    if (claims.length === 0) return [];
    const mentioned = isMention?.(command) ?? false;
    const ranksIn = (works: readonly Work[]): number[] =>
      works.map((work) => rankIn(claims, work, mentioned));
    const ranks = ranksIn(runs);
    const own = Math.max(0, ...ranks);
    const best = own > rankOf("failed") ? own : Math.max(own, ...ranksIn(projectRuns?.() ?? []));
    if (best === 0 && mentioned && isErrorMessage(command, runs)) return [];
    return [{
      command,
      verdict: VERDICTS[best],
      ran: ranks.filter((rank) => rank > 0).length,
      succeeded: ranks.filter((rank) => rank === rankOf("ok")).length,
      runs: runs.length,
      confirmed: isConfirmed?.(command) ?? false,
      ...best > own && { elsewhere: true },
    }];
  });
}

/** Whether a person should be asked about it before an agent runs it. */
export function isInDoubt({ verdict, confirmed }: Evidence): boolean {
  return (verdict === "never" || verdict === "failed") && !confirmed;
}

export function describeEvidence(evidence: Evidence): string {
  const { verdict, ran, succeeded, runs, confirmed, elsewhere } = evidence;
  if (elsewhere && verdict !== "failed") {
    return `${verdict === "succeeded" ? "succeeded" : "ran"} elsewhere in the project`;
  }
  const of = `of ${runs} ${runs === 1 ? "run" : "runs"}`;
  if (verdict === "succeeded") return `succeeded in ${succeeded} ${of}`;
  if (verdict === "unknown") return `ran in ${ran} ${of}, outcome unknown`;
  const seen = verdict === "failed" ? "only seen to fail" : "never seen";
  return confirmed ? `${seen}, but confirmed by the user` : seen;
}
