/** The commands with which a step handed finished work on. @module */
import { delivers } from "../session/delivery.ts";
import { commandEffects } from "../session/effects/effects.ts";
import type { ShellCommand } from "../session/shell/parse.ts";
import { verbOf } from "../session/shell/verb.ts";
import type { Step } from "../session/types.ts";
import { workIn } from "./failures.ts";

export function deliveriesIn(step: Step): ShellCommand[] {
  if (step.kind !== "shell" || step.outcome === "failed") return [];
  return workIn(step).filter((command) =>
    delivers({ verb: verbOf(command), changes: !commandEffects(command).readOnly })
  );
}
