/** Changes a candidate's title, to one that a person gives or one from the engine. @module */
import type { Engine } from "../detect/engine.ts";
import { pickTitle } from "../detect/title/typical.ts";
import { subjectOf } from "../ledger/decide.ts";
import { ofKind } from "../ledger/records/decision.ts";
import { type Candidate, TITLE_LENGTH } from "../ledger/derive/state.ts";
import { findCandidate } from "../ledger/lookup.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { withLedger } from "../ledger/open.ts";
import { listed } from "../ledger/views/rows.ts";
import { oneLine } from "../text/shorten.ts";
import { UserError } from "../system/errors.ts";
import type { Host } from "../system/host.ts";
import { turnIdsOf } from "../ledger/derive/member.ts";

const DESCRIPTION_LENGTH = 200;
const RUNS_ASKED = 3;

/** Gives `false` when the candidate is already called that. */
export async function rename(
  ledger: Ledger,
  candidate: Candidate,
  given: { title?: string; description?: string },
): Promise<boolean> {
  const checked = (what: "title" | "description", most: number): string | undefined => {
    if (given[what] === undefined) return;
    const text = oneLine(ledger.scrub(given[what]), Infinity);
    if (text.length <= most && (text || what === "description")) {
      return text === candidate[what] ? undefined : text;
    }
    throw new UserError(`The ${what} has ${text.length} characters; give 1 to ${most}.`);
  };
  const title = checked("title", TITLE_LENGTH);
  const description = checked("description", DESCRIPTION_LENGTH);
  if (title === undefined && description === undefined) return false;
  await ledger.commit({
    subject: subjectOf("rename", { id: candidate.id, title: title ?? candidate.title }),
    body: title ? `It was: ${candidate.title}` : description,
    candidates: [candidate.id],
    decisions: [{ kind: "rename", by: "person", candidate: candidate.id, title, description }],
  });
  return true;
}

export interface Retitled {
  id: string;
  was: string;
  title: string;
}

function hasGivenTitle({ decisions }: Candidate): boolean {
  return ofKind(decisions, "rename", "procedure")
    .some((each) => each.kind === "procedure" || (each.by === "person" && each.title));
}

/**
 * Has the engine title the named candidates; with none named, those that are open and were seen
 * twice, or with `all` every one. Then a title that a person gave stays. Throws `NoVerdict`.
 */
export async function retitle(
  host: Host,
  engine: Engine,
  { ids, all, warn }: { ids: string[]; all: boolean; warn(text: string): void },
): Promise<Retitled[]> {
  const subjects = await withLedger(host, warn, (ledger) => {
    const chosen = ids.length > 0
      ? [...new Set(ids.map((id) => findCandidate(ledger.state, id)))]
      : listed(ledger.state).filter((each) =>
        !hasGivenTitle(each) && (all || (each.status === "candidate" && each.members.length > 1))
      );
    return chosen.map((each) => ({ ...each, runs: ledger.runsOf(each, RUNS_ASKED) }));
  });
  const sources = new Map(
    subjects.map(({ id, members }) => [id, members.slice(-RUNS_ASKED).flatMap(turnIdsOf)]),
  );
  const changes: Retitled[] = [];
  for (const { id, title: was, runs } of subjects) {
    const titles = [];
    for (const run of runs) titles.push(await engine.title(run));
    const title = oneLine(pickTitle(titles), TITLE_LENGTH);
    if (title && title !== was) changes.push({ id, was, title });
  }
  if (changes.length === 0) return changes;
  const lines = changes.map((change) => subjectOf("retitle", change));
  await withLedger(host, () => {}, (ledger) =>
    ledger.commit({
      subject: lines.length === 1 ? lines[0] : `retitle ${lines.length} candidates`,
      body: lines.length === 1 ? `It was: ${changes[0].was}` : lines.slice(0, 50).join("\n"),
      candidates: changes.map(({ id }) => id),
      decisions: changes.map(({ id, title }) => (
        {
          kind: "rename",
          by: "auto",
          candidate: id,
          title: ledger.scrub(title),
          sources: sources.get(id),
        }
      )),
    }));
  return changes;
}
