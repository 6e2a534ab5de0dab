/** Cuts a session into titled runs. It needs no lock on the ledger. @module */
import type { Engine } from "../../detect/engine.ts";
import { tasksOf, trim } from "../../detect/cut/trim.ts";
import { headOf } from "../../ledger/records/run_head.ts";
import { hashOf } from "../../text/hash.ts";
import { READING, type Run, stepsOf, talkId } from "../../session/run.ts";
import type { Session, Turn } from "../../session/types.ts";
import type { Host } from "../../system/host.ts";
import { locateProject, namedKey, type PlaceNames } from "../../project/locate.ts";
import { examineSession } from "../../project/session_clues.ts";
import { withRelativePaths } from "./relative_paths.ts";

export function callsOf(turns: readonly Turn[]): string[] {
  const ids = stepsOf({ turns }).map((step) => step.id);
  const marks = turns.flatMap((turn) => turn.mark && turn.steps.length > 0 ? [turn.mark] : []);
  return [...new Set([...ids, ...marks])];
}

/** A task with no call gets a made-up one, by which it is known again. None when nobody spoke. */
export function callsOfTask(session: string, place: number, turns: readonly Turn[]): string[] {
  const calls = callsOf(turns);
  const isTalk = calls.length === 0 && turns.some(({ prompt }) => prompt !== "");
  return isTalk ? [talkId(session, place)] : calls;
}

/** A count of everything that has happened in the session, which grows as the session does. */
export function extentOf(session: Session): number {
  const steps = stepsOf(session);
  return session.turns.length + session.turns.filter((turn) => turn.reply).length +
    steps.length + steps.filter((step) => step.outcome !== "unknown").length;
}

/** When the last of the turns began; empty when none has a time. */
export function latestOf(turns: readonly Pick<Turn, "at">[]): string {
  return turns.reduce((latest, { at = "" }) => at > latest ? at : latest, "");
}

export interface Filing extends Pick<Run, "project" | "keys"> {
  folder: string;
  home: string;
  names?: PlaceNames;
  /** Takes some of the turns of the session that was filed. */
  cluesOf?(turns: readonly Turn[]): string;
}

/** Where the session's runs are filed; `project` is the name given with `import --project`. */
export async function filingOf(
  host: Host,
  session: Session | Pick<Session, "cwd" | "remotes">,
  project?: string,
): Promise<Filing> {
  const { project: { name, keys, folder, home, names }, cluesOf } = "turns" in session
    ? await examineSession(host, session)
    : { project: await locateProject(host, session), cluesOf: undefined };
  const named = project ? { named: namedKey(project) } : {};
  return { project: project || name, keys: { ...named, ...keys }, folder, home, names, cluesOf };
}

/** Each run names itself as its candidate until it is matched. Throws `NoVerdict`. */
export async function runsOf(session: Session, filing: Filing, engine: Engine): Promise<Run[]> {
  const relative = { ...session, turns: withRelativePaths(session.turns, filing) };
  const seen = extentOf(session);
  const runs: Run[] = [];
  for (const { turn, turns } of tasksOf(relative, await engine.cut(relative))) {
    const calls = callsOfTask(session.id, turn, turns);
    if (calls.length === 0) continue;
    const id = calls[0].startsWith("~")
      ? hashOf(session.id, turns[0].mark ?? String(turn))
      : hashOf(calls[0]);
    const work = trim(turns);
    const after = latestOf(session.turns.slice(0, turn));
    const clues = filing.cluesOf?.(session.turns.slice(turn, turn + turns.length));
    runs.push({
      ...work,
      id,
      candidate: id,
      title: await engine.title(work),
      why: "",
      at: turns.find((each) => each.at)?.at ?? "",
      agent: session.agent,
      session: session.id,
      source: session.source,
      engine: engine.name,
      project: filing.project,
      keys: filing.keys,
      calls,
      turn,
      seen,
      recut: 0,
      reading: READING,
      ...after && { after },
      ...clues && { clues },
    });
  }
  await engine.prepare(
    runs.map((run) => ({ id: run.id, profile: headOf(run, "", "").profile, load: () => run })),
  );
  return runs;
}
