/** The part of a sync that holds the ledger's lock: merge what was fetched, and check what goes out. @module */
import { BUILTIN } from "../detect/builtin.ts";
import type { Engine, RunToMatch } from "../detect/engine.ts";
import { ofKind } from "../ledger/records/decision.ts";
import type { State } from "../ledger/derive/state.ts";
import { idIn, kindOf } from "../ledger/format/paths.ts";
import { compareHistories } from "../ledger/git/ancestry.ts";
import { purgeWarnings } from "../ledger/git/prune.ts";
import type { Repo } from "../ledger/git/repo.ts";
import type { FileChange } from "../ledger/git/trees.ts";
import type { Ledger, Plan } from "../ledger/ledger.ts";
import { joinLosses } from "../ledger/merge/losses.ts";
import { overriddenBy } from "../ledger/merge/overridden.ts";
import { tellLosses } from "../ledger/merge/tell_losses.ts";
import { clearUnmatched, unmatchedRuns } from "../ledger/recover/unmatched_runs.ts";
import { withLedger } from "../ledger/open.ts";
import {
  canFastForward,
  commitIncoming,
  type Incoming,
  readIncoming,
  stillToSend,
} from "./incoming.ts";
import { reasonNotToPush } from "./check_outgoing.ts";
import { type Saved, saveRemote } from "./remote/address.ts";
import { candidateChanges, countTransferred, type SyncReport } from "./report.ts";
import { keepObjects } from "./remote/scratch_repo.ts";
import type { Host } from "../system/host.ts";
import { counted } from "../system/plural.ts";
import { shellQuote } from "../text/shell_quote.ts";
import { readSettings } from "../system/settings.ts";
import { newlyJoined } from "../capture/fold/store_runs.ts";
import { chooseEngine } from "../capture/choose_engine.ts";
import { rematch } from "../capture/fold/rematch.ts";
import type { SyncOptions } from "./options.ts";

type Fetched = Required<Saved>;

/** The result of one fetch and merge. A sync takes another round when its push is overtaken. */
export interface Round {
  report: SyncReport;
  /** What to push. `edge` has the commits, known to the remote, that the new ones build on. */
  push?: { commit: string; edge: string[] };
  /** Set when a forget came in. */
  forgot?: State;
}

/**
 * The runs to match again: those that a plain `git pull` brought, our unsent ones in a project that
 * gained runs from the remote, and those of projects that turned out to be one.
 */
function runsToRematch({ state, store }: Ledger, incoming: Incoming, next: State): string[] {
  const ids = unmatchedRuns(store.repo);
  if (incoming.relation.ours.size === 0 || incoming.relation.theirs.size === 0) return ids;
  const old = new Set(state.runs.map(({ blob }) => blob));
  const all = [...next.counted.values()].map(({ run }) => run);
  const ours = all.filter(({ blob }) => old.has(blob));
  const unsent = incoming.differences.filter(({ path, after }) => after && kindOf(path) === "run");
  const grown = new Set(all.filter(({ blob }) => !old.has(blob)).map(next.projects.of));
  const inGrownProjects = unsent.flatMap(({ path }) => next.counted.get(idIn(path))?.run ?? [])
    .filter((run) => grown.has(next.projects.of(run)));
  return [
    ...ids,
    ...[...inGrownProjects, ...newlyJoined(ours, state.projects, next.projects)].map((r) => r.id),
  ];
}

function purgeAdvice({ dir }: Ledger, { remote, branch, tip }: Fetched): string {
  const lease = `--force-with-lease=${shellQuote(`${branch}:${tip}`)}`;
  return `Nothing was pushed: ${remote.url} still holds the history that was purged here, and ` +
    `sync never forces a push. Its records are all here now, so replace it with \`git -C ` +
    `${shellQuote(dir)} push ${lease} origin ${shellQuote(`HEAD:refs/heads/${branch}`)}\`.`;
}

async function storeIncoming(
  ledger: Ledger,
  { fetched, scratch, subject }: { fetched: Fetched; scratch: Repo; subject: string },
  incoming: Incoming,
  plan: Plan,
): Promise<void> {
  const { repo, head } = ledger.store;
  if (!repo.exists) await repo.create();
  if (head === null) repo.write(repo.path("HEAD"), `ref: refs/heads/${fetched.branch}\n`);
  if (!incoming.purged.ours) await keepObjects(scratch, repo);
  await ledger.discard(incoming.dropped.map(({ path }) => path));
  if (incoming.relation.theirs.size + incoming.decisions.length > 0) {
    await commitIncoming(ledger, incoming, plan, subject);
  }
  clearUnmatched(repo);
  await saveRemote(repo, ledger.host, {
    ...fetched,
    tip: incoming.purged.ours ? null : fetched.tip,
  });
}

