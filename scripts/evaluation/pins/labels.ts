/** Reads the labelled sessions and the made-up prompts that pinning is fitted and scored on. @module */
import { blocksOf, rowOf, stringOf, textOf } from "../../../src/agents/reading/json.ts";
import { type FullSession, sessionIn } from "../../../src/pin/full_session.ts";
import { type Kind, KINDS } from "../../../src/memory/statement/probabilities.ts";
import { wordsOf } from "../../../src/text/exact.ts";
import type { FullTurn } from "../../../src/memory/types.ts";
import { makeScrub } from "../../../src/session/scrub/scrub.ts";

interface Row {
  file: string;
  /** No weight is fitted to it. */
  heldOut?: boolean;
  /** The line of the file, from 1, and the span of that row's text. */
  items: [kind: Kind, line: number, start: number, end: number][];
  /** The pinned strings and paths judged to be needed, as `hashOf` their text. */
  needed?: string[];
}

export interface Labelled {
  session: FullSession;
  labels: { kind: Kind; line: number; words: string }[];
  needed: string[];
  /** The line of each compaction. */
  compactedAt: number[];
}

export interface Written {
  kind: Kind | null;
  text: string;
  reply: string;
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

export function writtenPrompts(source = labelsFile("pins_written.txt")): Written[] {
  return source.split(/^# /m).slice(1).flatMap((section) => {
    const [heading, ...lines] = section.trim().split("\n");
    const kind = KINDS.find((each) => each === heading) ?? null;
    return lines.map((line) => {
      const [text, reply = ""] = line.split(" => ");
      return { kind, text, reply };
    });
  });
}

/** Conversations that end in a made-up prompt: by itself, and beside a request. */
export function talksOf({ kind, text, reply }: Written): FullTurn[][] {
  const turn = (prompt: string, reply: string): FullTurn => (
    { prompt, origin: "typed", steps: [], reply }
  );
  const start = turn("Set up the shop.", "Done.");
  const [before, after] = [`${text} Then carry on.`, `Add a wish list. ${text}`];
  return [
    ...[text, before, after].map((prompt) => [start, turn(prompt, reply)]),
    ...kind === "corrections" ? [] : [[turn(after, reply)]],
  ];
}
