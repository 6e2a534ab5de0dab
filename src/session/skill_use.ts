/** Finds which skills and slash commands a piece of work used. @module */
import type { Turn } from "./types.ts";

/** The skills and slash commands that the work ran under, each once. */
export function skillsIn(turns: readonly Turn[]): string[] {
  const calls = turns.flatMap(({ origin, prompt, steps }) => [
    ...origin === "command" ? [prompt] : [],
    ...steps.filter(({ kind, outcome }) => kind === "skill" && outcome !== "failed").map((
      { text },
    ) => text),
  ]);
  return [
    ...new Set(
      calls.flatMap((text) => /^[/$]?([\p{L}\p{N}][\p{L}\p{N}_.:-]{0,99})/u.exec(text)?.[1] ?? []),
    ),
  ];
}
