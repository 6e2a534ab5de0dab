/** Picks real prompts to try a description on: some that asked for the procedure, and near misses. @module */
import { requestStems } from "../../session/request.ts";
import { promptsOf } from "../../session/run.ts";
import { likeness, likenessAcrossLengths } from "../../text/likeness.ts";
import { oneLine } from "../../text/shorten.ts";
import { stemsOf } from "../../text/words.ts";
import type { Skill } from "../document/read.ts";
import { isHeldOut } from "../draft/held_out.ts";
import type { Source } from "../draft/read_candidate.ts";

export interface TrialPrompt {
  prompt: string;
  /** It opened one of the candidate's occurrences. */
  wanted: boolean;
  /** The skill's writer had these very words, so a hit on them proves less. */
  seen: boolean;
}

const MOST_OF_A_KIND = 8;
/** With fewer that the writer never had, some that it had are added. */
const FEWEST_WANTED = 3;
const LONGEST = 400;
/** A prompt this like a wanted one is probably an occurrence that was not found. */
const SAME_REQUEST = 0.6;

const shown = (prompt: string): string => oneLine(prompt, LONGEST);
/** A slash command names its skill, and a description plays no part. */
const isRequest = (prompt: string): boolean => prompt !== "" && !prompt.startsWith("/");

function wantedPrompts({ runs, nextTurns = [] }: Source, { metadata }: Skill): TrialPrompt[] {
  const drafted = Number(metadata.runs) || runs.length;
  const byModel = metadata.writer === "agent";
  const isKept = (place: number): boolean =>
    place >= drafted || (byModel && isHeldOut(place, drafted));
  const had = new Set([
    ...runs.slice(0, drafted).flatMap((run, place) => promptsOf(run).slice(isKept(place) ? 1 : 0)),
    ...nextTurns.slice(0, drafted).map((turn) => turn?.prompt ?? ""),
  ].map(shown));
  const all = [...new Set(runs.map((run) => shown(promptsOf(run)[0] ?? "")))].filter(isRequest)
    .map((prompt) => ({ prompt, wanted: true, seen: had.has(prompt) }))
    .sort((a, b) => Number(a.seen) - Number(b.seen));
  const unseen = all.filter(({ seen }) => !seen).length;
  return all.slice(0, Math.min(MOST_OF_A_KIND, Math.max(FEWEST_WANTED, unseen)));
}

function nearMisses({ runs, projectRuns }: Source, { name, description }: Skill): TrialPrompt[] {
  const own = new Set(runs.flatMap(promptsOf).map(shown));
  const requests = runs.map((run) => requestStems(promptsOf(run)[0] ?? ""));
  const words = stemsOf(`${name} ${description}`);
  return [...new Set((projectRuns?.() ?? []).flatMap(promptsOf).map(shown))]
    .filter((prompt) => isRequest(prompt) && !own.has(prompt)).sort()
    .map((prompt) => ({ prompt, stems: requestStems(prompt) }))
    .filter(({ stems }) =>
      stems.length > 1 && requests.every((request) => likeness(request, stems) < SAME_REQUEST)
    )
    .map(({ prompt, stems }) => ({ prompt, nearness: likenessAcrossLengths(stems, words) }))
    .sort((a, b) => b.nearness - a.nearness).slice(0, MOST_OF_A_KIND)
    .map(({ prompt }) => ({ prompt, wanted: false, seen: false }));
}

export function trialPrompts(source: Source, skill: Skill): TrialPrompt[] {
  return [...wantedPrompts(source, skill), ...nearMisses(source, skill)];
}
