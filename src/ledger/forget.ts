/** Works out a forget: a decision that holds only hashes, and everything that goes because of it. @module */
import { UserError } from "../system/errors.ts";
import { counted } from "../system/plural.ts";
import type { ForgetFacts } from "./records/decision.ts";
import type { Counted } from "./derive/overlap.ts";
import { forgetHash, forgottenBy } from "./derive/undo_and_forget.ts";
import { type Candidate, isListed, type State } from "./derive/state.ts";
import { findCandidate, findProject, findRun } from "./lookup.ts";
import { draftOwner, kindOf } from "./format/paths.ts";
import { otherRefs } from "./git/prune.ts";
import { oldHistories } from "./git/repo.ts";
import { shellQuote } from "../text/shell_quote.ts";
import type { Change, Ledger, Plan } from "./ledger.ts";
import { isWhole, turnIdsOf } from "./derive/member.ts";
import { type Rule, rulesIn } from "./derive/rules.ts";
import { writePointer } from "./records/quote_pointer.ts";
import { draftedFrom } from "./quoting.ts";
import { restatements } from "./restate.ts";

/** Ids, or any unique prefix of them; a project may go by its name. */
export interface Target {
  candidates: string[];
  runs: string[];
  sessions: string[];
  projects: string[];
}

export interface Forgetting {
  runs: { id: string; title: string; session: string }[];
  /** The candidates that go altogether. */
  candidates: { id: string; title: string }[];
  /** How many decisions about them go too. */
  decisions: number;
  /** The files of the drafts that were written from the runs. */
  drafts: string[];
  /** The projects of which nothing will be recorded again. */
  projects: string[];
}

function findSession(known: string[], given: string): string {
  const fits = [...new Set(known)].filter((id) => given !== "" && id.startsWith(given));
  if (fits.includes(given)) return given;
  if (fits.length === 1) return fits[0];
  throw new UserError(
    fits.length === 0
      ? `No session is "${given}"; \`skill-ledger show ID --json\` names each run's.`
      : `"${given}" fits ${fits.length} sessions; give more of the id.`,
  );
}

function callsOf({ run, extras }: Counted): string[] {
  return [...run.calls, ...extras.flatMap(({ calls }) => calls)];
}

function hashes(ids: Iterable<string>): string[] {
  return [...new Set([...ids].map(forgetHash))].sort();
}

/** A candidate that only points into runs goes without them, since they are other candidates'. */
function factsFor(
  state: State,
  target: Target,
  chosen: Candidate[],
  waiting: string[],
): ForgetFacts {
  const known = [...state.runs.map(({ session }) => session), ...waiting];
  const sessions = new Set(target.sessions.map((given) => findSession(known, given)));
  const projects = target.projects.map((given) => findProject(state, given));
  const whole = chosen.flatMap(({ id, members }) =>
    members.filter(({ run, calls }) => !calls && state.groups.groupOf(run.id) === id)
  );
  const calls = [
    ...[...whole, ...target.runs.map((given) => findRun(state, given))].flatMap(callsOf),
    // A fork has the same calls under another session's id.
    ...state.runs.filter((run) => sessions.has(run.session)).flatMap((run) => run.calls),
  ];
  // An import with `--project` files the same sessions under another key.
  const inProjects = state.runs.filter((run) => projects.includes(state.projects.of(run)));
  return {
    kind: "forget",
    calls: hashes(calls),
    sessions: hashes([...sessions, ...inProjects.map(({ session }) => session)]),
    projects: hashes(projects.flatMap(({ keys }) => keys)),
  };
}

/** Every id, past or present, that leads to one of the groups. */
function idsOf(state: State, groups: Set<string>): string[] {
  const named = [...state.decisions, ...state.undone]
    .flatMap((each) => "candidate" in each && each.candidate ? [each.candidate] : []);
  const all = [
    ...groups,
    ...state.groups.merged,
    ...state.runs.map((run) => run.candidate),
    ...named,
  ];
  return all.filter((id) => groups.has(state.groups.leader(id)));
}

