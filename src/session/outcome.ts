/**
 * Decides from its output whether a step failed, where the exit status hides it, as in `make |
 * tail`.
 *
 * @module
 */
import { commandEffects, effectsOf } from "./effects/effects.ts";
import { isErrorText, showsFailure } from "./output.ts";
import { parseShell, type ShellCommand } from "./shell/parse.ts";
import type { Outcome, Step } from "./types.ts";

/** A command that only looks may print any file, so only its own complaint counts. */
const COMPLAINT =
  /^(?:fatal: |gh: |jq: error|curl: \(|unknown flag|\w{1,20}: .{0,200}No such file or directory$)/;

/** Commands that print a receipt only once their work is done. */
const RECEIPTS: readonly [command: RegExp, receipt: RegExp][] = [
  [
    /^(?:gh|glab) (?:pr|mr|issue|release|repo|gist) (?:create|edit|comment)\b/,
    /^https?:\/\/\S+\/\S+$/m,
  ],
  [/^git (?:-[Cc] \S+ )*commit\b/, /^\[[^\]\n]{1,200} [0-9a-f]{7,40}\] /m],
  [
    /^git (?:-[Cc] \S+ )*push\b/,
    /^(?:(?:\+ )?[0-9a-f]{7,40}\.{2,3}[0-9a-f]{7,40}|\* \[new \w+\]) +\S+ -> |^Everything up-to-date$/m,
  ],
];
/** `gh` prints the address of the pull request that is in the way, too. */
const NOT_DONE = /already exists|\b(?:create|edit|comment) failed/;

/** Programs whose every failure shows in a way that `showsFailure` knows. */
const PLAIN_SPOKEN = /^(?:git|gh|cat|echo|printf|tee|mkdir|rm|mktemp|export)$/;

function hasReceipt({ program, args }: ShellCommand, output: string): boolean {
  const line = [program, ...args].join(" ");
  return RECEIPTS.some(([command, receipt]) => command.test(line) && receipt.test(output));
}

/**
 * The outcome of a line whose status says nothing of its work. It is `ok` when the last working
 * command printed its receipt, and those that could fail unseen before it always say so.
 */
function outcomeByOutput(commands: ShellCommand[], output: string): Outcome {
  if (showsFailure(output)) return "failed";
  const working = commands.filter((command) => !commandEffects(command).readOnly);
  const last = working.pop();
  if (!last || !hasReceipt(last, output)) return "unknown";
  if (NOT_DONE.test(output)) return "failed";
  const mayHide = working.some(({ masked, program }) => masked && !PLAIN_SPOKEN.test(program));
  return mayHide ? "unknown" : "ok";
}

/**
 * Where a line hides the status of a command that does work, the step is `failed` or `unknown`,
 * unless it printed a receipt. What a successful look printed is dropped, since it may be a file's
 * content.
 */
export function settleOutcome(step: Step): Step {
  if (step.kind !== "shell" || step.outcome === "failed") return step;
  const { output = "", ...silent } = step;
  if (step.outcome === "unknown") {
    // Some agents' hooks give the output and no status.
    if (!output) return step;
    if (effectsOf(step).readOnly) {
      return COMPLAINT.test(output) ? { ...step, outcome: "failed" } : silent;
    }
    return { ...step, outcome: outcomeByOutput(parseShell(step.text), output) };
  }
  const commands = parseShell(step.text);
  const masked = commands.filter((command) => command.masked);
  if (masked.some((command) => !commandEffects(command).readOnly)) {
    return { ...step, outcome: outcomeByOutput(commands, output) };
  }
  if (masked.length > 0 && COMPLAINT.test(output)) return { ...step, outcome: "failed" };
  // A script or a client of an API may exit with 0 after an error. Tests print errors as they pass.
  const outcome = isErrorText(output) && !/test|spec/.test(step.text) ? "unknown" : step.outcome;
  return { ...effectsOf(step).readOnly ? silent : step, outcome };
}
