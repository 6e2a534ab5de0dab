/** The `DraftStep` type: one step as a builtin draft tells it. @module */
import type { Purpose } from "../../../detect/action/purpose.ts";
import type { StepKind } from "../../../session/types.ts";
import type { Use } from "./uses.ts";

export interface DraftStep {
  /**
   * `code` stands for the edits that differ every time. A `program` ran with other arguments every
   * time, so its text is only its name. A `wrapped` command ran inside its `tool`, on lines that
   * differed every time.
   */
  kind: StepKind | "code" | "program" | "wrapped";
  tool: string;
  verb: string;
  text: string;
  purpose: Purpose;
  destructive: string | null;
  /** How many runs have it. */
  runs: number;
  /** Most runs do it; some do; or it is done once the person says to go on. */
  when: "always" | "sometimes" | "asked";
  /** Words of the person's that called for a step which is not always done. */
  cue?: string;
  uses: readonly Use[];
}

export function changesFile({ kind }: DraftStep): boolean {
  return kind === "edit" || kind === "write" || kind === "code";
}

/** Whether a step is a result in itself, and not only the way to an answer. */
export function doesTheJob(step: DraftStep): boolean {
  const { when, verb, kind, purpose } = step;
  return when === "always" &&
    (changesFile(step) || verb === "git push" || (kind !== "mcp" && purpose === "change"));
}

/** Whether it is the change to a package's manifest that goes with a version's tag. */
export function setsVersion({ kind, text }: DraftStep, all: readonly DraftStep[]): boolean {
  return kind === "edit" && /(?:^|\/)(?:package\.json|Cargo\.toml|pyproject\.toml)$/.test(text) &&
    all.some((other) => other.verb === "git tag" && other.text.includes("<version>"));
}
