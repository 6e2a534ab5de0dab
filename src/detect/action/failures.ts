/** Pairs a failed step with the later try that worked. @module */
import type { Step } from "../../session/types.ts";
import { actionsOf, keyOf } from "./action.ts";

/** The failed commands and calls of which a later try did not fail, one for each kind. */
export function recoveriesIn(steps: readonly Step[]): { failed: Step; worked: Step }[] {
  const failures = new Map<string, Step>();
  const recoveries = new Map<string, { failed: Step; worked: Step }>();
  for (const step of steps) {
    if (step.refused || (step.kind !== "shell" && step.kind !== "mcp")) continue;
    for (const key of actionsOf(step).filter((action) => action.purpose !== "look").map(keyOf)) {
      const failed = failures.get(key);
      if (step.outcome === "failed") failures.set(key, step);
      else if (failed && !recoveries.has(failed.id)) {
        recoveries.set(failed.id, { failed, worked: step });
      }
    }
  }
  return [...recoveries.values()];
}
