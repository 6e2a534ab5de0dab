/** Takes over the entries of skill-plus-plus, with their counts, statuses, notes and drafts. @module */
import { type Entry, type Occurrence, readEntries } from "../../agents/skill-plus-plus/entries.ts";
import { actionsOf } from "../../detect/action/action.ts";
import { keyOf } from "../../detect/action/same_step.ts";
import type { Engine } from "../../detect/engine.ts";
import { statusIntent } from "../../ledger/decide.ts";
import { type Intent, STATUS_AFTER, type StatusKind } from "../../ledger/records/decision.ts";
import type { Candidate } from "../../ledger/derive/state.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { withLedger } from "../../ledger/open.ts";
import type { RunHead } from "../../ledger/records/run_head.ts";
import { hashOf } from "../../text/hash.ts";
import { type Run, stepsOf } from "../../session/run.ts";
import { makeScrub } from "../../session/scrub/scrub.ts";
import type { Host } from "../../system/host.ts";
import { counted } from "../../system/plural.ts";
import { isCaptured } from "../folder_filter.ts";
import { type Filing, filingOf } from "../fold/to_runs.ts";
import type { ImportOptions } from "./transcripts.ts";
import { isMarked, SKILL_PLUS_PLUS } from "../fold/skill_plus_plus_runs.ts";
import { rematch } from "../fold/rematch.ts";
import { groupBy } from "../../text/collections.ts";

export interface EntriesReport {
  folder: string;
  /** Entries that had something new. */
  candidates: number;
  runs: number;
  drafts: number;
}

/** The decision for each status. A `covered` entry is hidden there, as a dismissed one is here. */
const STATUSES = new Map<string, StatusKind>([
  ["candidate", "reopen"],
  ["promoted", "promote"],
  ["dismissed", "dismiss"],
  ["covered", "dismiss"],
  ["one-off", "park"],
]);

/** The entry's 12 digits begin the candidate's id, so an id that the user knows still works. */
function candidateId({ id }: Entry): string {
  return /^[0-9a-f]{12}$/.test(id) ? `${id}0000` : hashOf(SKILL_PLUS_PLUS, id);
}

function runOf(entry: Entry, occurrence: Occurrence, index: number, filing: Filing): Run {
  const { session, at, turns, borrowed } = occurrence;
  const candidate = candidateId(entry);
  return {
    id: index === 0 ? candidate : hashOf(SKILL_PLUS_PLUS, entry.id, String(index)),
    kind: "run",
    candidate,
    title: entry.title || "Untitled work",
    why: `${SKILL_PLUS_PLUS} counted it${borrowed ? ", and kept only the first run's steps" : ""}`,
    at,
    agent: "claude-code",
    session,
    source: entry.dictated ? "dictation" : "buffer",
    engine: SKILL_PLUS_PLUS,
    project: filing.project,
    keys: filing.keys,
    calls: [`~${entry.id}:${index}`, ...stepsOf({ turns }).map(({ id }) => id)],
    turn: 0,
    seen: 0,
    recut: 0,
    turns,
  };
}

/** Among the ledger's runs of the same session, the one that shares most steps with `run`. */
function closestRun(ledger: Ledger, run: Run, sameSession: RunHead[]): RunHead {
  const keysIn = (work: Run): Set<string> => new Set(stepsOf(work).flatMap(actionsOf).map(keyOf));
  const keys = [...keysIn(run)];
  const scored = sameSession.map((head) => {
    const own = keysIn(ledger.readRun(head));
    const shared = keys.filter((key) => own.has(key)).length;
    return { head, score: shared / (keys.length + own.size - shared || 1) };
  });
  return scored.sort((a, b) => b.score - a.score)[0].head;
}

function stateHashOf({ id, title, description, notes, status, hint, decisions }: Entry): string {
  return hashOf(JSON.stringify([id, title, description, notes, status, hint, decisions]));
}

function intentsFor(entry: Entry, candidate: Candidate, home: string): Intent[] {
  const about = { candidate: candidate.id };
  const { title, description, hint, decisions, skillPath } = entry;
  const note = [...new Set([entry.notes, ...decisions.map((each) => each.note)])].filter(Boolean)
    .join("\n\n");
  const kind = STATUSES.get(entry.status) ?? "reopen";
  const changesStatus = STATUS_AFTER[kind] !== candidate.status &&
    (kind !== "reopen" || candidate.decisions.some((each) => each.kind === "import"));
  const skill = skillPath.startsWith(`${home}/`) ? `~${skillPath.slice(home.length)}` : skillPath;
  const intents: (Intent | false)[] = [
    {
      kind: "import",
      by: "auto",
      ...about,
      from: SKILL_PLUS_PLUS,
      entry: entry.id,
      state: stateHashOf(entry),
      decisions,
    },
    (description !== "" || (title !== "" && title !== candidate.title)) &&
    { kind: "rename", by: "auto", ...about, title, description },
    (hint === "method" || hint === "one-off") && { kind: "hint", by: "auto", ...about, hint },
    changesStatus
      ? {
        ...statusIntent(candidate, kind, kind === "park" ? "auto" : "person", note),
        skill: skill || undefined,
      }
      : note !== "" && { kind: "annotate", by: "person", ...about, fields: candidate.fields, note },
  ];
  return intents.filter((intent) => intent !== false);
}

