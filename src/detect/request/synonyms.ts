/** Words that developers use for one thing, so that a request is known under other wording. @module */
import { stem } from "../../text/words.ts";

/** The first word of each line stands for the rest. */
const VERBS = `
  add added introduce
  fix repair resolve solve correct mend
  remove delete drop erase purge
  simplify refactor tidy restructure cleanup
  update upgrade bump refresh
  create generate produce prepare draft compose
  suggest propose recommend
  explain describe
  summarise summarize summary recap digest
  verify validate confirm check
  review reviewer critique audit proofread
  answer reply respond address
  investigate debug diagnose troubleshoot
  release publish ship
  deploy deployment rollout
  revert rollback undo
  translate translation localise localize`;
const NOUNS = `
  option flag argument parameter
  error failure fail
  issue ticket
  pr mr pulls
  slide deck presentation`;

const MEANING = new Map(
  (VERBS + NOUNS).trim().split("\n").flatMap((line) => {
    const stems = line.trim().split(" ").map(stem);
    return stems.map((word) => [word, stems[0]] as const);
  }),
);

const VERB_MEANINGS = meaningsIn(VERBS);

export function isVerb(term: string): boolean {
  return VERB_MEANINGS.has(term);
}

export function meaningOf(stemmed: string): string {
  return MEANING.get(stemmed) ?? stemmed;
}

export function meaningsIn(list: string): Set<string> {
  return new Set(list.trim().split(/\s+/).map((word) => meaningOf(stem(word))));
}
