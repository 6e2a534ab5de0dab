/** Finds the titles, descriptions and notes that two people set without seeing each other's. @module */
import git from "isomorphic-git";
import type { State } from "../derive/state.ts";
import { decisionPath } from "../format/paths.ts";
import type { Repo } from "../git/repo.ts";
import { type Decision, type DecisionOf, ofKind } from "../records/decision.ts";
import { groupBy } from "../../text/collections.ts";

type Wording = DecisionOf<"rename" | "annotate">;

interface Version {
  /** The id of the decision that set it. */
  decision: string;
  text: string;
  who: string;
  machine: string;
}

export interface Overridden {
  id: string;
  what: keyof typeof TEXTS;
  stands: Version;
  lost: Version;
}

/** What a decision sets each to. Of these, the last one alone counts. */
const TEXTS = {
  title: (each: Wording) => "title" in each ? each.title : undefined,
  description: (each: Wording) => "description" in each ? each.description : undefined,
  note: (each: Wording) =>
    "fields" in each
      ? [each.note, ...Object.entries(each.fields).map((field) => JSON.stringify(field))].join(" ")
        .trim()
      : undefined,
};

function wordings({ decisions }: State): Wording[] {
  return ofKind(decisions, "rename", "annotate").filter(({ by }) => by === "person");
}

function overriding(
  id: string,
  what: Overridden["what"],
  stands: Wording,
  lost: Wording,
): Overridden {
  const versionOf = (each: Wording): Version => (
    { decision: each.id, text: TEXTS[what](each)!, who: each.who, machine: each.machine }
  );
  return { id, what, stands: versionOf(stands), lost: versionOf(lost) };
}

/** What stands over a decision that lost earlier: nothing, if it is gone or its text is back. */
export function overriddenNow(state: State, decision: string, field?: string): Overridden[] {
  const what = (Object.keys(TEXTS) as Overridden["what"][]).find((each) => each === field);
  const set = what ? wordings(state).filter((each) => TEXTS[what](each) !== undefined) : [];
  const lost = set.find(({ id }) => id === decision);
  if (!what || !lost) return [];
  const id = state.groups.leader(lost.candidate);
  const stands = set.findLast(({ candidate }) => state.groups.leader(candidate) === id)!;
  return TEXTS[what](stands) === TEXTS[what](lost) ? [] : [overriding(id, what, stands, lost)];
}

/** A commit that has the one decision and lacks the other shows that it was made unawares. */
async function wasUnaware(
  repo: Repo,
  commits: readonly string[],
  one: Decision,
  other: Decision,
): Promise<boolean> {
  const has = (oid: string, { id }: Decision): Promise<boolean> =>
    git.readBlob({ ...repo.git, oid, filepath: decisionPath(id) }).then(() => true, () => false);
  for (const oid of commits) if (await has(oid, one) && !await has(oid, other)) return true;
  return false;
}

/** `commits` are the ledger's own last one, and those that the merge brings. */
export async function overriddenBy(
  repo: Repo,
  commits: readonly string[],
  before: State,
  now: State,
): Promise<Overridden[]> {
  const known = new Set(wordings(before).map(({ id }) => id));
  const found: Overridden[] = [];
  for (const [id, own] of groupBy(wordings(now), ({ candidate }) => now.groups.leader(candidate))) {
    for (const what of Object.keys(TEXTS) as Overridden["what"][]) {
      const textOf = TEXTS[what];
      const set = own.filter((each) => textOf(each) !== undefined);
      const stands = set.at(-1)!;
      const lost = set.findLast((each) => known.has(each.id) !== known.has(stands.id));
      if (!lost || textOf(lost) === textOf(stands)) continue;
      if (!await wasUnaware(repo, commits, stands, lost)) continue;
      found.push(overriding(id, what, stands, lost));
    }
  }
  return found;
}