function checkPurge({ store, dir }: Ledger): void {
  if (store.head === null) {
    throw new UserError("The ledger is empty, so there is nothing to purge.");
  }
  const old = oldHistories(dir);
  if (old.length > 0) {
    throw new UserError(
      `The history that was moved aside would keep what is purged; run ` +
        `\`rm -rf ${old.map(shellQuote).join(" ")}\` and purge again.`,
    );
  }
  const refs = otherRefs(store.repo);
  if (refs.length === 0) return;
  throw new UserError(
    `${refs.slice(0, 5).join(", ")} would keep the old history; delete that with git in ${dir} ` +
      "and purge again.",
  );
}

/** Writes nothing. `waiting` are the sessions that are not folded yet. `rules` go
 * too, without their runs. */
export async function planForget(
  ledger: Ledger,
  target: Target,
  { purge, waiting, rules = [] }: { purge: boolean; waiting: string[]; rules?: readonly Rule[] },
): Promise<{ change: Change; plan: Plan; forgetting: Forgetting }> {
  const { state, store } = ledger;
  if (purge) checkPurge(ledger);
  const chosen = target.candidates.map((given) => findCandidate(state, given));
  const facts = factsFor(state, target, chosen, waiting);
  const runs = state.runs.filter(forgottenBy([facts]));
  facts.turns = [...new Set(runs.flatMap(({ turnHeads }) => turnHeads.map(({ id }) => id)))].sort();
  facts.procedures = chosen.filter(({ members }) => !members.every(isWhole))
    .map(({ members }) => members.map((member) => turnIdsOf(member)[0]).join(" "));
  facts.rules = rules.map(({ quotes }) => quotes.map(writePointer).join(" "));
  const { state: next } = await ledger.plan({ decisions: [{ ...facts, by: "person" }] });

  const touched = new Set([
    ...chosen.map(({ id }) => id),
    ...runs.map((run) => state.groups.leader(run.candidate)),
    ...[...state.groups.members].filter(([, members]) =>
      members.some(({ run }) => next.isForgotten(run))
    ).map(([id]) => id),
  ]);
  const gone = new Set([
    ...chosen.map(({ id }) => id),
    ...[...touched].filter((id) =>
      (state.groups.members.get(id) ?? []).every(({ run }) => next.isForgotten(run)) &&
      !next.groups.members.has(next.groups.leader(id))
    ),
  ]);
  const quoting = new Set([...touched, ...draftedFrom(state, [facts])]);
  const drafts = store.paths
    .filter((path) => quoting.has(state.groups.leader(draftOwner(path) ?? "")));
  const unquoted = rulesIn(state).filter(({ quotes }) =>
    quotes.every(({ run }) => next.isForgotten(run))
  );
  const decision = {
    ...facts,
    gone: hashes([...idsOf(state, gone), ...[...rules, ...unquoted].flatMap(({ ids }) => ids)]),
    drafts: hashes(idsOf(state, quoting)),
    epoch: purge ? state.epoch + 1 : undefined,
  };
  const distinct = [...new Map(runs.map((run) => [run.id, run])).values()];
  const change: Change = {
    subject: `forget ${counted(distinct.length, "run")}${purge ? ", and purge the history" : ""}`,
    decisions: [{ ...decision, by: "person" }, ...restatements(ledger, next, gone)],
    files: drafts.map((path) => [path, null]),
    purge,
  };
  const plan = await ledger.plan(change);
  const forgetting = {
    runs: distinct.map(({ id, title, session }) => ({ id, title, session })),
    candidates: [...state.candidates.values()].filter((each) => isListed(each) && gone.has(each.id))
      .map(({ id, title }) => ({ id, title })),
    decisions: [...plan.edits].filter(([path, e]) => !e && kindOf(path) === "decision").length,
    drafts,
    projects: target.projects.map((given) => findProject(state, given).name),
  };
  return { change, plan, forgetting };
}
