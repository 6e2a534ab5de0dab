/** How alike two runs must be. The rules and the index both read these. @module */

/** The share of steps that is enough when the wording is related, and whatever the wording. */
export const LIKE_STEPS = 0.5;
export const SAME_STEPS = 2 / 3;
/** Likeness of wording: enough to back up other evidence, and enough alone. */
export const RELATED_WORDS = 0.25;
export const SAME_WORDS = 0.5;
/** Unlike jobs end in the same file or type of document, so that backs up only closer wording. */
export const PRODUCT_WORDS = 0.4;
/** Short requests are alike by chance, so they need this much. */
export const ALL_WORDS = 2 / 3;
/** Fewer shared words than this are chance. */
export const FEWEST_WORDS = 3;
/** How many everyday commands are a procedure, when they are all that two runs did. */
export const FEWEST_ROUTINE_STEPS = 3;
