/** Finds candidates by words in their titles, notes, prompts and steps. @module */
import { promptsOf, stepsOf } from "../../session/run.ts";
import { oneLine } from "../../text/shorten.ts";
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

function excerpt(ledger: Ledger, candidate: Candidate, terms: string[]): string {
  for (const run of ledger.runsOf(candidate, 20).reverse()) {
    const texts = [...promptsOf(run), ...stepsOf(run).map((step) => step.text)];
    for (const line of texts.flatMap((text) => text.split("\n"))) {
      const at = terms.map((term) => folded(line).indexOf(term)).find((place) => place >= 0);
      if (at !== undefined) return oneLine(at > 40 ? `…${line.slice(at - 30)}` : line, 90);
    }
  }
  return "";
}

/** More of the words beats words in the title, which beats more runs. */
export function search(ledger: Ledger, query: string, most: number): Hit[] {
  const terms = [...new Set(folded(query).split(/\s+/).filter(Boolean))];
  return listed(ledger.state).map((candidate) => {
    const own = folded(`${candidate.title} ${candidate.description} ${candidate.note}`);
    const evidence = folded(textOf(ledger, candidate));
    const inTitle = terms.filter((term) => own.includes(term)).length;
    const found = terms.filter((term) => own.includes(term) || evidence.includes(term)).length;
    return { candidate, found, inTitle, runs: candidate.members.length };
  })
    .filter(({ found }) => found > 0)
    .sort((a, b) => b.found - a.found || b.inTitle - a.inTitle || b.runs - a.runs)
    .slice(0, most)
    .map(({ candidate }) => ({
      ...rowOf(candidate, ledger.settings.recurrence),
      match: excerpt(ledger, candidate, terms),
    }));
}
