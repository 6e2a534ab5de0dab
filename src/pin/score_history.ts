/** Measures how much of a session each compaction summary kept, for `retention`. @module */
import type { ReadOptions } from "../agents/agent.ts";
import { agentOf } from "../agents/transcripts.ts";
import { blockOf } from "../memory/block.ts";
import { pinsOf } from "../memory/extract.ts";
import { type Retention, retentionOf, sumOf, wantedOf } from "../memory/retention.ts";
import type { FullTurn } from "../memory/types.ts";
import { cleanText } from "../text/shorten.ts";
import type { Scrub } from "../session/types.ts";
import { messageOf, UserError } from "../system/errors.ts";
import { bySession, findSources } from "../capture/import/sources.ts";
import { type FullSession, readFullSession } from "./full_session.ts";
import { readWritten } from "../system/text_file.ts";

/** What one text kept of a session, and its size. */
export interface TextScore {
  categories: Retention;
  bytes: number;
}

export interface Comparison {
  summary: TextScore;
  /** The summary with the pinned block after it. */
  pinned: TextScore;
}

export interface Scored extends Comparison {
  id: string;
  session: string;
  transcript: string;
}

export function compare(turns: readonly FullTurn[], summary: string): Comparison {
  const memory = pinsOf(turns);
  const wanted = wantedOf(memory, turns);
  const scoreOf = (text: string): TextScore => ({
    categories: retentionOf(wanted, text),
    bytes: new TextEncoder().encode(text).length,
  });
  return {
    summary: scoreOf(summary),
    pinned: scoreOf(`${summary}\n\n${blockOf(memory).markdown}`),
  };
}

/** Scores added up, with the mean size. */
export function totalOf(all: Comparison[]): Comparison {
  const sum = (scores: TextScore[]): TextScore => ({
    categories: sumOf(scores.map(({ categories }) => categories)),
    bytes: Math.round(scores.reduce((total, { bytes }) => total + bytes, 0) / (scores.length || 1)),
  });
  return {
    summary: sum(all.map(({ summary }) => summary)),
    pinned: sum(all.map(({ pinned }) => pinned)),
  };
}

/** Scrubbed as the transcript is, so that an item with a secret in it can still match. */
export function summaryIn(path: string, scrub: Scrub): string {
  let cause = "there is no such file";
  try {
    const text = readWritten(path, 16);
    if (text !== null) return scrub(cleanText(text));
  } catch (error) {
    cause = messageOf(error);
  }
  throw new UserError(`Cannot read ${path}: ${cause}; name a file that holds the summary.`);
}

/** The conversation as it stood at a compaction, which can fall in the middle of a turn. */
export function turnsBefore(session: FullSession, index: number): FullTurn[] {
  const { id, turns: begun } = session.compactions[index];
  const turns = session.turns.slice(0, begun);
  const last = turns.pop();
  if (!last) return [];
  const at = last.extraTexts?.findIndex((aside) => aside.compaction?.id === id) ?? -1;
  if (at < 0) return [...turns, last];
  const extraTexts = last.extraTexts!.slice(0, at);
  const { afterCall } = last.extraTexts![at].compaction!;
  const steps = last.steps.slice(0, last.steps.findIndex((step) => step.id === afterCall) + 1);
  return [...turns, { ...last, steps, extraTexts, reply: "" }];
}

/**
 * Each compaction once, however many files hold it. The copy with the most before it is scored,
 * since a fork holds its parent's summary without the turns that it replaced.
 */
export async function scanHistory(
  paths: string[],
  options: ReadOptions & { progress(text: string): void; wants(cwd: string): boolean },
): Promise<Scored[]> {
  const found = new Map<string, { turns: number; scored: Scored }>();
  const sources = await bySession(findSources(paths, options.warn));
  for (const [position, { path, named }] of sources.entries()) {
    options.progress(`Reading file ${position + 1} of ${sources.length}`);
    try {
      if (!named && !agentOf(path)) continue;
      const session = await readFullSession(
        path,
        options,
        ({ compactions, cwd }) =>
          options.wants(cwd) &&
          compactions.some(({ id, turns, summary }) =>
            summary.trim() !== "" && turns > (found.get(id)?.turns ?? -1)
          ),
      );
      session?.compactions.forEach(({ id, turns, summary }, index) => {
        if (summary.trim() === "" || turns <= (found.get(id)?.turns ?? -1)) return;
        const scores = compare(turnsBefore(session, index), summary);
        found.set(id, { turns, scored: { id, session: session.id, transcript: path, ...scores } });
      });
    } catch (error) {
      if (named) throw error;
      options.warn(`Skipped ${path}: ${messageOf(error)}`);
    }
  }
  return [...found.values()].map(({ scored }) => scored);
}
