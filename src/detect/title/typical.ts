/** Picks the typical title of a group of runs, from the titles of its members. @module */
import { likeness } from "../../text/likeness.ts";
import { isVerb } from "../request/synonyms.ts";
import { termsIn } from "../request/terms.ts";

export interface RankedTitle {
  title: string;
  /** Its mean likeness to the other titles, from 0 to 1. */
  likeness: number;
}

/** `pickTitle` weighs only the oldest titles, so a candidate's title soon stops changing. */
const TITLES_WEIGHED = 9;
/** Lets the wording decide among titles that have nothing in common. */
const LEAST_SCORE = 0.01;
/** Such a title means little away from the occasion. */
const OF_ONE_OCCASION =
  /\b(?:again|another|you|also|too|more|it|that|those|them|together|i|my|me|we|our)\b|[/(…]/i;

/**
 * The titles that have most in common with the others come first, and the earlier among equals.
 * One that begins with a verb and stands alone is preferred. Slash commands count only where there
 * is nothing else.
 */
export function rankTitles(all: readonly string[]): RankedTitle[] {
  const spoken = all.filter((title) => title && !title.startsWith("/"));
  const titles = spoken.length > 0 ? spoken : all.filter(Boolean);
  const terms = titles.map(termsIn);
  return titles.map((title, at) => {
    const sum = terms.reduce(
      (sum, other, place) => sum + (place === at ? 0 : likeness(terms[at], other)),
      0,
    );
    const mean = sum && sum / (titles.length - 1);
    const wording = (OF_ONE_OCCASION.test(title) ? 0.5 : 1) * (isVerb(terms[at][0]) ? 1.5 : 1);
    return { title, likeness: mean, score: (mean + LEAST_SCORE) * wording };
  }).sort((a, b) => b.score - a.score);
}

/** The most typical of the titles, given oldest first; empty when there is none. */
export function pickTitle(titles: readonly string[]): string {
  return rankTitles(titles.filter(Boolean).slice(0, TITLES_WEIGHED))[0]?.title ?? "";
}