async function storeEntries(
  ledger: Ledger,
  filed: { entry: Entry; filing: Filing }[],
  engine: Engine,
  dryRun: boolean,
): Promise<Omit<EntriesReport, "folder">> {
  const { state } = ledger;
  const stored = new Set(state.runs.map(({ id }) => id));
  const taken = new Set(
    state.decisions.flatMap((each) =>
      each.kind === "import" && "state" in each ? [each.state] : []
    ),
  );
  const ours = groupBy(
    [...state.counted.values()].map(({ run }) => run).filter((run) =>
      run.engine !== SKILL_PLUS_PLUS
    ),
    (run) => run.session,
  );
  const runs: Run[] = [];
  const merges: Intent[] = [];
  const updates: { entry: Entry; id: string; changed: boolean }[] = [];
  for (const { entry, filing } of filed) {
    if (isMarked(state, "entry", entry.id)) continue;
    const all = entry.occurrences.map((each, index) => runOf(entry, each, index, filing))
      .filter((run) =>
        stored.has(run.id) || !(state.isForgotten(run) || isMarked(state, "session", run.session))
      );
    const isOurs = (run: Run): boolean => ours.has(run.session) && !stored.has(run.id);
    const fresh = all.filter((run) => !stored.has(run.id) && !isOurs(run));
    const changed = !taken.has(stateHashOf(entry));
    if (all.length === 0 || (fresh.length === 0 && !changed)) continue;
    const groups = [
      ...new Set(
        all.map((run) =>
          isOurs(run)
            ? state.groups.groupOf(closestRun(ledger, run, ours.get(run.session)!).id)
            : run.candidate
        ),
      ),
    ];
    if (groups.length > 1) {
      merges.push({
        kind: "merge",
        by: "auto",
        candidates: groups.sort(),
        note: `one entry in ${SKILL_PLUS_PLUS}`,
      });
    }
    runs.push(...fresh);
    // Its draft may quote a run that was forgotten.
    const draft = all.length === entry.occurrences.length ? entry.draft : new Map();
    updates.push({ entry: { ...entry, draft }, id: groups[0], changed });
  }
  if (updates.length === 0) return { candidates: 0, runs: 0, drafts: 0 };

  // Two entries are never merged with each other, only with candidates that were already here.
  const planned = (await ledger.plan({ runs, decisions: merges })).state;
  const matched = ours.size === 0
    ? []
    : await rematch(planned, runs.map(({ id }) => id), engine, ledger.readRun);
  merges.push(
    ...matched.filter((merge) =>
      ("candidates" in merge ? merge.candidates as string[] : []).some((id) =>
        state.groups.members.has(id)
      )
    ),
  );
  const { candidates, groups } = (await ledger.plan({ runs, decisions: merges })).state;
  const decisions = [...merges];
  const files: [string, string][] = [];
  for (const { entry, id, changed } of updates) {
    const candidate = candidates.get(groups.leader(id));
    if (candidate && changed) decisions.push(...intentsFor(entry, candidate, ledger.host.home));
    if (ledger.store.files.has(`drafts/${id}/SKILL.md`)) continue;
    for (const [path, text] of entry.draft) files.push([`drafts/${id}/${path}`, text]);
  }
  if (!dryRun) {
    const subject = `import from ${SKILL_PLUS_PLUS}: ${counted(updates.length, "candidate")}, ${
      counted(runs.length, "run")
    }`;
    await ledger.commit({
      subject,
      candidates: updates.map(({ id }) => id),
      runs,
      decisions,
      files,
    });
  }
  const drafts = files.filter(([path]) => path.endsWith("/SKILL.md")).length;
  return { candidates: updates.length, runs: runs.length, drafts };
}

/** A split entry is left out, since its halves carry its count. Throws `NoVerdict`. */
export async function importSkillPlusPlus(
  host: Host,
  folder: string,
  { engine, settings, project, dryRun = false, warn }: Omit<ImportOptions, "progress">,
): Promise<EntriesReport> {
  const filed: { entry: Entry; filing: Filing }[] = [];
  for (const entry of readEntries(folder, { scrub: makeScrub(settings.scrub), warn })) {
    if (entry.status === "split" || !isCaptured(entry.folder, settings, host)) continue;
    filed.push({
      entry,
      filing: await filingOf(host, { cwd: entry.folder, remotes: [] }, project),
    });
  }
  return {
    folder,
    ...await withLedger(host, warn, (ledger) => storeEntries(ledger, filed, engine, dryRun)),
  };
}
