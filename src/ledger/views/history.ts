/** The ledger's story, from its commits. @module */
import type { CommitObject } from "isomorphic-git";
import type { Candidate } from "../derive/state.ts";
import { idIn, kindOf } from "../format/paths.ts";
import { Damaged } from "../git/repo.ts";
import { readMessage } from "../identity.ts";
import type { Ledger } from "../ledger.ts";
import { changesOf } from "../recover/git_work.ts";

export interface Event {
  commit: string;
  at: string;
  who: string;
  /** `null` for a commit that someone made with git. */
  machine: string | null;
  subject: string;
  body: string;
  candidates: string[];
}

type OnDamage = (error: Damaged) => void;

/** Every commit, the newest first. One that is damaged hides those that only it leads to. */
export async function* commitsOf(
  ledger: Ledger,
  onDamage: OnDamage = () => {},
): AsyncGenerator<[string, CommitObject]> {
  const { repo, head } = ledger.store;
  const seen = new Set<string>();
  const queue: [string, CommitObject][] = [];
  const add = async (oid: string): Promise<void> => {
    const commit = !seen.has(oid) &&
      await repo.readCommit(oid).catch((error) => void onDamage(error));
    seen.add(oid);
    if (commit) queue.push([oid, commit]);
  };
  if (head) await add(head);
  while (queue.length > 0) {
    const next = queue.sort((a, b) => b[1].committer.timestamp - a[1].committer.timestamp).shift()!;
    yield next;
    for (const parent of next[1].parent) await add(parent);
  }
}

/** Trailers name at most some of a large commit's candidates, so then its files are looked at. */
async function concerns(
  ledger: Ledger,
  event: Event,
  { id }: Pick<Candidate, "id">,
): Promise<boolean> {
  const isIt = (other: string): boolean => ledger.state.groups.leader(other) === id;
  if (event.candidates.some(isIt)) return true;
  if (event.candidates.length === 1) return false;
  // The walk reports a damaged parent when it gets there.
  const changes = await changesOf(ledger, event.commit).catch((error) => {
    if (error instanceof Damaged) return [];
    throw error;
  });
  return changes.some(({ path }) =>
    kindOf(path) === "candidate" ? isIt(idIn(path)) : isIt(path.split("/")[1] ?? "")
  );
}

export async function historyOf(
  ledger: Ledger,
  most: number,
  about?: Pick<Candidate, "id">,
  onDamage?: OnDamage,
): Promise<Event[]> {
  const events: Event[] = [];
  for await (const [commit, { message, author }] of commitsOf(ledger, onDamage)) {
    if (events.length >= most) break;
    const { machine = null, ...text } = readMessage(message);
    const at = new Date(author.timestamp * 1000).toISOString();
    const event = { commit, at, who: author.name, machine, ...text };
    if (!about || await concerns(ledger, event, about)) events.push(event);
  }
  return events;
}
