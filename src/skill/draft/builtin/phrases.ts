/** Picks the few of a person's phrases that together hold the words which their requests share. @module */
import { isVerb } from "../../../detect/request/synonyms.ts";
import { termsIn } from "../../../detect/request/terms.ts";
import { sharedWords } from "../../../text/likeness.ts";
import { requestSentences } from "../../../detect/title/title.ts";
import { withoutQuotedPassages } from "../../../memory/statement/quoted_passages.ts";
import { ownWords } from "../../../session/prompt.ts";
import type { Run } from "../../../session/run.ts";
import { groupBy, without } from "../../../text/collections.ts";
import { splitSentences } from "../../../text/sentences.ts";
import { oneLine } from "../../../text/shorten.ts";
import { stemsOf } from "../../../text/words.ts";
import { withoutHome } from "./portable.ts";

export interface Phrase {
  /** A sentence or a clause, word for word. */
  text: string;
  stems: string[];
  run: number;
  /** The place of its turn in the run. */
  turn: number;
  /** How many runs have these very words. */
  times: number;
}

export interface Phrases {
  all: Phrase[];
  runs: number;
  /** The share of the runs in which a word was said; 0 for one occasion's word. */
  shareOf(stem: string): number;
}

const MOST_SENTENCES = 12;
const LONGEST = 300;
const CLAUSE_END = /(?<=[,;:，；]) | [-–—] /;
/** A word is shared when two runs have it, and this share of them. */
const SHARE = 0.15;
const USUAL = 0.25;
const MOST_OPENINGS = 3;
/** Words that steer a conversation, or ask for what any change ends with. */
const CHATTER = new Set(stemsOf("commit push continue proceed work theres"));
/** A number, an address, or a mark of pasted output. */
const OF_ONE_DAY = /(?<![\p{L}\d])\d|:\/\/|[{}<>[\]|=…]|^"|"""|^\/\S+$/u;

