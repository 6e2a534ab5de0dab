/**
 * Finds the approaches that the agent itself tried and gave up. A dead end has three parts: an
 * attempt, an obstacle and a turn to something else. An obstacle alone is most often the bug that
 * is being fixed, so it needs one of the others beside it.
 *
 * @module
 */
import { ownWords } from "../session/prompt.ts";
import { anyOf, GIVES_REASON, GIVES_UP } from "./statement/cues.ts";
import { type Sentence, sentencesOf } from "../text/sentences.ts";
import { agentsWords, type FullTurn, type Item } from "./types.ts";

/** A longer sentence weighs a design, and only mentions what would not work. */
const LONGEST_TELLING = 160;
/** How many sentences after an obstacle the turn away from it may come. */
const REACH = 2;

const ATTEMPT = anyOf(
  /\b(?:i|we)(?:'ve| have| had)?(?: \w{1,10})? (?:tried|attempted|experimented|considered|tested|prototyped|started with|thought about)\b|^tried\b/,
  /\b(?:my|our|this|that|the) (?:\S{1,30} ){0,3}(?:approach|attempt|idea|workaround|route|experiment|trick|theory|hypothesis)\b/,
);
/** An action as the subject, with what came of it: "Raising the limit only hid it". */
const ACTION =
  /^(?:(?:so|but|and|even|just|simply|unfortunately),? )?(?!\w{0,8}thing|during|looking|checking|running|existing|missing|interesting|warning|remaining|string|pending|trailing|testing|reading|according)[a-z]{2,20}ing (?!(?:is|for|fails)\b)/;
/** An action that is weighed in the present tense was never tried. */
const CAME_OF_IT =
  /\b(?:(?<!\b(?:be|is|are|now) )\w{2,20}ed|did(?:n't)?|was(?:n't)?|had|made|gave|broke|hid|hung|lost|is too|is not)\b/;
/** It cannot be done, or it was done and did no good. */
const FUTILE = anyOf(
  /(?:n't|\bnot|\bcannot) (?:\w{1,12} )?(?:(?:going to )?work|help|fix|solve|scale|survive|viable|possible|feasible|an option|suitable|enough|usable|be used)\b/,
  /\b(?:no (?:effect|difference|luck|good|use|improvement|gain|better)|(?:changed|did|gained|fixed) nothing|(?:\w{1,10} ){1,2}worse|(?:the )?same (?:error|failure|result)|backfired|went nowhere|unusable|unworkable|incompatible)\b/,
);
const OBSTACLE = anyOf(
  FUTILE,
  /\b(?:(?:can't|cannot|couldn't|won't)(?! (?:break|lose|fail|affect|hurt))|(?:is|are|gets?) blocked|promising,? but|(?:does|did|do|is|are)(?:n't| not) (?:\w{1,10} )?(?:support|allow|provide|respect|handle|accept|expose|available))/,
  /\b(?<!nothing |n't |not |never |longer )(?:fail(?:s|ed)|br(?:oke|eaks)|crashe[sd]|deadlock(?:s|ed)|hung|hangs|time[sd] out|leak(?:s|ed)|corrupt(?:s|ed)|rejects|refuse[sd]|loses|lost|ran out|slower|too (?!many|much)\w{3,20}|only (?:hid|mask|mov|delay)\w{0,3})\b/,
);
const TURNS_AWAY = anyOf(
  /\b(?:different|another|alternative|new) (?:approach|way|route|strategy|tack)\b|\binstead\b(?! of)/,
  /(?:^|\b(?:i|i'll|i've|i'm|me|we|we'll|let's|so|and) )(?:switch|revert|fall|fell|go|went|roll|back|mov)\w{0,4} (?:\w{1,6} )?(?:to|back|with|out|it|that)\b(?<!\b(?:mov|go)\w{0,4} (?:on )?(?:to|it|that))/,
  /\b(?:i|i'll|i've|i'm|me|so|and) (?:(?:dropp?|abandon|scrapp?|discard|remov)(?:ed|ing)? (?:it|that|this)|undid|sticking with|stayed)\b/,
);
/** Complete in themselves. */
const DEAD_END = anyOf(
  GIVES_UP,
  /(?<!that )\b(?:won't|can't|cannot|will not|wouldn't|(?:isn't|not) going to) (?:work|help)\b|^no luck\b|\bcan(?:'t|not) import\b|\b(?:approach|idea|theory) (?:feels|is|was) (?:wrong|flawed)/,
  /\b(?:let me|i'll|i've|i have) revert(?:ed)?\b.{0,80}\b(?:since|because)\b/,
  /\bturn(?:s|ed) out (?:not to|to be (?:too|a dead|the wrong|un))|\b(?:was|is)(?:n't| not) the (?:cause|culprit|bottleneck)\b/,
);
/** It has not happened yet, or may not. */
const SUPPOSES = /\b(?:if|whether|why|might|may|in case|when|unless|to rule out)\b|^#|^\|/;
/** A finding under a bold label is about the work, where a dead end is told in passing. */
const IN_A_REPORT = /\*\*/;
const NEXT_STEP = /^(?:let me|let's|now|i'll|want me|would you|should i)\b/;

function states(bare: string, pattern: RegExp): boolean {
  const found = pattern.exec(bare);
  return !!found && !bare.endsWith("?") &&
    !SUPPOSES.test(bare.slice(0, found.index + found[0].length));
}

function endsAt(sentences: Sentence[], at: number): boolean {
  const { bare } = sentences[at];
  if (bare.endsWith(":")) return false;
  if (states(bare, DEAD_END)) return true;
  if (!states(bare, OBSTACLE)) return false;
  if (ATTEMPT.test(bare) || TURNS_AWAY.test(bare)) return true;
  if (ACTION.test(bare) && CAME_OF_IT.test(bare)) return true;
  // A test that fails and is then written another way is ordinary work.
  return !/\b(?:tests?|lint\w{0,3})\b/.test(bare) &&
    sentences.slice(at + 1, at + 1 + REACH).some((later) => states(later.bare, TURNS_AWAY));
}

export function givenUpIn(turn: FullTurn, index: number): Item[] {
  return agentsWords(turn).flatMap((said) => {
    const sentences = sentencesOf(ownWords(said));
    const found: Item[] = [];
    for (let at = 0; at < sentences.length; at++) {
      const { text, bare, line } = sentences[at];
      const next = sentences[at + 1]?.line === line ? sentences[at + 1] : undefined;
      // "I tried a lock. It hung." names the attempt first and the obstacle after it.
      const isToldNext = next && states(bare, ATTEMPT) && /\btried|attempt/.test(bare) &&
        states(next.bare, OBSTACLE);
      if (text.length > LONGEST_TELLING || IN_A_REPORT.test(text)) continue;
      if (!isToldNext && !endsAt(sentences, at)) continue;
      const explains = isToldNext ||
        (next && !GIVES_REASON.test(bare) && !NEXT_STEP.test(next.bare));
      found.push({ text, turn: index, ...explains && { reason: next!.text } });
      if (explains) at++;
    }
    return found;
  });
}
