/** Cuts stored sessions into tasks again. The new runs count; the old ones are kept. @module */
import { resolve } from "@std/path";
import { historyFolders } from "../../agents/setups.ts";
import { readTranscript } from "../../agents/transcripts.ts";
import type { Engine } from "../../detect/engine.ts";
import type { State } from "../../ledger/derive/state.ts";
import { findCandidate } from "../../ledger/lookup.ts";
import { readMember } from "../../ledger/read_member.ts";
import { withLedger } from "../../ledger/open.ts";
import type { Run } from "../../session/run.ts";
import type { Scrub, Session } from "../../session/types.ts";
import { UserError } from "../../system/errors.ts";
import { statOf } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import { counted } from "../../system/plural.ts";
import { assignCandidates } from "../../capture/fold/store_runs.ts";
import { withOwnCallIds } from "../../capture/fold/call_ids.ts";
import { callsOf, filingOf, runsOf } from "../../capture/fold/to_runs.ts";
import { bySession, findSources, skippedText } from "../../capture/import/sources.ts";
import { storedSession } from "./stored_session.ts";
import { groupBy } from "../../text/collections.ts";
import { AFTER_NEW_RUNS } from "../find/automatic.ts";

export interface RefoldOptions {
  engine: Engine;
  scrub: Scrub;
  note?: string;
  warn(text: string): void;
}

export interface Refolded {
  session: string;
  /** What was cut: the transcript, or the stored runs, which lack the trimmed steps. */
  from: "transcript" | "runs";
  /** The number of tasks. */
  before: number;
  after: number;
  changed: boolean;
}

function sessionsNamed(state: State, word: string): string[] {
  if (state.runs.some((run) => run.session === word)) return [word];
  return findCandidate(state, word).members.map(({ run }) => run.session);
}

/** A transcript in the agents' folders that still holds every stored call of the session. */
async function transcriptOf(
  paths: string[],
  runs: Run[],
  { scrub, warn }: Pick<RefoldOptions, "scrub" | "warn">,
): Promise<Session | null> {
  for (const path of paths.filter((each) => each.includes(runs[0].session.slice(0, 8)))) {
    const read = await readTranscript(path, { scrub, warn }).catch((error) => {
      warn(skippedText(path, error));
      return null;
    });
    const session = read && withOwnCallIds(read);
    const calls = new Set(callsOf(session?.turns ?? []));
    if (runs.every((run) => run.calls.every((call) => calls.has(call)))) return session;
  }
  return null;
}

/** Each word is a candidate, a session's id or a transcript file. Throws `NoVerdict`. */
export async function refold(
  host: Host,
  words: string[],
  { engine, scrub, note, warn }: RefoldOptions,
): Promise<Refolded[]> {
  const given = new Map<string, Session>();
  const ids: string[] = [];
  for (const word of words) {
    const path = resolve(host.cwd, word);
    if (!statOf(path)?.isFile) {
      ids.push(word);
      continue;
    }
    const session = await readTranscript(path, { scrub, warn });
    if (!session) {
      throw new UserError(`${path} holds no conversation; name a transcript, or a session's id.`);
    }
    given.set(session.id, withOwnCallIds(session));
  }
  const stored = await withLedger(host, warn, ({ state, readRun }) => {
    const wanted = new Set([...given.keys(), ...ids.flatMap((id) => sessionsNamed(state, id))]);
    const own = [...state.counted.values()]
      .filter(({ run }) => wanted.has(run.session) && run.source !== "dictation");
    return groupBy(own.map((member) => readMember(member, readRun)), (run) => run.session);
  });
  for (const id of given.keys()) {
    if (!stored.has(id)) {
      throw new UserError(`Session ${id} is not in the ledger; import it first.`);
    }
  }

  const paths = (await bySession(findSources(historyFolders(host), warn)))
    .map(({ path }) => path);
  const results: Refolded[] = [];
  const recut: Run[] = [];
  for (const [id, old] of stored) {
    const read = given.get(id) ?? await transcriptOf(paths, old, { scrub, warn });
    const { folder, home } = read ? await filingOf(host, read) : { folder: "", home: "" };
    const filing = { project: old[0].project, keys: old[0].keys, folder, home };
    const runs = await runsOf(read ?? storedSession(old), filing, engine);
    const known = new Set(old.map((run) => callsOf(run.turns).concat(run.calls)).map(asSet));
    const changed = runs.filter((run) => !known.has(asSet(run.calls)));
    recut.push(...changed);
    const counts = { before: old.length, after: runs.length, changed: changed.length > 0 };
    results.push({ session: id, from: read ? "transcript" : "runs", ...counts });
  }
  if (recut.length === 0) return results;

  await withLedger(host, () => {}, async (ledger) => {
    const clock = ledger.state.clock + 1;
    const assigned = await assignCandidates(
      ledger,
      engine,
      recut.map((run) => ({ ...run, recut: clock })),
    );
    const sessions = counted(results.filter(({ changed }) => changed).length, "session");
    await ledger.commit({
      subject: `refold ${sessions} with ${engine.name}: ${counted(recut.length, "new run")}`,
      body: note,
      candidates: [...new Set(assigned.runs.map((run) => run.candidate))],
      runs: assigned.runs,
      followUps: AFTER_NEW_RUNS,
      decisions: [
        { kind: "refold", by: "person", engine: engine.name, note },
        ...assigned.decisions,
      ],
    });
  });
  return results;
}

function asSet(calls: string[]): string {
  return [...new Set(calls)].sort().join(" ");
}
