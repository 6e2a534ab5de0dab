/** Names a group of like requests by the clause in them that best says the job. @module */
import { withoutQuotedPassages } from "../../memory/statement/quoted_passages.ts";
import { stemsOf } from "../../text/words.ts";
import { isVerb } from "../request/synonyms.ts";
import { termsIn } from "../request/terms.ts";
import { asTitle, LONGEST, requestSentences } from "./title.ts";

interface Worded {
  id: string;
  text: string;
}

/** The latest requests are weighed, which bounds the work. */
const MOST_REQUESTS = 30;
const CLAUSE_END = /[,;:，；：](?: |$|(?<=[^ -~]))| [-–—] |[()（）]|\.{2,} ?/;
/** A word is the group's own when this share of the other requests have it too. */
const SHARED = 1 / 3;
/** Marks of pasted markup, code and output, and of a clause that was cut in two. */
const NOT_WORDING = /[…(){}<>[\]%=|]|: | [-–—]$|^\S*[./"“]|^[^"]*"[^"]*$/;

/** A sentence, each of its clauses, and each of those without the words of its own occasion. */
function wordingsOf(sentence: string, isShared: (stem: string) => boolean): string[] {
  const clauses = [sentence, ...sentence.split(CLAUSE_END).flatMap(requestSentences)];
  return clauses.flatMap((clause) => {
    const words = clause.split(" ");
    // Only a word's first use counts, or a title would run on to where it is said again.
    const last = words.findLastIndex((word, at) =>
      stemsOf(word).some((stem) =>
        isShared(stem) && !stemsOf(words.slice(0, at).join(" ")).includes(stem)
      )
    );
    // Ending before a small word leaves a whole phrase: "plan the release | for Friday".
    const end = words.findIndex((word, at) =>
      at > last && /^\p{L}+$/u.test(word) && stemsOf(word).length === 0
    );
    return last > 0 && end > 1
      ? [...requestSentences(words.slice(0, end).join(" ")), clause]
      : [clause];
  }).filter((wording) => !NOT_WORDING.test(wording));
}

function isOrder(wording: string): boolean {
  return stemsOf(wording.split(" ")[0]).length > 0 && isVerb(termsIn(wording)[0]);
}

/** "ci failed" begins with "CI" when anyone wrote it so. */
function withUsualCase(title: string, requests: readonly Worded[]): string {
  const [first] = title.split(" ");
  const isAcronym = requests.some(({ text }) => text.split(" ").includes(first.toUpperCase()));
  return isAcronym && first.length <= 4 ? first.toUpperCase() + title.slice(first.length) : title;
}

/**
 * `markOf` scores each stem from 0 to 1, by how well it tells the group from other requests. Where
 * people only report a fact, as in "CI failed", the group's own `commands` say what is then done.
 */
export function procedureTitle(
  requests: readonly Worded[],
  markOf: (stem: string) => number = () => 0,
  commands: readonly string[] = [],
): { title: string; id: string } {
  const weighed = requests.slice(-MOST_REQUESTS);
  const uses = new Map<string, number>();
  for (const stem of weighed.flatMap(({ text }) => stemsOf(text))) {
    uses.set(stem, (uses.get(stem) ?? 0) + 1);
  }
  const shareOf = (stem: string): number => ((uses.get(stem) ?? 1) - 1) / (weighed.length - 1 || 1);
  const scoreOf = (wording: string): number => {
    const stems = stemsOf(wording);
    const said = stems.reduce((sum, stem) => sum + shareOf(stem) + (markOf(stem)) / 2, 0);
    return said / Math.sqrt(stems.length + 2) * (isOrder(wording) ? 1.4 : 1) *
      (stems.length < 2 ? 0.5 : 1) * (wording.length > LONGEST ? 0.7 : 1);
  };
  const [first] = weighed;
  let best = { title: requestSentences(first.text)[0] ?? first.text, id: first.id, score: -1 };
  for (const { id, text } of weighed) {
    const wordings = requestSentences(withoutQuotedPassages(text))
      .flatMap((sentence) => wordingsOf(sentence, (stem) => shareOf(stem) >= SHARED));
    for (const title of wordings) {
      const score = scoreOf(title);
      if (score > best.score) best = { title, id, score };
    }
  }
  const title = asTitle(withUsualCase(best.title, weighed));
  const explained = `${title} (${commands.slice(0, 2).join(", ")})`;
  const isExplained = commands.length > 0 && !isOrder(title) && explained.length <= LONGEST;
  return { title: isExplained ? explained : title, id: best.id };
}

/** A title without the commands that `procedureTitle` put after it. */
export function withoutCommands(title: string): string {
  return title.replace(/ \([^()]*\)$/, "");
}
