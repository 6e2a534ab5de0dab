/** Takes back the decisions of one commit, with a new decision. Nothing is deleted. @module */
import { type Decision, ofKind, STATUS_AFTER } from "../ledger/records/decision.ts";
import type { Candidate, State } from "../ledger/derive/state.ts";
import { idIn, kindOf, short } from "../ledger/format/paths.ts";
import { commitsOf } from "../ledger/views/history.ts";
import { readMessage } from "../ledger/identity.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { changesOf } from "../ledger/recover/git_work.ts";
import { UserError } from "../system/errors.ts";

/** Other kinds record something that happened outside the ledger, or, like a forget, are final. */
const REVERSIBLE = new Set([
  ...Object.keys(STATUS_AFTER),
  ..."merge split procedure occurrences rule pass rename hint annotate alias refold undo".split(
    " ",
  ),
]);
/** Commits that decide nothing of their own, which a plain `undo` passes over. */
const PASSED_OVER = /^(?:undo|fold|import|sync|mend|upgrade|forget)\b/;

export interface UndoTarget {
  /** A commit id, or the start of one. */
  commit?: string;
  /** Else the latest decision about this candidate or rule; with neither, this machine's latest. */
  about?: Pick<Candidate, "id">;
}

async function undoable(
  ledger: Ledger,
  commit: string,
): Promise<{ decisions: Decision[]; runs: string[] }> {
  const added = (await changesOf(ledger, commit)).filter(({ after }) => after);
  const ids = new Set(added.filter((c) => kindOf(c.path) === "decision").map((c) => idIn(c.path)));
  const { decisions: inForce, runs: stored } = ledger.state;
  // An adoption also promotes its rule, but only `adopt --remove` can take it back.
  if (ofKind(inForce, "adopt").some(({ id }) => ids.has(id))) return { decisions: [], runs: [] };
  const own = inForce.filter(({ id, kind }) => ids.has(id) && REVERSIBLE.has(kind));
  // The halves of a split also got the runs that came after it.
  const halves = ofKind(own, "split").flatMap((split) => split.runs ? [] : split.into);
  const later = ofKind(inForce, "procedure").filter(({ candidate }) => halves.includes(candidate));
  const blobs = new Set(added.map(({ after }) => after!.oid));
  const clocks = own.filter(({ kind }) => kind === "refold").map(({ clock }) => clock);
  const runs = stored.filter((run) => clocks.includes(run.recut) && blobs.has(run.blob));
  return { decisions: [...new Set([...own, ...later])], runs: runs.map(({ blob }) => blob) };
}

/** What a decision sets, where a later one can set it again. */
function aspectsOf(decision: Decision): string[] {
  if (Object.hasOwn(STATUS_AFTER, decision.kind)) return ["status"];
  if (decision.kind === "hint") return ["hint"];
  return decision.kind === "rename"
    ? ["title", "description"].filter((one) => one in decision)
    : [];
}

/** Says so when taking the decisions back changes nothing, since a later one has replaced them. */
function laterDecision({ decisions, groups }: State, undone: Decision[]): string | undefined {
  const subjectOf = (each: Decision): string =>
    groups.leader("candidate" in each && each.candidate || "");
  for (const old of undone) {
    for (const aspect of aspectsOf(old)) {
      const later = decisions.findLast((each) =>
        each.clock > old.clock && (each.by === "person" || old.by === "auto") &&
        aspectsOf(each).includes(aspect) && subjectOf(each) === subjectOf(old)
      );
      if (!later) continue;
      return `A later decision stands (${later.kind}, by ${later.who}), so the ${aspect} of ` +
        `${short(subjectOf(old))} has not changed.`;
    }
  }
}

/** Gives the commit that was undone. */
export async function undo(
  ledger: Ledger,
  { commit: wanted, about }: UndoTarget,
  note?: string,
): Promise<{ commit: string; subject: string; notice?: string }> {
  const { leader } = ledger.state.groups;
  for await (const [commit, { message, parent }] of commitsOf(ledger)) {
    const { subject, candidates, machine } = readMessage(message);
    const fits = wanted ? commit.startsWith(wanted) : !PASSED_OVER.test(subject) &&
      (about
        ? candidates.some((id) => leader(id) === about.id)
        : machine === ledger.identity.machine);
    if (!fits || parent.length > 1) continue;
    // After a purge, the first commit holds every decision that was ever made, and the sync that
    // takes it in holds all those of this machine that were not yet sent.
    if (parent.length === 0 || subject.startsWith("sync: take in")) {
      if (!wanted) continue;
      const what = parent.length === 0 ? "the ledger's first" : "a sync";
      throw new UserError(
        `Commit ${wanted} is ${what}, and holds decisions that came before it; ` +
          "take back a single decision by deciding again, as with `skill-ledger reopen ID`.",
      );
    }
    const { decisions, runs } = await undoable(ledger, commit);
    if (decisions.length === 0) continue;
    await ledger.commit({
      subject: `undo ${subject}`,
      body: note,
      candidates,
      decisions: [{
        kind: "undo",
        by: "person",
        decisions: decisions.map(({ id }) => id),
        runs,
        note,
      }],
    });
    return { commit, subject, notice: laterDecision(ledger.state, decisions) };
  }
  const where = wanted ? `in commit ${wanted}` : about ? "about that candidate" : "of this machine";
  throw new UserError(`No decision ${where} is left to undo; \`skill-ledger log\` lists them.`);
}
