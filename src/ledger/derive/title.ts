/**
 * Chooses a candidate's title. The result is written to derived files, so this rule is part of the
 * ledger's format, and uses no word list or library that a later release could change.
 *
 * @module
 */
import { type Decision, ofKind } from "../records/decision.ts";
import type { Member } from "./member.ts";

/** Only the oldest runs are weighed, so a title soon stops changing. */
const RUNS_WEIGHED = 9;

function triplesOf(title: string): Set<string> {
  const text = title.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  return new Set(Array.from({ length: text.length - 2 }, (_, at) => text.slice(at, at + 3)));
}

/** The title that shares most with the others, and the oldest among equals. */
function ofRuns(members: readonly Member[]): string {
  const oldest = members.slice(0, RUNS_WEIGHED).map(({ run }) => run.title);
  const spoken = oldest.filter((title) => title !== "" && !title.startsWith("/"));
  const titles = spoken.length > 0 ? spoken : oldest;
  const triples = titles.map(triplesOf);
  const scores = triples.map((own) =>
    triples.reduce((sum, other) => {
      const shared = [...own].filter((triple) => other.has(triple)).length;
      return sum + (shared && Math.round(1000 * shared / (own.size + other.size)));
    }, 0)
  );
  return titles[scores.indexOf(Math.max(...scores))];
}

/** A person's title, else a model's or the engine's, else the latest that finding gave. */
export function titleDecision(
  decisions: readonly Decision[],
): Decision & { title?: string } | undefined {
  const titled = ofKind(decisions, "rename", "procedure", "occurrences")
    .filter(({ title }) => title);
  return titled.findLast(({ by, kind }) => by === "person" && kind === "rename") ??
    titled.findLast((each) =>
      each.kind === "rename" || (each.kind === "occurrences" && each.finder !== "builtin")
    ) ?? titled.findLast(({ kind }) => kind === "occurrences") ?? titled.at(-1);
}

export function candidateTitle(members: readonly Member[], decisions: readonly Decision[]): string {
  return titleDecision(decisions)?.title ?? ofRuns(members);
}
