/** Keeps a session in its project when a better reading replaces its runs. @module */
import type { State } from "../../ledger/derive/state.ts";
import { clueOf } from "../../session/clues.ts";
import type { Run } from "../../session/run.ts";

/**
 * The stored keys may hold what can no longer be seen, such as a name given with `--project` or the
 * root commit of a folder that is gone, and a person's joins refer to them.
 */
export function withStoredProjects(state: State, runs: readonly Run[]): Run[] {
  const bySession = new Map([...state.counted.values()].map(({ run }) => [run.session, run]));
  return runs.map((run) => {
    const stored = state.counted.get(run.id)?.run ?? bySession.get(run.session);
    if (!stored || (stored.reading ?? 0) >= (run.reading ?? 0)) return run;
    const { named, remote } = run.keys;
    const learnt = remote && !stored.keys.remote ? clueOf("same", remote) : undefined;
    const clues = [run.clues, learnt].filter(Boolean).join(" ");
    return {
      ...run,
      project: named ? run.project : stored.project,
      keys: { ...stored.keys, ...named && { named } },
      ...clues && { clues },
    };
  });
}
