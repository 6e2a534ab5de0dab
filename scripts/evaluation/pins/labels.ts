/** Reads the labelled sessions that pinning is scored on. @module */
import { blocksOf, rowOf, stringOf, textOf } from "../../../src/agents/reading/json.ts";
import { type FullSession, sessionIn } from "../../../src/pin/full_session.ts";
import { wordsOf } from "../../../src/text/exact.ts";
import type { Category } from "../../../src/memory/types.ts";
import { makeScrub } from "../../../src/session/scrub/scrub.ts";

interface Row {
  file: string;
  /** Its strings and paths were judged too. */
  heldOut?: boolean;
  /** The line of the file, from 1, and the span of that row's text. */
  items: [kind: Category, line: number, start: number, end: number][];
  /** The pinned strings and paths judged to be needed, as `hashOf` their text. */
  needed?: string[];
}

export interface Labelled {
  session: FullSession;
  labels: { kind: Category; line: number; words: string }[];
  needed: string[];
  /** The line of each compaction. */
  compactedAt: number[];
}

function labelsFile(name: string): string {
  return Deno.readTextFileSync(new URL(`../../../fixtures/labels/${name}`, import.meta.url));
}

function textOfRow(line: string): string {
  return blocksOf(rowOf(JSON.parse(line).message).content)
    .map((block) => stringOf(block.text) || textOf(block.content)).filter(Boolean).join("\n");
}

export async function labelledSessions(corpus: string, heldOut: boolean): Promise<Labelled[]> {
  const scrub = makeScrub();
  const rows = labelsFile("pins.jsonl").trim().split("\n").map((line): Row => JSON.parse(line));
  const all: Labelled[] = [];
  for (const { file, items, needed = [] } of rows.filter((row) => !!row.heldOut === heldOut)) {
    const lines = Deno.readTextFileSync(`${corpus}/${file}`).split("\n");
    const session = await sessionIn(`${corpus}/${file}`, { scrub, warn: () => {} });
    const labels = items.map(([kind, line, start, end]) => (
      { kind, line, words: wordsOf(scrub(textOfRow(lines[line - 1]).slice(start, end))) }
    ));
    const compactedAt = session.compactions
      .map(({ id }) => lines.findIndex((line) => line.includes(`"uuid":"${id}"`)) + 1);
    all.push({ session, labels, needed, compactedAt });
  }
  return all;
}
