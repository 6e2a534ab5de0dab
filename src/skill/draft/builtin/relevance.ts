/**
 * Keeps out of a draft the remarks that were about one day's code, and not about the procedure.
 *
 * @module
 */
import type { Template } from "../../../detect/generalise/template.ts";
import { stemsOf } from "../../../text/words.ts";
import { type Theme } from "./themes.ts";

/** Up to this many remarks that were made once are all kept: a person can weigh so few. */
const FEW = 6;
/** Where the work is changing code, most remarks are about that code. */
const FEW_AMID_CODE = 2;
/** In more runs than this, what matters has been said twice, or said for good. */
const MANY_RUNS = 10;
const LONGEST = 200;
const FOR_GOOD =
  /^(?:(?:no|and|also|but|please|oh)[,.! ]{1,3}){0,3}(?:always|never|remember)\b|\b(?:from now on|every time|in future|next time)\b/i;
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

export function changesCode({ steps }: Template): boolean {
  return steps.some(({ kind, purpose }) => kind === "edit" && purpose === "upkeep");
}

/** Keeps what was said in two runs, what was said for good, and short orders that name a step. */
export function aboutProcedure(themes: readonly Theme[], template: Template): Theme[] {
  const codes = changesCode(template);
  const remarks = themes.filter(({ runs }) => runs === 1).length;
  const total = template.bindings.length;
  if (remarks <= (codes ? FEW_AMID_CODE : FEW)) return [...themes];
  const vocabulary = vocabularyOf(template);
  return themes.filter(({ runs, lead: { text, stems } }) => {
    if (runs > 1 || FOR_GOOD.test(text)) return true;
    if (total > MANY_RUNS) return false;
    const named = stems.filter((stem) => vocabulary.has(stem)).length;
    return text.length <= LONGEST && !text.includes("?") && named > 0 && named >= stems.length / 4;
  });
}