async function completeRound(
  ledger: Ledger,
  { fetched, scratch }: { fetched: Fetched; scratch: Repo },
  incoming: Incoming,
  plan: Plan,
  { dryRun = false, warn }: SyncOptions,
): Promise<Round> {
  const { store, state: before, settings } = ledger;
  const { relation, purged, skipped, dropped, tip } = incoming;
  const edits = relation.theirs.size + incoming.decisions.length > 0 ? [...plan.edits] : [];
  const changes = edits.map(([path, after]): FileChange => (
    { path, before: store.files.get(path), after: after ?? undefined }
  ));
  const arrived = new Set([...incoming.files.values()].map((entry) => entry?.oid));
  const isTheirs = ({ path, after }: FileChange): boolean =>
    kindOf(path) === "other" || !after || arrived.has(after.oid);
  const received = countTransferred(relation.theirs.size, changes.filter(isTheirs));
  const fastForwards = canFastForward(ledger, incoming, plan);
  const adds = !fastForwards && relation.theirs.size + incoming.decisions.length > 0;
  const commits = (purged.theirs ? 0 : relation.ours.size) + Number(adds);
  const sent = countTransferred(commits, commits > 0 ? stillToSend(ledger, incoming, plan) : []);
  const changed = candidateChanges(before, plan.state, changes, settings.recurrence);
  const overridden = store.head && relation.theirs.size > 0
    ? await overriddenBy(store.repo, [store.head, ...relation.theirs.keys()], before, plan.state)
    : [];

  if (!dryRun) {
    const subject = relation.theirs.size === 0
      ? "sync: match the runs that git brought in"
      : `sync: take in ${counted(received.runs, "run")}, ${
        counted(received.decisions, "decision")
      }`;
    await storeIncoming(ledger, { fetched, scratch, subject }, incoming, plan);
    tellLosses(ledger.host, joinLosses([changed, { overridden, dropped }]));
    for (const text of purged.theirs ? purgeWarnings(store.repo) : []) warn(text);
  }
  const outgoing = dryRun && purged.theirs
    ? new Map()
    : (await compareHistories(store.repo, store.head, tip)).ours;
  // A preview has not merged, so it can only hold the ledger's own commits against their base.
  const stopped = commits === 0
    ? null
    : await reasonNotToPush(ledger, outgoing, dryRun ? relation.base : tip) ??
      (purged.ours ? purgeAdvice(ledger, fetched) : null);
  const parents = [...outgoing.values()].flatMap(({ parent }) => parent);
  const edge = [...new Set(parents)].filter((oid) => !outgoing.has(oid));
  const forgets = (state: State): number => ofKind(state.decisions, "forget").length;
  return {
    report: {
      remote: fetched.remote.url,
      branch: fetched.branch,
      dry_run: dryRun,
      received,
      sent: stopped ? countTransferred(0) : sent,
      ...changed,
      overridden,
      dropped,
      skipped,
      purged: purged.theirs,
      stopped,
    },
    ...commits > 0 && !stopped && { push: { commit: store.head!, edge } },
    ...forgets(ledger.state) > forgets(before) && { forgot: ledger.state },
  };
}

/** An engine that asks a server first does so outside the lock, and the merge then starts again. */
export async function mergeRemote(
  host: Host,
  fetched: Fetched,
  scratch: Repo,
  options: SyncOptions,
  prepared?: Engine,
): Promise<Round> {
  const warn = prepared ? () => {} : options.warn;
  const outcome = await withLedger(host, warn, async (ledger): Promise<Round | RunToMatch[]> => {
    ledger.store.repo.borrow(scratch);
    const incoming = await readIncoming(ledger, fetched.tip, fetched.remote.url);
    const nothingCameIn = incoming.relation.theirs.size === 0;
    let plan: Plan = nothingCameIn
      ? { state: ledger.state, edits: new Map(), problems: new Map() }
      : await ledger.plan(incoming);
    const { state } = plan;
    const ids = runsToRematch(ledger, incoming, state);
    if (ids.length > 0) {
      ledger.needWhole();
      const engine = prepared ?? (ledger.settings.engine === "builtin" ? BUILTIN : undefined);
      if (!engine) return runsToPrepare(ledger, state, ids);
      const merges = await rematch(state, ids, engine, ledger.readRun);
      incoming.decisions.push(...merges);
      if (merges.length > 0) plan = await ledger.plan(incoming);
    }
    for (
      const followUp of nothingCameIn || incoming.relation.ours.size === 0 ? [] : options.followUps
    ) {
      const decisions = followUp(plan.state, ledger);
      incoming.decisions.push(...decisions);
      if (decisions.length > 0) plan = await ledger.plan(incoming);
    }
    return completeRound(ledger, { fetched, scratch }, incoming, plan, options);
  }, {});
  if (!Array.isArray(outcome)) return outcome;
  const settings = readSettings(host);
  // A preview must not make, and save, the first choice of engine.
  const undecided = options.dryRun && !settings.engine;
  const engine = undecided ? BUILTIN : await chooseEngine(host, settings, options.tell);
  await engine.prepare(outcome);
  return mergeRemote(host, fetched, scratch, options, engine);
}

/** The runs in the same projects as `ids` that this machine's engine may not have seen. */
function runsToPrepare(ledger: Ledger, state: State, ids: string[]): RunToMatch[] {
  const wanted = new Set(ids);
  const all = [...state.counted.values()].map(({ run }) => run);
  const projects = new Set(all.filter(({ id }) => wanted.has(id)).map(state.projects.of));
  const old = new Set(ledger.state.runs.map(({ blob }) => blob));
  return all.filter((head) => projects.has(state.projects.of(head)))
    .filter(({ id, blob }) => wanted.has(id) || !old.has(blob))
    .map((head) => {
      const run = ledger.readRun(head);
      return { id: head.id, profile: head.profile, load: () => run };
    });
}
