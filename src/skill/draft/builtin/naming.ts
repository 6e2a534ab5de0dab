/** What to call a procedure, and how it was asked for, from the titles of all its runs. @module */
import type { Template } from "../../../detect/generalise/template.ts";
import { withoutCommands } from "../../../detect/title/found.ts";
import { titleOf } from "../../../detect/title/title.ts";
import { stemsOf } from "../../../text/words.ts";
import { promptsOf, type Run } from "../../../session/run.ts";
import { setOf } from "../../../session/shell/words.ts";
import { oneLine } from "../../../text/shorten.ts";
import { withoutHome } from "./portable.ts";
import { requestStems } from "../../../session/request.ts";
import { groupBy } from "../../../text/collections.ts";

const MOST_WORDINGS = 3;
/** A word in fewer of the requests than this is one occasion's. */
const RARE = 0.2;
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

/** The values, in lower case, of each input that people named differently from run to run. */
export function namedValues(runs: readonly Run[], { parameters, bindings }: Template): string[] {
  const said = runs.map((run) =>
    new Set((promptsOf(run)[0] ?? "").toLowerCase().match(/[\p{L}\p{N}_-]+/gu))
  );
  return parameters.flatMap(({ name }) => {
    const values = bindings.map((binding) => binding.get(name)?.toLowerCase() ?? "");
    // A word that every request holds is part of the request, whichever run used it as a value.
    const named = values.filter((value, run) =>
      said[run].has(value) && !said.every((words) => words.has(value))
    );
    return new Set(named).size > 1 ? named : [];
  });
}

/** The title of one release, or of one customer, should not name the skill for all of them. */
function withoutOccasion(title: string, runs: readonly Run[], template: Template): string {
  const values = template.parameters.flatMap(({ values }) => values).filter((value) =>
    /[\d./_]/.test(value)
  );
  const named = namedValues(runs, template);
  const kept: string[] = [];
  for (const word of title.replace(/ from (?:it|them)\b/, "").split(" ")) {
    const bare = word.replace(/[,:;]$/, "");
    const varies = values.includes(bare) || named.includes(bare.toLowerCase());
    if (!varies && !OCCASION.test(bare)) kept.push(word);
    else if (kept.length > 1 && /^(?:to|for|as|of|from|in|into|on)$/i.test(kept.at(-1)!)) {
      kept.pop();
    }
  }
  return kept.join(" ");
}

function isOrder(title: string): boolean {
  const first = title.split(" ")[0].toLowerCase();
  return /^\p{L}/u.test(title) && !NO_ORDER.has(first) &&
    !NO_ORDER.has(first.replace(/['’]?s$/, "")) &&
    !/\bagain\b/i.test(title);
}

/** How many of the requests have each word. */
function wordCounts(requests: readonly string[][]): Map<string, number> {
  return new Map(
    [...groupBy(requests.flat(), (stem) => stem)].map(([stem, all]) => [stem, all.length]),
  );
}

/** The most typical first: a word that many requests have counts for a title, a rare one against. */
function typicalOf(titles: readonly string[], requests: readonly string[][]): string[] {
  const counts = wordCounts(requests);
  const worth = (stem: string): number =>
    Math.max(0, (counts.get(stem) ?? 0) - 1) / requests.length - RARE;
  const scored = titles.map((title) => (
    { title, score: stemsOf(title).reduce((sum, stem) => sum + worth(stem), 0) }
  )).reverse().sort((a, b) => b.score - a.score || a.title.length - b.title.length);
  const isCommon = (title: string): boolean =>
    stemsOf(title).filter((stem) => worth(stem) < 0).length * 3 <= stemsOf(title).length;
  const typical = scored.filter(({ title, score }, at) =>
    at === 0 || (score > 0 && isCommon(title))
  );
  const sameWords = groupBy(typical, ({ title }) => stemsOf(title).sort().join());
  return [...sameWords.values()].map(([{ title }]) => title);
}

/** Of a title that tells a story, a name takes only the words that other requests have too. */
function nameWordsOf(title: string, requests: readonly string[][]): string {
  const counts = wordCounts(requests);
  const fewest = Math.max(2, requests.length * RARE);
  const shared = title.split(" ").slice(1).filter((word) =>
    stemsOf(word).some((stem) => (counts.get(stem) ?? 0) >= fewest)
  );
  return !isOrder(title) && shared.length > 1 ? shared.join(" ") : title;
}

/** The candidate's own title stands, unless it is one run's words and another run's do better. */
export function wordingOf(
  given: string,
  runs: readonly Run[],
  template: Template,
): { title: string; nameWords: string; askedAs: string[] } {
  const [own, titles] = [whole(oneLine(withoutCommands(given), 80)), runs.map(titleOf).map(whole)];
  const requests = runs.map((run) => requestStems(promptsOf(run)[0] ?? ""));
  const typical = typicalOf(
    titles.map((title) => withoutOccasion(title, runs, template)),
    requests,
  );
  const title = titles.includes(own)
    ? typical.find(isOrder) ?? typical[0]
    : withoutOccasion(own, runs, template);
  return {
    title,
    nameWords: nameWordsOf(title ?? "", requests),
    askedAs: typical.slice(0, MOST_WORDINGS),
  };
}
