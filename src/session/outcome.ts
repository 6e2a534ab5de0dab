/**
 * Decides from its output whether a step failed, where the exit status hides it, as in `make |
 * tail`.
 *
 * @module
 */
import { commandEffects, effectsOf } from "./effects/effects.ts";
import { showsFailure } from "./output.ts";
import { parseShell } from "./shell/parse.ts";
import type { Step } from "./types.ts";

/** A command that only looks may print any file, so only its own complaint counts. */
const COMPLAINT =
  /^(?:fatal: |gh: |jq: error|curl: \(|unknown flag|\w{1,20}: .{0,200}No such file or directory$)/;

/**
 * Where a line hides the status of a command that does work, the step is `failed` or `unknown`,
 * never `ok`. What a successful look printed is dropped, since it may be a file's content.
 */
export function settleOutcome(step: Step): Step {
  if (step.kind !== "shell" || step.outcome === "failed") return step;
  const { output = "", ...silent } = step;
  if (step.outcome === "unknown") {
    // Some agents' hooks give the output and no status.
    if (!output) return step;
    const looks = effectsOf(step).readOnly;
    if (looks ? COMPLAINT.test(output) : showsFailure(output)) {
      return { ...step, outcome: "failed" };
    }
    return looks ? silent : step;
  }
  const masked = parseShell(step.text).filter((command) => command.masked);
  if (masked.some((command) => !commandEffects(command).readOnly)) {
    return { ...step, outcome: showsFailure(output) ? "failed" : "unknown" };
  }
  if (masked.length > 0 && COMPLAINT.test(output)) return { ...step, outcome: "failed" };
  return effectsOf(step).readOnly ? silent : step;
}
