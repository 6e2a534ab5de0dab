/** Finds the phrases in a prompt that bear on cutting, such as "now something else". @module */
import { ownWords } from "../../session/prompt.ts";
import type { Turn } from "../../session/types.ts";
import { subjectOf } from "../action/file_role.ts";
import { requestStems } from "../../session/request.ts";
import { isCorrection } from "../../memory/statement/correction.ts";

/** A change of subject is announced at once. Later, the same words describe something else. */
const OPENING = 80;
/** These cut by themselves, so each must stand as a clause: "call it something else" is none. */
const ANNOUNCES = anyOf(
  ...[
    /(?:^|[.,:;!] |\b(?:do|now|ok|okay|for|on|onto|(?:on|switch|turn) to) )something (?:\w+ly )?(?:else|different|unrelated|new)(?: entirely| now)?/,
    /(?:^|[.,:;!] |\b(?:now|ok|okay) )(?:an? |on to the )?(?:new|next|another|different|separate|unrelated) (?:task|topic|job|subject|change|feature|request)/,
    /(?:^|[.,:;!] )(?:unrelated|separately|moving on|next up|on (?:a different|another) note)/,
    /\b(?:switch|chang)(?:e|ing)? (?:of )?(?:gears|topics?|subject)/,
    /(?:^|\b(?:jetzt|nun) (?:zu |mal )?)(?:et)?was (?:ganz )?andere[sm]|^(?:neue|nächste|andere)s? (?:aufgabe|thema)/,
    /^(?:(?:maintenant|ahora),? )?(?:autre (?:chose|sujet) ?|otra (?:cosa|tarea)|otro tema)/,
  ].map(({ source }) => new RegExp(`(?:${source})(?:[.:,;!\\n]| [-–—]|$)`)),
  /^(?:別件|別の話|話は変わ)/,
);
const REPLIES =
  /^\W*(?:(?:ok|okay|good|great)\W+)?(?:y(?:es|eah|ep)|no|nope|nah|but|and|so|also|actually|wait|hm+|then|why|still|continue|go ahead|ja|nein|aber|oui|non)\b|^(?:はい|いいえ|でも)/i;
/** An order about how the work at hand is done, which opens no task. */
const DIRECTS =
  /^\W*(?:actually,? )?(?:you should\b|(?:please |we )?(?:always|never(?! ?mind)|do(?:n't| not)(?! (?:change|edit|worry)\b)) )/i;
const POINTS_BACK = anyOf(
  /^(?:\S+ ){0,4}(?:it|them|those|these)\b|^(?:\S+ ){0,2}that\b|\b(?:for|with|to|of) (?:it|that)\b/,
  /^(?:\S+ ){0,4}this\b(?! (?:branch|project|repo|pr|week|month)\b)|\b(?:same (?:\w+ )?(?:in|to)|carry on|remaining|the rest)\b/,
  /\b(?:still|again|as well|too(?! \w)|instead(?! of)|you (?:just|said|wrote))\b/,
  /\b(?:dazu|dafür|davon|nochmal)\b|^(?:それ|これ|その)/,
);
const CHECKS = anyOf(
  /^.{0,35}\b(?:tests?|specs?|lint\w*|verify|double.check|readme|document|the docs|commit)\b/,
  /^.{0,35}テスト|\b(?:check|compare)\b.*\b(?:against|with)\b/,
);
const LIKEWISE = /\bsame (?:(?:kind|sort) of )?(?:thing )?(?:again )?for\b|\bagain for\b/i;
const FAULT = /\b(?:fail\w*|errors?|broke\w*|wrong|red|crash\w*|fehler)\b|エラー/i;
const FILE = /(?<![\w./-])[\w./-]{0,200}\w\.[a-z]\w{0,4}\b(?![(.]\w)/gi;

export interface Wording {
  /** The person's own words, without what they pasted. */
  words: string;
  stems: string[];
  /** The subjects of the files that it names. */
  files: string[];
  /** The slash command that it gives, or mentions. */
  command: string;
  announces: boolean;
  /** It corrects the work before, or lays down a rule for it. */
  corrects: boolean;
  replies: boolean;
  pointsBack: boolean;
  /** It asks for the same as before, for something else. */
  likewise: boolean;
  checks: boolean;
  fault: boolean;
  asks: boolean;
}

export function wordingOf(turn: Turn): Wording {
  const { prompt } = turn;
  const words = ownWords(prompt);
  const opening = words.slice(0, OPENING);
  return {
    words,
    stems: requestStems(prompt),
    files: (words.match(FILE) ?? []).map(subjectOf).filter((name) => name.length > 1),
    command: /(?:^|\s)\/([a-z][\w:-]{2,100})(?=\s|$)/.exec(opening)?.[1] ?? "",
    announces: ANNOUNCES.test(opening),
    corrects: isCorrection(turn) || DIRECTS.test(opening),
    replies: REPLIES.test(opening),
    pointsBack: POINTS_BACK.test(opening),
    likewise: LIKEWISE.test(opening),
    checks: CHECKS.test(opening),
    fault: FAULT.test(prompt.slice(0, OPENING)),
    asks: /[?？]/.test(words),
  };
}

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map((pattern) => pattern.source).join("|"), "i");
}
