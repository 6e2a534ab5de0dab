/** Works out what the catalog's index says of each file. @module */
import { rulesIn } from "../derive/rules.ts";
import { type Candidate, isListed, type State } from "../derive/state.ts";
import { candidatePath, idIn } from "../format/paths.ts";
import { type Decision, ofKind } from "../records/decision.ts";
import type { RunHead } from "../records/run_head.ts";
import { isMined, isUnseen } from "../views/mined.ts";
import { abridgedIn, spareRunsIn } from "./abridged.ts";
import { type FileRow, FLAGS } from "./catalog.ts";
import {
  idKey,
  isGlobal,
  keyOf,
  keysOfDecision,
  keysOfRun,
  termsOfCandidate,
  termsOfRun,
} from "./keys.ts";
import type { Lists, Numbers } from "./table.ts";

export class IndexEntries {
  readonly abridged: ReadonlySet<string>;
  readonly #spare: ReadonlySet<RunHead>;
  /** The project of each decision on a rule that has a wording. */
  readonly #worded: ReadonlyMap<string, string>;
  /** Stands for the decisions that may be about any candidate. */
  readonly #global: number;

  constructor(private readonly state: State) {
    this.abridged = abridgedIn(state);
    this.#spare = spareRunsIn(state, this.abridged);
    this.#worded = new Map(
      rulesIn(state).flatMap(({ wording, decisions, project }) =>
        wording ? decisions.map(({ id }) => [id, project.id] as const) : []
      ),
    );
    this.#global = keyOf(state.decisions.filter(isGlobal).map(({ id }) => id).join());
  }

  candidateIn({ path }: FileRow): Candidate | undefined {
    return path === candidatePath(idIn(path)) ? this.state.candidates.get(idIn(path)) : undefined;
  }

  listsOf(row: FileRow): Lists {
    const { run, decision } = row.parsed ?? {};
    if (run) return { ...keysOfRun(run), terms: termsOfRun(run) };
    if (decision) return { ...keysOfDecision(decision), terms: [] };
    const candidate = this.candidateIn(row);
    if (!candidate) return { ids: [], links: [], terms: [] };
    return { ids: [idKey(candidate.id)], links: [], terms: termsOfCandidate(candidate) };
  }

  numbersOf(row: FileRow): Partial<Numbers> {
    const { run, decision } = row.parsed ?? {};
    if (run) return this.#ofRun(run);
    if (decision && !isGlobal(decision)) return this.#ofDecision(decision);
    const candidate = this.candidateIn(row);
    return candidate ? this.#ofCandidate(candidate, row) : { flags: FLAGS.always };
  }

  /** A run's place in time is kept as three numbers, which sort as `byTime` does. */
  #ofRun(run: RunHead): Partial<Numbers> {
    const { counted, groups, projects } = this.state;
    const time = Date.parse(run.at) || 0;
    const own = counted.get(run.id)?.run;
    const counts = own?.blob === run.blob;
    const isSpare = counts && this.#spare.has(own);
    const isStray = isSpare && groups.groupOf(run.id) !== groups.leader(run.candidate);
    return {
      flags: FLAGS.run | (isSpare ? FLAGS.spare : 0) | (isStray ? FLAGS.stray : 0),
      project: keyOf(projects.of(run)?.id ?? ""),
      group: isSpare ? idKey(groups.leader(run.candidate)) : 0,
      minute: Math.floor(time / 60_000),
      ms: time % 60_000,
      order: parseInt(run.id.slice(0, 7), 16),
      turns: counts && run.source !== "dictation" ? run.turnHeads.length : 0,
      calls: counts ? run.calls.length : 0,
    };
  }

  #ofDecision(decision: Decision): Partial<Numbers> {
    const project = this.#worded.get(decision.id);
    const [about] = ofKind([decision], "occurrences", "procedure")
      .map(({ candidate }) => this.state.groups.leader(candidate));
    const isAbridged = this.abridged.has(about);
    return {
      flags: FLAGS.decision | (project ? FLAGS.wording : 0) | (isAbridged ? FLAGS.abridged : 0),
      project: keyOf(project ?? ""),
      group: isAbridged ? idKey(about) : 0,
    };
  }

  #ofMerged({ id, project }: Candidate, into: string): Partial<Numbers> {
    const founder = this.state.counted.get(id)?.run;
    const isSpare = this.abridged.has(into) && (!founder || this.#spare.has(founder));
    return {
      flags: FLAGS.candidate | (isSpare ? FLAGS.spare | (founder ? 0 : FLAGS.namesake) : 0),
      project: keyOf(project.id),
      group: isSpare ? idKey(into) : 0,
    };
  }

  #ofCandidate(candidate: Candidate, { oid }: FileRow): Partial<Numbers> {
    const { members, project, decisions, into } = candidate;
    if (into) return this.#ofMerged(candidate, into);
    const recurs = members.length > 1 || members.some(({ run }) => run.source === "dictation");
    const flags = FLAGS.candidate | (isListed(candidate) ? FLAGS.listed : 0) |
      (recurs ? FLAGS.recurring : 0) |
      (isMined(candidate) && isUnseen(candidate) ? FLAGS.unseen : 0);
    const facts = [oid, project.id, decisions.length, decisions.at(-1)?.id, this.#global];
    return { flags, project: keyOf(project.id), version: recurs ? keyOf(facts.join()) : 0 };
  }
}
