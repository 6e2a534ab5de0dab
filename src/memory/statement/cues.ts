/**
 * The wordings that mark a rule or a rejected approach. Each is tried on a sentence's `bare` form.
 *
 * @module
 */

export function anyOf(...patterns: (RegExp | string)[]): RegExp {
  const sources = patterns.map((each) => typeof each === "string" ? each : each.source);
  return new RegExp(sources.join("|"));
}

/** The start of a clause, where a bare verb is an order. */
const CLAUSE = String
  .raw`(?:^|[,;:(—–] ?| - |\b(?:and|but|so|also|please|pls|just|then|ok|okay|yeah|yes|btw) )`;

function order(verbs: RegExp): string {
  return `${CLAUSE}(?:${verbs.source})\\b`;
}

export const RULE = anyOf(
  order(
    /always(?!-)|never(?! ?mind)|do not|don'?t(?! (?:really |quite )?(?:know|think|see|understand|we|you|they|get it|worry(?: about (?:it|that))?\W{0,3}$))/,
  ),
  order(
    /avoid|refrain|only (?:ever|use|touch|edit|change|run|commit|push|add|write|deploy|modify)/,
  ),
  order(
    /make sure|ensure|be sure|be careful|take care|remember|stick (?:to|with)|stay|steer clear/,
  ),
  order(
    /keep(?! (?:going|working|on|at it|an eye))|prefer|preserve|retain|hold off|(?:ask|check with) me/,
  ),
  order(
    /stop \w{2,14}ing|leave .{1,80}(?:alone|as is|as it is|untouched)/,
  ),
  /\b(?:we|you|i|should|will|to|must|'d|'ll) (?:always|never)\b(?! (?:said|saw|got|thought|knew|heard|seen|had|did|was|\w{2,20}[^e]ed)\b)/,
  /\b(?:is|are|gets?) (?:always|never) (?:\w{2,20}(?:ed|en)|kept|built|run|sent|to|in)\b|\w{3}s (?:always|never) \w{1,12}[^\Wsd]\b/,
  /\b(?:you|we) (?:can'?t|cannot|can not) (?:really |ever )?(?:use|break|change|touch|add|depend|rely|afford|ship|upgrade|drop|edit|modify|call|fail|have)\b/,
  /\b(?:it(?:'s| is) (?:\w{1,10} )?(?:important|essential|critical|crucial|vital) (?:that|to|not)|appreciate it if|i need you to (?:always|never|keep|avoid))\b/,
  /\b(?:can|could|would) you (?:please )?(?:avoid|stop|not|always|never|stick|stay|refrain|only)\b/,
  /\btry (?:not to|to (?:avoid|keep))\b|^treat .{1,60} as\b|^(?:nobody|no one) \w{3,20}s\b|\b(?:is|are) read-only\b/,
  /\bwe (?:use|write|target|support|deploy)\b.{1,80}(?:, not|here\b)|\b(?:in|for) this (?:repo|repository|project|codebase),? (?:we|you|use|all|every)\b/,
  /\b(?:must(?! (?:have been|be (?:a|something|why)\b))|mustn't|shall(?! (?:we|i))|you may not|under no circumstances)\b/,
  /\b(?:from now on|from here on|going forward|moving forward|in (?:the )?future,|henceforth|next time)/,
  /\b(?:for the (?:rest|remainder) of|at all times|no matter what(?! \w)|whatever you do|no exceptions)\b/,
  /\b(?:off[- ]limits|hands off|out of bounds|forbidden|banned|prohibited|not allowed|not permitted)\b/,
  /\b(?:is|are) (?:mandatory|non-negotiable|frozen|a no-go|a must|not to be|to be (?:kept|left|written))\b/,
  /\b(?:(?:house|ground|hard|golden|standing|one|a|our|team|the) rule\b(?: is|:|,| here| for)|as a rule)/,
  /^\W{0,3}(?:rule|important|constraint|requirement|convention|policy|reminder)s? ?\d?: ./,
  /\bour (?:convention|policy|standard|style|practice)\b|\b(?:keep|bear|have) in mind\b/,
  /\b(?:rather you|prefer (?:it )?(?:if|that) you|prefer you|(?:don'?t|do not|never) want)\b/,
  /\b(?:without (?:asking|checking with|telling|my (?:ok|approval|permission|say)))\b/,
  /\b(?:needs?|want|have) to (?:make sure|ensure|be sure)\b|(?<!to )\bmake sure\b|\b(?:we|you)(?: are|'re) (?:always|never)\b/,
  /\b(?:you(?: are|'re) not to|there(?: is|'s) to be no|not (?:ours|yours) to|a no-no|(?:can't|cannot) (?:change|be (?:changed|touched|edited|removed)))\b/,
  /\b(?:(?:hard|firm|strict|one|only) (?:requirement|request|condition|constraint|ask)|it(?:'s| is) required|needs? my (?:ok|approval|sign-?off|review))\b/,
  /\b(?:great|good|nice|grateful) if you (?:could |would )?(?:not|didn't|avoid|leave|left|keep|kept|always|never|only|stick)/,
  /\b(?:until|unless) i (?:say|tell|ask|give|approve|confirm)/,
  /\b(?:has|have|needs?|got) to (?:stay|remain|keep|go through)\b|\bshould (?:stay|remain|only)\b/,
  /^(?:whenever|every time|each time|any ?time|when(?:ever)? you|before (?:you|each|every|any)|after (?:you|each|every|any))\b(?! (?:i|said|did|ran)\b)/,
  /\b(?:before|after|for|on|with) (?:each|every|any) (?:commit|push|change|edit|pr|merge|release|deploy)\b/,
  /\b(?:before|whenever) (?:you )?(?:commit|push|merg|deploy|releas)(?:e|t?ing)?\b/,
  /\bwe (?:only|don'?t|do not) (?:use|support|allow|do|commit|push|ship|deploy|write|merge)\b/,
  /\b(?:nobody|no one|nothing)(?: \w{1,12})? (?:may|should|touches|goes|is to)\b/,
  /^(?:please,? |and |also,? )?no (?!idea|problem|worries|need|wait|thanks|luck|i\b|it|that|this|the\b|we\b|you\b|let|just|not?\b|revert|remove|longer|such|change\b|errors?\b|matching|\w{1,20} (?:are|is|were|was|found)\b)(?:more |new )?[\w-]{1,30}(?:s\b|ing\b|.{0,60}(?:please|ever|anywhere|in (?:this|the|our)))/,
);

/** Introduces a list in which every item is a rule. */
export const RULE_LIST =
  /\b(?:rules?|constraints?|conventions?|requirements?|guidelines?|in mind|remember|always|never|don'?ts?|do not|must)\b[^.?]{0,60}:$|^#{1,4} .{0,30}\b(?:rules|constraints|conventions)\b/;

const FAILS =
  /(?:did|does|do|wo|would|ca|could)(?:n'?t| not|nnot) (?:\w{1,10} )?(?:work|help|scale|fly|pan out|cut it)\b/;

/** An approach failed or was decided against, whoever says so. */
export const RULED_OUT = anyOf(
  /\b(?:ruled? (?:\w{1,20} )?out|dead[- ]end|(?:decided|opted|chose) (?:against|not to)|gave up on|giving up on)\b/,
  /\b(?:non-?starter|not (?:an option|viable|feasible)|off the table)\b/,
  /\b(?:we|i)(?:'ve| have| had)?(?: already| first| also)? (?:(?:tried|attempted|considered|evaluated|looked (?:at|into))\b.{0,200}(?:\bbut\b|n't\b|\bfailed|\bbroke|\band it\b)|tried\b.{1,200}[;:—].)/,
  /\b(?:we|i)(?:'ve| have|'m| am|'re)? (?:rejected|abandon(?:ed|ing)|ditched|backed out)\b|\bmade no difference\b/,
);

export const REJECTION = anyOf(
  RULED_OUT,
  `${FAILS.source}.{0,120}(?:\\b(?:because|since|as|due to|here|for us|either)\\b|[:;—])`,
  order(/revert|undo|roll (?:\w{1,6} )?back|abandon|scrap|ditch|forget/),
  /\blet'?s (?:just )?(?:not|revert|undo|roll back|abandon|scrap|ditch|drop|skip|forget|put .{1,60} back)\b/,
  /\b(?:(?:don'?t|do not|won't) (?:really |think (?:we|you) )?need|no (?:longer )?need|not worth|not helping|not going (?:to use|with))\b/,
  /\b(?:getting rid of|give up on|(?:feels?|seems?) wrong|(?:too?) (?:much )?risk\w?)\b|(?:n't|\bnot)\b.{0,60}\ba good idea\b/,
  /\b(?:is|are) out[,.:;]|\bwas a (?:bust|mistake|failure)\b|\bdrop (?:the|that) .{0,40}\b(?:idea|approach|plan)\b|\bwe(?:'re| are) not (?:doing|using|going)\b/,
  /\b(?:won't|will not) (?:be )?(?:use|using|go(?:ing)? with)\b|\b(?:we|i)(?:'ve| have)? already tried\b/,
  /\b(?:is|was) (?:no good|a bad idea)\b/,
  /(?:\bnot|n't) (?:\w{1,10} )?useful\b|\bout of scope\b|\b(?:to|as|in) an? (?:\w{1,10} )?(?:follow[- ]up|separate (?:pr|task|issue))\b/,
);

/** The agent gives up an approach of its own. */
export const GIVES_UP = anyOf(
  RULED_OUT,
  `\\b(?:that|this|approach|fix|option|idea|attempt|workaround|change|\\w{2,20}ing(?: \\S{1,30}){0,5}) (?:\\w{1,14} )?${FAILS.source}`,
  `${FAILS.source}(?: \\w{1,8})?,? (?:because|since|either)\\b`,
  /, so i(?:'ve| have)? (?:switched|dropped|reverted|went back|stayed|rolled back|abandoned|fell back|gave up)\b/,
  /\b(?:i|we) (?:went with|chose|picked)\b.{1,80}\b(?:rather than|instead of|over)\b.{1,80}\b(?:because|since)\b/,
  /^\w{2,20}ing\b.{0,60}(?:\bfailed because|(?:did|does)(?:n't| not) (?:fix|solve))/,
  /\b(?:approach|attempt|workaround) (?:breaks|failed|fails|is wrong|was wrong|broke)\b/,
  /\b(?:creates|causes|introduces) an? (?:import )?(?:cycle|circular|deadlock|race)\b/,
  /\b(?:can't|cannot|couldn't) use\b.{1,100}\b(?:because|since)\b/,
  /\bi reverted\b/,
);

export const GIVES_REASON = /\b(?:because|since|due to|but|so|as it|too)\b|[:;—]| - /;
