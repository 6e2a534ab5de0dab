/** A rule as a finder reports it, before code has checked it against the records. @module */

export interface FoundQuote {
  /** The full id of the turn whose prompt holds the words. */
  turn: string;
  text: string;
}

export interface FoundRule {
  /** One imperative sentence. Repeating a known rule's wording adds the quotations to that rule. */
  wording: string;
  quotes: FoundQuote[];
}

/** A rule was stated in at least this many sessions. */
export const FEWEST_SESSIONS = 2;
export const LONGEST_WORDING = 300;
