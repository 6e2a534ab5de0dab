/**
 * What the shape of a sentence says, whatever it is about. It rests on closed classes of words,
 * which a new wording cannot step outside of as it can a list of phrases.
 *
 * @module
 */

const FILLER =
  /^(?:\W{1,4}|(?:ok|okay|oh|ah|uh|u+m+|e+m+|e+h+|hm+|well|so|and|also|but|then|now|just|please|pls|btw|fyi|yes|yeah|yep|right|alright|great|cool|sure|thanks|step \d{1,3}|again|maybe|q|question|note|heads[- ]up|by the way|for the record|for what it's worth|one (?:more )?thing|going forward)\b){1,12}/;
const AUXILIARY =
  "is|are|was|were|has|have|had|does|do|did|can|could|will|would|should|must|may|might";
const FINITE =
  `(?:${AUXILIARY})(?:n'?t)?|cannot|can't|won't|go|goes|gets?|needs?|lives?|belongs?|stays?|comes?|uses?|runs?|takes?|requires?`;
const POINTER = "the|this|that|these|those|it|its|a|an|my|our|your|their|them|me|us|another|both";
const SUBJECT = "i|we|you|he|she|they|there|here|it|that|this";
const ASKING = "what|why|how|where|when|which|who";
const CLOSED = new RegExp(
  `^(?:${POINTER}|${SUBJECT}|${ASKING}|${AUXILIARY}|all|any\\w{0,5}|each|every\\w{0,5}|no\\w{0,5}|some\\w{0,5}|` +
    "if|in|on|at|for|from|with|after|before|since|because|as|until|unless|only|still|same|like|or|one|let)\\b",
);
const HAS_SUBJECT = new RegExp(
  `^(?:(?!(?:${POINTER}|${SUBJECT}|if|to|and)\\b)\\S{1,60} ){1,3}(?:${FINITE})\\b`,
);
const ASKS_FOR =
  /^(?:(?:can|could|would|will) (?:you|we)|let'?s|i(?:'d| would) like (?:you )?to|i (?:want|need) (?:you )?to) (?:(?:please|also|just|now|maybe) ){0,2}/;
const NAMES_ONE = new RegExp(`^\\S{1,30} (?:(?:up|out|at|into|on|for) )?(?:${POINTER})\\b`);
/** These open no order, so they ask whatever follows, with a question mark or without. */
const ONLY_ASKS = "is|are|was|were|does|did|(?:could|would|should)(?! (?:be|have|not)\\b)";
const OPENS_QUESTION = new RegExp(
  `^(?:${ASKING}|(?:${ONLY_ASKS})(?= )|(?:${AUXILIARY})(?:n'?t)? (?:${SUBJECT}|the))\\b`,
);

const SHAPES = {
  // What is to be done.
  looks:
    /^(?:look|check|review|see|explain|show|tell|summari[sz]e|find|investigate|read|list|describe|research|take a look|have a look|figure|verify|confirm|give|help|compare)\b/,
  ships:
    /^(?:commit|push|merge|rebase|open|continue|proceed|go|do it|ship|run|retry|try again|start|resume|carry on|deploy)\b/,
  builds:
    /^(?:add|create|build|implement|fix|write|make|update|generate|refactor|rename|move|extract|set up|wire|finish|draft|bump|address)\b/,
  removes: /^(?:remove|delete|clean)\b/,
  gives_up: /^(?:drop|skip|get rid|forgo|defer|park|postpone|shelve|give up|hold off|stop|leave)\b/,
  // Who or what it is about.
  we: /^(?:we|our)\b/,
  i: /^i\b/,
  it: /^(?:it|that|this|those|these|they)\b/,
  the: /^(?:the|there)\b/,
  condition: /^(?:if|when|whenever|before|after|once|until|unless|while)\b/,
  narrates:
    /^(?:i(?:'ve| have| just| already)? (?:\w{2,20}ed|ran|got|went|made|did|put)\b(?<!asked|wanted|expected|tried)|i(?:'ll| will|'m| am) (?:be|back|off|going|.{1,40} (?:later|tomorrow)|\w{2,20}ing)\b|i (?:always|never) )/,
  sets_task:
    /^(?:(?:we|i) (?:need|want|have|got) (?:an?|to (?:add|build|create|fix|make|write))\b|(?:we're|we are) \w{2,20}ing an?\b|there(?:'s| is) an?\b|this is an?\b|here(?:'s| is| are)\b|(?:the |our )?next\b|(?:do )?(?:the )?same\b|on to\b|work on\b|today\b)/,
  why: /^(?:why|how come)\b/,
  what: /^(?:what|how|where|when|which|who)\b.{0,600}\?/,
};

const WORDS = {
  negation:
    /\b(?:not|no|never|none|nothing|nobody|neither|nor|cannot|without|dont|doesnt|isnt)\b|n't\b/,
  every:
    /\b(?:all|every\w{0,5}|each|any(?:thing|where|one)?|always|ever|whatever|whole|entire(?:ly)? (?:session|repo))\b/,
  only:
    /\b(?:only|solely|strictly|exactly|nothing (?:but|else)|at (?:most|least)|max(?:imum)?|(?:under|below|over|above|than) \d)/,
  duty:
    /\b(?:must(?! have been)|should(?! do it)|shall|ought|ha(?:s|ve) to|needs?|got to|requires?|required|expected|meant to|supposed to)/,
  inability: /\b(?:can'?t|cannot|couldn't|won't|wouldn't|impossible|no way)\b/,
  order_in_time:
    /\b(?:before|until|unless|after (?:each|every)|first(?=\W{0,2}$|,)|beforehand|without \w{2,20}ing)\b/,
  contrast: /\b(?:but|though|however|whereas|although|except)\b/,
  cause: /\b(?:because|since|otherwise|so that|or else)\b|, (?:so|it|they|we)\b/,
  still: /\b(?:still|already|anymore|any more|no longer|again)\b/,
  insists: /\b(?:really|actually|even|at all|simply|just|sure)\b/,
  passive:
    /\b(?:is|are|be|gets?) (?:\w{2,12}ly |not |never |always )?(?:\w{2,20}ed|written|kept|built|run|done|sent|made|set)\b/,
  past:
    /\b(?:was|were|did|had|been|(?:i|we|he|she|they) (?:just )?(?:\w{2,20}ed|ran|got|saw|made|went))\b/,
  wish: /\bi(?:'d| would| do| really)? (?:want|like|prefer|need|expect|rather|love|hate)\b/,
  opinion:
    /\bi(?:'m| am)? (?:\w{1,8} )?(?:think|feel|believe|guess|thought|sure|worried|afraid)\b|\b(?:seems?|feels?|sounds?)\b/,
  wonders:
    /\b(?:wonder\w{0,3}|curious|not sure|no idea|don't (?:know|understand)|what if|any ideas|let's say|might|must have been)\b/,
  fault:
    /\b(?:wrong|bad|worse|broken?|breaks|ugly|weird|strange|odd|risk\w?|slow|useless|pointless|redundant|duplicat\w{1,3}|unnecessary|missing|lost|mess\w?|problem|too \w{3,20})\b/,
  praise:
    /\b(?:thanks?|thank you|great|good|nice|perfect|awesome|cool|fine|works|worked|pass(?:es|ed|ing)?|lgtm|makes sense|agreed?)\b/,
  reports_state:
    /\b(?:is|are|was|were|looks?|sounds?|'s|'re|went) (?:\w{1,10} )?(?:green|done|merged|ready|through|fine|good|better|failing|passing|it)\b|\b(?:fixed it|do it|no (?:problem|worries|rush)|worry about it|on my \w{3,10})\b/,
  ownership:
    /\b(?:ours|yours|mine|owns?|owned|myself|by hand|my (?:call|job|approval|review|go-ahead|say)|(?:ask|tell|ping|warn|show) me|let me)\b/,
  this_place:
    /\b(?:here|(?:this|our|the) (?:repo|repository|project|codebase|team|company|shop|session))\b/,
  you: /\byour?\b/,
  now: /\b(?:now|next|then|today)\b/,
  also: /\b(?:also|too|as well|another)\W{0,3}(?:$|\w)/,
  manner: /\b(?:with|in|via|through|as|using|under|against)\b/,
  tag: /(?:,|\b) (?:right|or|no|yeah|hey|yes|isn't it|surely)\W{0,2}\?/,
  objects:
    /^\W{0,3}(?:(?:ok|okay|yeah|yes|well),? )?(?:but|no|nope|hm+|u+m+|e+m+|uh|ugh|huh|wait(?! (?:for|until|till)\b)|er+m?|a+r+g+h+)\b/,
  assents: /^(?:yes|yeah|yep|ok|okay|sure|alright|right)\b/,
  aside:
    /^(?:(?:oh|and|also),? ){0,2}(?:btw|fyi|note|heads[- ]up|by the way|for the record|just so|one (?:more )?thing|also|please note|remember|ps|p\.s)\b/,
  introduces: /:$/,
};

const QUALIFIERS = ["negation", "contrast", "duty", "fault", "order_in_time", "only"] as const;
/** A question that expects its own answer is a way to object. */
const DOUBTS =
  /^(?:\w{2,6}n'?t (?!\w{1,20}(?:$|[.,]))(?=.{0,300}\?)|are (?:you|we) sure|(?:do|does|is|are) \S{1,20} (?:really|even|not|need)\b|why (?:is|are|did|do|would|not) (?:you|we|there|this|that)\b|who (?:asked|said|told)|what happened to|where did .{1,40} go)/;

export type Shape =
  | keyof typeof SHAPES
  | keyof typeof WORDS
  | `${"order" | "request"}_${"for_one" | "in_general"}`
  | `${"question" | "statement"}${"" | "_negated"}`
  | "general_subject"
  | "only_praise"
  | "doubts";

function moodOf(bare: string, opening: string): Shape[] {
  const negated = WORDS.negation.test(bare);
  const request = ASKS_FOR.exec(opening)?.[0];
  // "Name branches after the ticket" is for every branch; "Name the branch" is for one.
  const scope = (order: string): "for_one" | "in_general" =>
    NAMES_ONE.test(order) || order.split(" ", 3).length < 3 ? "for_one" : "in_general";
  if (request) return [`request_${scope(opening.slice(request.length))}`];
  if (
    /[?？][^\p{L}\d]{0,4}$/u.test(bare) ||
    (OPENS_QUESTION.test(opening) && !/^when|\.$/.test(opening))
  ) {
    return negated ? ["question", "question_negated"] : ["question"];
  }
  const isOpen = !CLOSED.test(opening.replace(/^do(?= (?!not))/, "make")) &&
    !/^(?:looks|sounds|seems)\b/.test(opening);
  if (isOpen && /^[a-z]{2,20}(?<![^s]s|ing|[^e]ed)\b/.test(opening) && !HAS_SUBJECT.test(opening)) {
    return [`order_${scope(opening)}`];
  }
  const general = isOpen || /^(?:all|any|each|every|no(?:thing|body| one)|only)/.test(opening);
  return [
    "statement",
    ...negated ? ["statement_negated" as const] : [],
    ...general && bare.split(" ", 4).length > 3 ? ["general_subject" as const] : [],
  ];
}

export function matching<Name extends string>(table: Record<Name, RegExp>, text: string): Name[] {
  return (Object.keys(table) as Name[]).filter((name) => table[name].test(text));
}

/** The shapes of a sentence's `bare` form. */
export function shapesOf(bare: string): Shape[] {
  const opening = bare.replace(FILLER, "");
  const words = matching(WORDS, bare);
  const isQualified = QUALIFIERS.some((shape) => words.includes(shape));
  return [
    ...moodOf(bare, opening),
    ...words.includes("praise") && !isQualified ? ["only_praise" as const] : [],
    ...DOUBTS.test(opening) ? ["doubts" as const] : [],
    ...matching(SHAPES, opening.replace(ASKS_FOR, "")),
    ...words,
  ];
}
