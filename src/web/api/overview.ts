/** API for what every view needs: counts, projects, and whether anything has changed. @module */
import { countRuns, listed } from "../../ledger/views/rows.ts";
import { hashOf } from "../../text/hash.ts";
import { heldSessions } from "../../capture/buffer/held.ts";
import type { Call } from "../call.ts";
import { changedAt } from "../ledger_reader.ts";
import type { Job } from "../work/jobs.ts";
import { projectName } from "../project_name.ts";
import { bestRows, rankedIn } from "./candidates.ts";
import { inDrafting } from "./drafts.ts";
import { groupBy } from "../../text/collections.ts";

export interface PollReply {
  /** When this changes, the page asks again for what it shows. */
  version: string;
  jobs: Job[];
}

export interface Overview {
  candidates: number;
  ready: number;
  runs: number;
  drafts: number;
  held: number;
  recurrence: number;
  projects: { id: string; name: string; candidates: number }[];
}

/** The page asks every second or two, so this never opens the ledger. */
export function poll({ host, reader, jobs }: Call): PollReply {
  const times = ["sessions", "edits", "logs/sync.json"].map((name) =>
    changedAt(`${host.root}/${name}`)
  );
  const ended = jobs.all.filter(({ state }) => state !== "running").map(({ id }) => id);
  return { version: hashOf(reader.version(), times.join(), ended.join()), jobs: jobs.all };
}

export function overview({ host, reader }: Call): Promise<Overview> {
  return reader.read(async (ledger) => {
    const [{ state, settings }, rows] = [ledger, await rankedIn(ledger)];
    const projects = [...groupBy(listed(state), ({ project }) => project.id)]
      .map(([id, own]) => ({
        id,
        name: projectName(state, own[0].project),
        candidates: own.length,
      }));
    return {
      candidates: rows.length,
      ready: bestRows(rows).length,
      runs: countRuns(state),
      drafts: inDrafting(ledger).length,
      held: heldSessions(host).length,
      recurrence: settings.recurrence,
      projects: projects.sort((a, b) => a.name.localeCompare(b.name)),
    };
  });
}
