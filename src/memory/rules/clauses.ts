/** Splits a person's own words into clauses, since a rule is often one clause of a request. @module */
import { folded } from "../../text/exact.ts";
import { moodOf } from "../statement/mood.ts";
import { ownSentences } from "../statement/own_sentences.ts";
import { WRITE_DOWN } from "./instruction.ts";
import { subjectOf } from "./subject.ts";

export interface Clause {
  /** As written. */
  text: string;
  /** In the person's own voice, which leaves out what it quotes. */
  own: string;
  /** The `bare` form of its sentence, and of the line that introduces its list. */
  sentence: string;
  under: string;
}

/** What a clause needs to stand alone. */
export const FEWEST_STEMS = 2;

const CLAUSE_END =
  /[,;:] (?!not |or )| [-–—]{1,2} | <- | \((?=[^)]{0,200},)|[，；：]|(?<= )(?=(?:and|but|then) (?:then |also |please )?(?:do not|don'?t|never|always|make sure|ensure|use|remember|keep|avoid)\b)| and (?:then |also )?(?!or )|\.{2,} /g;
/** What comes before such a clause is only its condition. */
const CONDITION = /^(?:(?:and|but|also|so) )?(?:if|when|whenever|before|after|once|for)\b/i;
const QUOTATION = /"{1,3}[^"]{18,}(?:"{1,3}|$)|“[^”]{16,}”/g;
const ELEMENT = /<([a-z][\w-]{1,40})[ >][^]{0,8000}<\/\1>/g;
/** Programs open a prompt with a tag, a heading or a role for the agent to play. */
const BY_PROGRAM = /^(?:<[a-z]|#{1,3} |You are (?:an?|the) )/;
const HEADING_OR_TAG = /^(?:#|\*\*|<)/;
/** A prompt of more sentences is a specification. Only those at each end are read. */
const LONG_PROMPT = 8;
const ENDS_READ = 3;
/** Fewer words after "and" are one more object of the same order. */
const SHORTEST_ORDER = 3;

function endsClause(before: string, mark: string, after: string): boolean {
  const isWhole = subjectOf(before).length >= FEWEST_STEMS || WRITE_DOWN.test(before);
  if (!isWhole || subjectOf(after).length === 0) return false;
  if (mark === ", ") return !CONDITION.test(before) || before.includes(",");
  if (!mark.startsWith(" and")) return true;
  return after.split(" ").length >= SHORTEST_ORDER &&
    [before, after].every((words) => moodOf(folded(words)) === "order");
}

function split(sentence: string): Pick<Clause, "text" | "own">[] {
  const masked = sentence.replace(QUOTATION, (found) => "_".repeat(found.length));
  const clauses: Pick<Clause, "text" | "own">[] = [];
  let from = 0;
  const close = (end: number): unknown =>
    clauses.push({ text: sentence.slice(from, end).trim(), own: masked.slice(from, end).trim() });
  for (const { index, 0: mark } of masked.matchAll(CLAUSE_END)) {
    if (!endsClause(masked.slice(from, index), mark, masked.slice(index! + mark.length))) continue;
    close(index!);
    from = index! + mark.length;
  }
  close(sentence.length);
  return clauses;
}

export function clausesIn(prompt: string): { clauses: Clause[]; isLong: boolean } {
  const all = BY_PROGRAM.test(prompt) ? [] : ownSentences(prompt.replace(ELEMENT, "\n"));
  const isLong = all.length > LONG_PROMPT;
  const read = isLong ? [...all.slice(0, ENDS_READ), ...all.slice(-ENDS_READ)] : all;
  const clauses = read.filter(({ text }) => !HEADING_OR_TAG.test(text))
    .flatMap(({ text, bare, under }) =>
      split(text).map((one) => ({ ...one, sentence: bare, under }))
    );
  return { clauses, isLong };
}
