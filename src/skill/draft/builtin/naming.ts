/** What to call a procedure, and how it was asked for, from the titles of all its runs. @module */
import type { Template } from "../../../detect/generalise/template.ts";
import { withoutCommands } from "../../../detect/title/found.ts";
import { asTitle, requestSentences } from "../../../detect/title/title.ts";
import { stemsOf } from "../../../text/words.ts";
import { promptsOf, type Run } from "../../../session/run.ts";
import { setOf } from "../../../session/shell/words.ts";
import { groupBy } from "../../../text/collections.ts";
import { oneLine } from "../../../text/shorten.ts";
import { timesSaid } from "../../check/said.ts";
import { namedValues } from "./inputs.ts";
import { withoutHome } from "./portable.ts";
import { openingsIn, type Phrases, phrasesIn, typicality } from "./phrases.ts";

const BRIEF = 50;
/** Requests are alike when this share of them have each of two words. */
const USUAL = 0.4;
/** A title that opens with one of these tells a story, and gives no order. */
const NO_ORDER = setOf(
  "i i'm i've we we're we've it it's this that there the a an my our when why what how is are " +
    "do does did few more some another again one",
);
const OCCASION =
  /^(?:v?\d+(?:\.\d+)+(?:-[\w.]+)?|#?\d+|[A-Z]{2,10}-\d+|\d{4}-\d\d-\d\d|[a-z]+\/\d+|-)$/;

/** A title that was cut short ends at its last word that says something. */
function whole(title: string): string {
  return withoutHome(title)
    .replace(/(?: (?:the|a|an|in|of|to|for|and|is|what|that|with)){0,6}…$/i, "").replace(
      /[\\,]+$/,
      "",
    );
}

/** The title of one release, or of one customer, should not name the skill for all of them. */
function withoutOccasion(runs: readonly Run[], template: Template): (text: string) => string {
  const values = template.parameters.flatMap(({ values }) => values).filter((value) =>
    /\d/.test(value) || /[./_]/.test(value) &&
      runs.filter((run) => promptsOf(run)[0]?.includes(value)).length * 2 <= runs.length
  );
  const named = namedValues(runs, template);
  // A limit that most requests give, as in "at most 5 slides".
  const isFixed = (word: string): boolean =>
    /^\d+$/.test(word) && timesSaid(word, runs) >= Math.max(3, runs.length / 2);
  return (text) => {
    const kept: string[] = [];
    for (const word of text.replace(/ from (?:it|them)\b/, "").split(" ")) {
      const bare = word.replace(/[,:;.]$/, "");
      const varies = values.includes(bare) || named.includes(bare.toLowerCase());
      if (isFixed(bare) || (!varies && !OCCASION.test(bare))) kept.push(word);
      else if (kept.length > 1 && /^(?:to|for|as|of|from|in|into|on)$/i.test(kept.at(-1)!)) {
        kept.pop();
      }
      if (kept.at(-1) !== word && word.endsWith(".") && kept.length > 0) {
        kept.push(`${kept.pop()}.`);
      }
    }
    return kept.join(" ");
  };
}

function isOrder(title: string): boolean {
  const first = title.split(" ")[0].toLowerCase();
  return /^\p{L}/u.test(title) && !NO_ORDER.has(first) &&
    !NO_ORDER.has(first.replace(/['’]?s$/, "")) &&
    !/\bagain\b/i.test(title);
}

/** Of one request's words, a name takes the verb and those that other requests have too. */
function nameWordsOf(title: string, { shareOf }: Phrases): string {
  const shared = title.split(" ").filter((word, at) =>
    stemsOf(word).some((stem) => shareOf(stem) > 0 || (at === 0 && isOrder(title)))
  );
  return shared.length > 1 ? shared.join(" ") : title;
}

/** Where no request is typical, the latest short ones still show how people put it. */
function briefOpenings({ all, shareOf }: Phrases): string[] {
  const firsts = [...groupBy(all, ({ run }) => run).values()].map(([first]) => first)
    .filter(({ text, stems }) => text.length <= BRIEF && stems.length > 1 && stems.some(shareOf));
  return [...new Set(firsts.flatMap(({ text }) => requestSentences(text)))].slice(-2);
}

/** The candidate's own title stands, unless it is one run's words and the others share few of them. */
export function wordingOf(
  given: string,
  runs: readonly Run[],
  template: Template,
): { title: string; nameWords: string; askedAs: string[]; isAskedAlike: boolean } {
  const general = withoutOccasion(runs, template);
  const phrases = phrasesIn(runs.map((run) => {
    const opening = run.turns.filter(({ prompt }) => stemsOf(prompt).length > 0).slice(0, 1);
    return { ...run, turns: opening.map((turn) => ({ ...turn, prompt: general(turn.prompt) })) };
  }));
  const own = whole(oneLine(withoutCommands(given), 80));
  const isQuoted = timesSaid(own, runs) > 0;
  const isStory = isQuoted && typicality(stemsOf(general(own)), phrases) < 1 / 2;
  const [typical] = isStory ? openingsIn(phrases, "") : [];
  const title = general(typical ? asTitle(typical) : own);
  const askedAs = openingsIn(phrases, title);
  const isUsual = (text: string): boolean => {
    const shares = stemsOf(text).map(phrases.shareOf);
    return shares.filter((share) => share >= USUAL).length >= Math.min(2, shares.length || 1);
  };
  return {
    isAskedAlike: [title, ...askedAs.slice(0, 1)].some(isUsual),
    title,
    nameWords: isQuoted || typicality(stemsOf(title), phrases) >= 1 / 2
      ? nameWordsOf(title, phrases)
      : title,
    askedAs: askedAs.length > 0 ? askedAs : briefOpenings(phrases),
  };
}
