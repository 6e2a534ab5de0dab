/**
 * Whether a sentence orders, asks or states, and whether it speaks of one thing or of every case.
 * It goes by closed classes of words, whatever the sentence is about.
 *
 * @module
 */

const FILLER =
  /^(?:\W{1,4}|(?:ok|okay|oh|ah+|u+h+|u+m+|hm+|well|so|and|also|but|then|now|just|please|pls|btw|fyi|yes|yeah|yep|right|alright|great|cool|sure|thanks|maybe|note|heads[- ]up|by the way|for the record|one (?:more )?thing)\b){1,12}/;
const AUXILIARY =
  "is|are|was|were|has|have|had|does|do|did|can|could|will|would|should|must|may|might";
const POINTER = "the|this|that|these|those|it|its|a|an|my|our|your|their|them|me|us|another|both";
const SUBJECT = "i|we|you|u|he|she|they|there|here|it|that|this";
const ASKING = "what|whats|why|how|where|when(?= (?:is|are|do|does|did|will))|which|who";
const CLOSED = new RegExp(
  `^(?:${POINTER}|${SUBJECT}|${ASKING}|${AUXILIARY}|all|any\\w{0,5}|each|every\\w{0,5}|no\\w{0,5}|` +
    "some\\w{0,5}|if|when|in|on|at|for|from|with|after|before|since|because|as|until|unless|only|" +
    "still|same|like|or|one|lets?|thats|youre|im|however|maybe|now)\\b",
);
const HAS_SUBJECT = new RegExp(
  `^(?:(?!(?:${POINTER}|${SUBJECT}|if|to|and)\\b)\\S{1,60} ){1,3}(?:${AUXILIARY})(?:n'?t)?\\b`,
);
const REQUEST =
  /^(?:(?:can|could|would|will) (?:you|u|we)|let'?s|i(?:'d| would) like (?:you )?to|i (?:want|need) (?:you|u) to) /;
const OPENS_QUESTION = new RegExp(
  `^(?:${ASKING}|is|are|was|were|does|did|(?:could|would|should)(?! (?:be|have|not)\\b)|` +
    `(?:${AUXILIARY})(?:n'?t)? (?:${SUBJECT}|the))\\b`,
);
/** People run a question on from a remark, and leave out its mark. */
const ASKS_WITHIN =
  /\b(?:(?:how|why) (?:do|does|is|are|did)|(?:should|do) (?:we|i)|is (?:there|this))\b/;
/** A question that expects its own answer is a way to object. */
const LEADS =
  /(?:^|[,;-] |\b(?:but|so|why) )(?:(?:is|are|was|does|do|did|ca|could|would|should|wo)n'?t (?:we|you|it|that|this|the|there)|(?:is|are|do|did|should|would) (?:we|you|it|that|this) not)\b|\b(?:do|does) \S{1,20} (?:really|even) need\b|\bare (?:you|we) sure\b|\bwhy (?:not|(?:\S{1,9} ){0,2}(?:did|do|are|would) (?:you|u))\b/;

const EVERY_CASE =
  /^(?:all|every\w{0,5}|each|any\w{0,5}|nothing) (?:\S{1,30} ){0,8}?(?:go|goes|needs?|has to|lives?|belongs?|should|may)\b/;
const PARTICULAR = new RegExp(`^(?:${POINTER}|they|there|you)\\b`);
/** The verbs of a single request: to look, to make or to hand on. */
const ONE_JOB =
  /^(?:look|check|review|see|explain|show|tell|summari[sz]e|find|investigate|read|list|describe|research|verify|confirm|give|help|compare|add|create|build|implement|fix|make|update|generate|refactor|rename|move|remove|delete|set|finish|bump|commit|push|merge|rebase|open|continue|proceed|go|carry|work|start|try|deploy|release|do|next|resolve|support|think)\b/;
const NAMES_ONE = new RegExp(
  `^\\S{1,30} (?:(?:up|out|at|into|on|for|all) )?(?:${POINTER}|\\S{1,30} \\d)\\b`,
);
/** It ties a sentence to one moment, or is a remark on how the work went. */
const OF_THE_MOMENT =
  /\b(?:was|were|did|had|been|(?:i|we|they) (?:just )?(?:\w{2,20}ed|ran|got|saw|made|went)|now|next|today|later|again|seems?|looks?|sounds?|thanks?|great|good|nice|fine|works|worked|done|green|ready|pass(?:es|ed)?|report|(?:is|are|'s|'re|'m) \w{2,20}ing|(?:has|have) (?:an?|\w{2,20}ed)|need an?|do it|worry|my|keep going|makes sense)\b|^(?:i|here|there(?:'s| is) an?|this is an?|no \w{1,20}\W)\b/;

export type Mood = "order" | "question" | "leading question" | "statement";

/** For a sentence's `bare` form. A polite request is an order. */
export function moodOf(bare: string): Mood {
  const opening = bare.replace(FILLER, "");
  if (LEADS.test(bare)) return "leading question";
  if (REQUEST.test(opening) || /(?:ください|下さい|해 ?줘|주세요)\W{0,3}$/.test(bare)) {
    return "order";
  }
  if (/(?:[?？]|[でま]すか|[吗嗎])[^\p{L}\d]{0,4}$/u.test(bare) || OPENS_QUESTION.test(opening)) {
    return "question";
  }
  if (ASKS_WITHIN.test(bare) && !/[.!]$/.test(bare)) return "question";
  const opensWithVerb = /^do(?:n'?t)? /.test(opening) ||
    (/^[a-z]{2,20}\b(?<![^s]s|ing|[^e]ed)/.test(opening) && !CLOSED.test(opening));
  return opensWithVerb && !HAS_SUBJECT.test(opening) ? "order" : "statement";
}

/** Whether it says in so many words that it is about every case. */
export function coversEveryCase(bare: string): boolean {
  return EVERY_CASE.test(bare.replace(FILLER, ""));
}

/** Whether a statement or an order is tied to no moment and asks for no single job. */
export function isTimeless(bare: string): boolean {
  const opening = bare.replace(FILLER, "");
  const asksForJob = moodOf(bare) === "order" &&
    (ONE_JOB.test(opening) || NAMES_ONE.test(opening) || REQUEST.test(opening));
  return !asksForJob && !OF_THE_MOMENT.test(opening);
}

/** Whether it opens with no particular thing: "Sort imports", "Prices are in cents", "We squash". */
export function isGeneral(bare: string): boolean {
  return !PARTICULAR.test(bare.replace(FILLER, ""));
}
