/**
 * Names a group of like requests by the clause in them that best says the job. Where people only
 * report something or paste it, what the agent then did supplies the verb.
 *
 * @module
 */
import { splitWords, stem, stemsOf } from "../../text/words.ts";
import { isVerb } from "../request/synonyms.ts";
import { termsIn } from "../request/terms.ts";
import { asTitle, LONGEST, requestSentences } from "./title.ts";
import { coreOf, wordingsOf } from "./wordings.ts";

interface Worded {
  id: string;
  text: string;
  /** That of the whole prompt, of which `text` may be the start. */
  length?: number;
}

/** What the agent did about most of the requests. */
export interface Deeds {
  edited: "code" | "documents" | "nothing";
  /** The commands that mark the group out, best first. */
  commands: string[];
  /** A file that most of them changed. */
  file?: string;
}

/** The latest requests are weighed, which bounds the work. */
const MOST_REQUESTS = 30;
/** A word is the group's own when this share of the other requests have it too. */
const SHARED = 1 / 3;
/** What each word costs a title, so that one which few requests have counts against it. */
const WORD_COST = 0.2;
/** A longer prompt is mostly pasted, and what several of those share is the paste's boilerplate. */
const LONGEST_TYPED = 600;
const VERBS: Readonly<Record<Deeds["edited"], string>> = {
  code: "Address",
  documents: "Revise",
  nothing: "Check",
};
/** No order begins with one of these. */
const STATEMENT = /^(?:the|there|this|it|i|we|our|my|as|at|for)\b/i;
const QUESTION = /^(?:is|are|does|did)\b/i;
const KEYWORDS = 3;

function isOrder(wording: string): boolean {
  return stemsOf(wording.split(" ")[0]).length > 0 && isVerb(termsIn(wording)[0]);
}

/** "ci failed" begins with "CI" when anyone wrote it so. */
function withUsualCase(title: string, requests: readonly Worded[]): string {
  const [first] = title.split(" ");
  const isAcronym = requests.some(({ text }) => text.split(" ").includes(first.toUpperCase()));
  return isAcronym && first.length <= 4 ? first.toUpperCase() + title.slice(first.length) : title;
}

function isPasted({ length = 0 }: Worded): boolean {
  return length > LONGEST_TYPED;
}

/** `core` is the part of the wording that the requests share. */
function fromReport(wording: string, core: string, { edited }: Deeds): string {
  if (termsIn(wording).includes("error") && edited !== "documents") return `Fix "${core}"`;
  if (QUESTION.test(wording)) return `Check ${core}`;
  return STATEMENT.test(wording) ? `${VERBS[edited]} ${core}` : wording;
}

/** `keywords` are the group's own, best first. */
function fromPaste(keywords: readonly string[], { edited, file = "documents" }: Deeds): string {
  const deed = { code: "Fix code from", documents: `Revise ${file} from`, nothing: "Assess" };
  return `${deed[edited]} pasted text on ${keywords.slice(0, KEYWORDS).join(", ")}`;
}

/** `markOf` scores each stem from 0 to 1, by how well it tells the group from other requests. */
export function procedureTitle(
  requests: readonly Worded[],
  markOf: (stem: string) => number = () => 0,
  deeds?: Deeds,
): { title: string; id: string } {
  const weighed = requests.slice(-MOST_REQUESTS);
  const uses = new Map<string, number>();
  for (const stem of weighed.flatMap(({ text }) => stemsOf(text))) {
    uses.set(stem, (uses.get(stem) ?? 0) + 1);
  }
  const shareOf = (stem: string): number => ((uses.get(stem) ?? 1) - 1) / (weighed.length - 1 || 1);
  const isShared = (stem: string): boolean => shareOf(stem) >= SHARED;
  const scoreOf = (wording: string): number => {
    const stems = stemsOf(wording);
    const said = stems.reduce((sum, stem) => sum + shareOf(stem) + markOf(stem) / 2 - WORD_COST, 0);
    return Math.max(said, WORD_COST / 10) / Math.sqrt(stems.length + 2) *
      (isOrder(wording) ? 1.6 : 1) *
      (stems.length < 2 ? 0.5 : 1) * (wording.length > LONGEST ? 0.5 : 1);
  };
  const [first] = weighed;
  let best = { wording: requestSentences(first.text)[0] ?? first.text, from: first, score: -1 };
  for (const from of weighed) {
    for (const wording of wordingsOf(from.text, isShared)) {
      const score = scoreOf(wording);
      if (score > best.score) best = { wording, from, score };
    }
  }
  const { id } = best.from;
  const wording = withUsualCase(best.wording, weighed);
  if (!deeds || isOrder(wording)) return { title: asTitle(wording), id };
  const keywords = [...uses.keys()].filter(isShared).sort((a, b) => shareOf(b) - shareOf(a))
    .flatMap((own) => splitWords(best.from.text).find((word) => stem(word) === own) ?? []);
  const title = asTitle(
    keywords.length > 0 && isPasted(best.from) &&
      weighed.filter(isPasted).length * 2 >= weighed.length
      ? fromPaste(keywords, deeds)
      : fromReport(wording, withUsualCase(coreOf(wording, isShared), weighed), deeds),
  );
  const explained = `${title} (${deeds.commands.slice(0, 2).join(", ")})`;
  const isExplained = deeds.commands.length > 0 && explained.length <= LONGEST;
  return { title: isExplained ? explained : title, id };
}

/** A title without the commands that `procedureTitle` put after it. */
export function withoutCommands(title: string): string {
  return title.replace(/ \([^()]*\)$/, "");
}
