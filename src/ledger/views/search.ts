/** Finds candidates by words in their titles, notes, prompts and steps. @module */
import { promptsOf, type Run, stepsOf } from "../../session/run.ts";
import { oneLine } from "../../text/shorten.ts";
import { isWhole } from "../derive/member.ts";
import type { Candidate } from "../derive/state.ts";
import type { Ledger } from "../ledger.ts";
import { listed, type Row, rowOf } from "./rows.ts";
import { decodeText } from "../../system/text_file.ts";

export interface Hit extends Row {
  /** A piece of a prompt or a step that holds one of the words. */
  match: string;
}

function folded(text: string): string {
  return text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
}

/** Parsing every run is slow, so the text below each file's front matter is searched as it is. */
function textOf(ledger: Ledger, { members }: Candidate): string {
  return members.map(({ run }) => {
    const text = decodeText(ledger.store.peek(run.blob, run.path)!);
    return text.slice(text.indexOf("\n---\n")).replace(/^##.*/gm, "");
  }).join("\n");
}

function wordsIn(run: Run): string[] {
  return [...promptsOf(run), ...stepsOf(run).map((step) => step.text)];
}

function excerpt(ledger: Ledger, candidate: Candidate, terms: string[]): string {
  for (const run of ledger.runsOf(candidate, 20).reverse()) {
    for (const line of wordsIn(run).flatMap((text) => text.split("\n"))) {
      const at = terms.map((term) => folded(line).indexOf(term)).find((place) => place >= 0);
      if (at !== undefined) return oneLine(at > 40 ? `…${line.slice(at - 30)}` : line, 90);
    }
  }
  return "";
}

function holdsAll(ledger: Ledger, candidate: Candidate, terms: string[]): boolean {
  const areIn = (text: string): boolean => terms.every((term) => text.includes(term));
  if (terms.length === 0) return true;
  if (!areIn(folded(textOf(ledger, candidate)))) return false;
  // The files also hold the rest of each run that the candidate only points into.
  return candidate.members.every(isWhole) ||
    areIn(folded(ledger.runsOf(candidate).flatMap(wordsIn).join("\n")));
}

/** Only what has every word. Words in the title beat more runs. */
export function search(ledger: Ledger, query: string, most: number): Hit[] {
  const terms = [...new Set(folded(query).split(/\s+/).filter(Boolean))];
  const ranked = listed(ledger.state).map((candidate) => {
    const own = folded(`${candidate.title} ${candidate.description} ${candidate.note}`);
    const rest = terms.filter((term) => !own.includes(term));
    return { candidate, rest, runs: candidate.members.length };
  }).sort((a, b) => a.rest.length - b.rest.length || b.runs - a.runs);
  const hits: Hit[] = [];
  for (const { candidate, rest } of terms.length > 0 ? ranked : []) {
    if (hits.length >= most) break;
    if (!holdsAll(ledger, candidate, rest)) continue;
    const match = excerpt(ledger, candidate, terms);
    hits.push({ ...rowOf(candidate, ledger.settings.recurrence), match });
  }
  return hits;
}