export function phrasesIn(runs: readonly Run[]): Phrases {
  const all = runs.flatMap(({ turns }, run) =>
    turns.flatMap(({ prompt }, turn) =>
      splitSentences(withoutQuotedPassages(ownWords(prompt))).slice(0, MOST_SENTENCES)
        .map((sentence) => withoutHome(oneLine(sentence.replace(/^`([^`]+)`$/, "$1"), LONGEST)))
        .flatMap((sentence) => [...new Set([sentence, ...sentence.split(CLAUSE_END)])])
        .map((text) => ({ text: text.replace(/[,;:，；]$/, ""), stems: stemsOf(text), run, turn }))
    )
  );
  const runsOf = (some: readonly { run: number }[]): number =>
    new Set(some.map(({ run }) => run)).size;
  const sessionsOf = (some: readonly { run: number }[]): number =>
    new Set(some.map(({ run }) => runs[run].session ?? run)).size;
  const said = all.flatMap((phrase) => phrase.stems.map((stem) => ({ ...phrase, stem })));
  const counts = groupBy(said, ({ stem }) => stem);
  const needed = Math.min(runs.length, Math.max(2, runs.length * SHARE));
  const shares = new Map(
    [...counts].map((
      [stem, same],
    ) => [
      stem,
      runsOf(same) < needed || sessionsOf(same) < Math.min(2, sessionsOf(all))
        ? 0
        : runsOf(same) / runs.length,
    ]),
  );
  const alike = groupBy(all, ({ text }) => text);
  return {
    all: all.map((phrase) => ({ ...phrase, times: runsOf(alike.get(phrase.text)!) }))
      .filter(({ text, times }) => !OF_ONE_DAY.test(text) || times * 2 > runs.length || times >= 3),
    runs: runs.length,
    shareOf: (stem) => shares.get(stem) ?? 0,
  };
}

/** The share of a text's words that other runs have too. */
export function typicality(stems: readonly string[], { shareOf }: Phrases): number {
  return stems.filter((stem) => shareOf(stem) > 0).length / (stems.length || 1);
}

/** Each next phrase adds most to the words that are `known` so far; it stops when none adds `least`. */
function covering(
  some: readonly Phrase[],
  phrases: Phrases,
  known: readonly string[],
  { most, least }: { most: number; least: number },
): Phrase[] {
  const covered = new Set([...known, ...CHATTER]);
  const gainOf = ({ stems, times }: Phrase): number =>
    stems.reduce((sum, stem) => sum + (covered.has(stem) ? 0 : phrases.shareOf(stem)), 0) *
    typicality(stems, phrases) * Math.sqrt(times);
  const chosen: Phrase[] = [];
  while (chosen.length < most && some.length > 0) {
    const best = some.reduce((one, other) => gainOf(other) >= gainOf(one) ? other : one);
    if (gainOf(best) < least) break;
    chosen.push(best);
    best.stems.forEach((stem) => covered.add(stem));
  }
  return chosen;
}

/** An order that gives a criterion, and not this occasion's task. */
function isCriterion({ text, stems }: Phrase, title: readonly string[]): boolean {
  const [verb] = termsIn(requestSentences(text)[0]?.split(" ")[0] ?? "");
  return isVerb(verb) && sharedWords(stems, title).length < 2;
}

/** What the person keeps asking for beyond the title, in the order that it was said. */
export function criteriaIn(phrases: Phrases, title: string): Phrase[] {
  const known = stemsOf(title);
  /** A draft makes it a standing order, so one run's word for it is not enough. */
  const isEchoed = (phrase: Phrase): boolean => {
    const { stems, times } = phrase;
    const isOrder = isCriterion(phrase, known);
    if (!isOrder && typicality(stems, phrases) < 1) return false;
    if (times >= Math.min(2, phrases.runs)) return true;
    const own = without(stems, known);
    const echoes = new Set(
      phrases.all.filter((other) => sharedWords(own, other.stems).length >= own.length * 2 / 3)
        .map(({ run }) => run),
    ).size;
    const isOfTitle = stems.length - own.length > 1;
    const share = isOrder ? USUAL : isOfTitle || own.length < 2 ? 2 / 3 : 0.4;
    return echoes >= Math.max(2, phrases.runs * share);
  };
  const fit = phrases.all.filter((phrase) =>
    phrase.stems.length > 1 && typicality(phrase.stems, phrases) >= 2 / 3 && isEchoed(phrase)
  );
  return covering(fit, phrases, known, { most: 8, least: 0.3 })
    .sort((a, b) => a.turn - b.turn || phrases.all.indexOf(a) - phrases.all.indexOf(b));
}

/** The ways in which the job was asked for, the most typical first, without their lead-ins. */
export function openingsIn(phrases: Phrases, title: string): string[] {
  const core = stemsOf(title).filter((stem) => phrases.shareOf(stem) >= USUAL);
  const fit = phrases.all.filter(({ stems, text, times }) =>
    stems.length > 0 && text.length <= 100 &&
    typicality(stems, phrases) >= 2 / 3 &&
    (sharedWords(stems, core).length >= Math.min(2, core.length) ||
      (times >= 3 && sharedWords(stems, core).length > 0))
  );
  const weightOf = ({ stems }: Phrase): number =>
    stems.map(phrases.shareOf).reduce((sum, share) => sum + (share < USUAL ? -USUAL : share), 0);
  const isTypical = ({ stems }: Phrase): number =>
    Number(stems.length > 1 && typicality(stems, phrases) === 1);
  const best = fit.reverse().sort((a, b) =>
    isTypical(b) - isTypical(a) || weightOf(b) - weightOf(a)
  );
  return best.filter((one, at) =>
    (at === 0 || one.times >= 3 || one.stems.every((stem) => phrases.shareOf(stem) >= USUAL)) &&
    !best.slice(0, at).some(({ stems, run }) =>
      run === one.run || stems.toSorted().join() === one.stems.toSorted().join()
    )
  ).flatMap(({ text }) => requestSentences(text).slice(0, 1)).slice(0, MOST_OPENINGS);
}
