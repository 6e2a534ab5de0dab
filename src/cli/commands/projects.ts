/** The `projects` command: lists the projects, or joins those that are really one. @module */
import { checkoutsOf } from "../../project/known_checkouts.ts";
import { joinProjects } from "../../capture/fold/join_projects.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { findProject } from "../../ledger/lookup.ts";
import { short } from "../../ledger/format/paths.ts";
import { readLedger, withLedger } from "../../ledger/open.ts";
import { listed } from "../../ledger/views/rows.ts";
import { oneLine } from "../../text/shorten.ts";
import { UsageError } from "../../system/errors.ts";
import { counted } from "../../system/plural.ts";
import { columns } from "../print/columns.ts";
import { AFTER_NEW_RUNS } from "../../curate/find/automatic.ts";
import { placesOfProjects } from "../../project/place_names.ts";
import { proposeJoins } from "../../project/proposals.ts";
import { proposalsText } from "../print/join_proposals.ts";
import type { Context } from "../command.ts";
import { engineFor } from "../engine_flag.ts";
import { groupBy } from "../../text/collections.ts";

interface ProjectRow {
  id: string;
  name: string;
  /** The strongest kind of key that it is known by. */
  known_by: string;
  sessions: number;
  runs: number;
  candidates: number;
  /** Where it is on this machine, if it is. */
  folder: string | null;
  /** Where its sessions were, as far as this machine has read them. */
  remotes: string[];
  folders: string[];
  /** A larger project that may be the same repository. */
  may_join: { id: string; why: string } | null;
}

async function rowsOf({ host, state }: Ledger): Promise<ProjectRow[]> {
  const checkouts = await checkoutsOf(host, state);
  const candidates = groupBy(listed(state), (candidate) => candidate.project);
  const placesOf = placesOfProjects(host, state);
  const mayJoin = new Map(
    proposeJoins(state).flatMap(({ into, others }) =>
      others.map(({ project, why }) => [project, { id: into.id, why }] as const)
    ),
  );
  const heads = [...state.counted.values()].map(({ run }) => run);
  return [...groupBy(heads, state.projects.of)].map(([project, runs]) => ({
    id: project.id,
    name: project.name,
    known_by: project.keys[0]?.split(":")[0] ?? "",
    sessions: new Set(runs.map((run) => run.session)).size,
    runs: runs.filter((run) => run.kind === "run").length,
    candidates: candidates.get(project)?.length ?? 0,
    folder: checkouts.find((each) => each.project === project)?.folder ?? null,
    ...placesOf(project),
    may_join: mayJoin.get(project) ?? null,
  })).sort((a, b) => b.sessions - a.sessions || a.id.localeCompare(b.id));
}

async function join(context: Context, given: string[]): Promise<void> {
  const { args, host, term } = context;
  if (given.length < (args.has("name") ? 1 : 2)) {
    throw new UsageError(
      "Name the projects to join, as in `skill-ledger projects join shop shop-2`.",
    );
  }
  const { engine } = await engineFor(context);
  await withLedger(host, term.warn, async (ledger) => {
    const projects = [...new Set(given.map((each) => findProject(ledger.state, each)))];
    const name = oneLine(ledger.scrub(args.text("name") ?? ""), 80) || projects[0].name;
    const merges = await joinProjects(ledger, engine, projects, name, AFTER_NEW_RUNS);
    if (args.has("json")) term.json(await rowsOf(ledger));
    else if (merges === null) term.print(`That is already one project, called ${name}.`);
    else term.print(`Joined as ${name}, with ${counted(merges, "merge")} of candidates.`);
  });
}

export async function run(context: Context): Promise<void> {
  const { args, host, term } = context;
  const [action, ...given] = args.words;
  if (action === "join") return join(context, given);
  if (action) {
    throw new UsageError(`projects cannot "${action}"; it lists them, or takes \`join\`.`);
  }
  const { rows, proposals } = await readLedger(host, term.warn, async (ledger) => ({
    rows: await rowsOf(ledger),
    proposals: proposalsText(host, ledger.state),
  }));
  if (args.has("json")) return term.json(rows);
  if (rows.length === 0) return term.print("No projects yet. Start with `skill-ledger import`.");
  term.print(columns([
    ["ID", "SESSIONS", "RUNS", "CANDIDATES", "KNOWN BY", "NAME", "FOLDER"],
    ...rows.map((row) =>
      [
        short(row.id),
        row.sessions,
        row.runs,
        row.candidates,
        row.known_by,
        row.name,
        row.folder ?? "",
      ].map(String)
    ),
  ], (cell, _, line) => line === 0 ? term.paint("dim", cell) : cell));
  if (proposals) term.print(`\n${proposals}`);
  else if (rows.length > 1) {
    term.tell("If some are really one project: skill-ledger projects join ID ID…");
  }
}
