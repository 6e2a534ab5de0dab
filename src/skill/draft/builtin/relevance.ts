/**
 * Keeps out of a draft the remarks that were about one day's code, and not about the procedure.
 *
 * @module
 */
import type { Template } from "../../../detect/generalise/template.ts";
import { stemsOf } from "../../../text/words.ts";
import { isSaidForGood } from "../../check/said.ts";
import { type Theme } from "./themes.ts";

/** Up to this many corrections that were made once are all kept: a person can weigh so few. */
const FEW = 2;
/** In more runs than this, what matters has been said twice or for good, or names a step. */
const MANY_RUNS = 10;
const LONGEST = 200;
/** In the commands of any procedure, and in any talk about code. */
const EVERYWHERE = new Set(
  stemsOf("git run test add commit api repos view number file name body message"),
);

/** The subcommands and flags of the steps, without their paths and values. */
function vocabularyOf({ steps }: Template): Set<string> {
  const actions = steps.filter(({ kind }) => kind === "shell" || kind === "mcp")
    .flatMap(({ uses }) => uses.slice(-1)).map(({ action }) => action);
  const words = actions.flatMap(({ verb, modifiers, options }) => [verb, ...modifiers, ...options]);
  return new Set(
    stemsOf(words.join(" ")).filter((stem) => stem.length > 2 && !EVERYWHERE.has(stem)),
  );
}

/** Keeps what was said in two runs, what was said for good, and short orders that name a step. */
export function aboutProcedure(
  themes: readonly Theme[],
  template: Template,
  mayBeSingle: boolean,
): Theme[] {
  const total = template.bindings.length;
  const areFew = mayBeSingle && themes.length <= FEW && total <= MANY_RUNS;
  if (total === 1 || areFew) return [...themes];
  const vocabulary = vocabularyOf(template);
  return themes.filter(({ runs, lead: { text, stems } }) => {
    if (runs > 1 || (isSaidForGood(text) && text.length <= LONGEST)) return true;
    const named = stems.filter((stem) => vocabulary.has(stem)).length;
    return text.length <= LONGEST && !text.includes("?") && named > 0 &&
      named >= stems.length / (total > MANY_RUNS ? 2 : 4);
  });
}
