/** The terms under which the index files a run. A test checks that they agree with compare.ts. @module */
import { FEWEST_WORDS, LIKE_STEPS, PRODUCT_WORDS, RELATED_WORDS, SAME_WORDS } from "./limits.ts";
import { codes, commandsIn, onlyRoutine, outlineOf, stepsIn, wordsIn } from "./overlap.ts";
import { isFocused, type Profile, readingsOf } from "./profile.ts";
import type { TermList } from "./term_table.ts";

/**
 * The lists to index a run by, one or two for each rule. A run that matches it has a list of the
 * same scope that is as alike as that list demands.
 */
export function termsOf(run: Profile): TermList[] {
  return readingsOf(run).flatMap(listsOf);
}

function listsOf(run: Profile): TermList[] {
  const lists: TermList[] = [];
  const list = (scope: string, terms: string[], least: number, share = 0) => {
    if (terms.length >= least) lists.push({ scope: `${run.safety} ${scope}`, terms, least, share });
  };
  const words = wordsIn(run);
  const upkeep = onlyRoutine(run);
  const hasSteps = run.changes.length + run.queries.length > 0;
  if (upkeep) list("upkeep", [upkeep], 1);
  if (isFocused(run) && (run.files <= 1 || stepsIn(run).length > 1)) {
    list("commands", commandsIn(run), 1, LIKE_STEPS);
  }
  list("settings", run.settings, 1, SAME_WORDS);
  if (hasSteps && isFocused(run)) list("does and says", words, 1, RELATED_WORDS);
  if (hasSteps && isFocused(run)) list("does and asks", run.request, 1, RELATED_WORDS);
  if (hasSteps) list("begins", run.request, 1, SAME_WORDS);
  if (run.product) list(`makes ${run.product}`, words, FEWEST_WORDS, PRODUCT_WORDS);
  list(`says ${outlineOf(run)}`, words, FEWEST_WORDS, SAME_WORDS);
  list(`asks ${codes(run)}`, run.request, FEWEST_WORDS, SAME_WORDS);
  return lists;
}
