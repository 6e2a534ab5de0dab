/** Finds the titles, descriptions and notes that two people set without seeing each other's. @module */
import git from "isomorphic-git";
import type { State } from "../ledger/derive/state.ts";
import { decisionPath } from "../ledger/format/paths.ts";
import type { Repo } from "../ledger/git/repo.ts";
import { type Decision, type DecisionOf, ofKind } from "../ledger/records/decision.ts";
import { groupBy } from "../text/collections.ts";

type Wording = DecisionOf<"rename" | "annotate">;

interface Version {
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

/** `commits` are the ledger's own last one, and those that the sync brings. */
export async function overriddenBy(
  repo: Repo,
  commits: readonly string[],
  before: State,
  now: State,
): Promise<Overridden[]> {
  const wordings = ({ decisions }: State): Wording[] =>
    ofKind(decisions, "rename", "annotate").filter(({ by }) => by === "person");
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
      const versionOf = (each: Wording): Version => (
        { text: textOf(each)!, who: each.who, machine: each.machine }
      );
      found.push({ id, what, stands: versionOf(stands), lost: versionOf(lost) });
    }
  }
  return found;
}
