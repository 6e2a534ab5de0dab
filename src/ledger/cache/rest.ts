/** What a part knows of the rows that its abridged candidates let it leave out. @module */
import { groupBy } from "../../text/collections.ts";
import type { Outside } from "../derive/groups.ts";
import type { Member } from "../derive/member.ts";
import type { State } from "../derive/state.ts";
import { idIn } from "../format/paths.ts";
import { byTime, type RunHead } from "../records/run_head.ts";
import { abridgeableIn, samplesOf } from "./abridged.ts";
import { type Catalog, type FileRow, FLAGS } from "./catalog.ts";
import { filedKeyIn, idKey } from "./keys.ts";
import { readRoster } from "./roster.ts";
import { LARGE, NeedsMore } from "./scope.ts";

export class Rest implements Outside {
  readonly members = new Map<string, Member[]>();
  /** The keys of the merged candidates outside. */
  readonly #merged = new Set<number>();
  /** Those of the candidates that have spare rows outside, and namesakes among them. */
  readonly #withSpare = new Set<number>();
  readonly #withNamesakes = new Set<number>();
  /** Those of the ids that runs outside are filed under. */
  #filed?: Set<number>;
  #runRows?: Map<number, number[]>;
  /** The state as the part was opened. */
  #first?: State;

  /** `rows` are those of the part. Throws `DamagedRow`. */
  constructor(
    private readonly catalog: Catalog,
    private readonly rows: Map<number, FileRow>,
    folder: string,
    unabridged: readonly string[] = [],
  ) {
    const abridged = [...rows.values()].filter(({ path, roster }) =>
      roster && !unabridged.includes(idIn(path))
    );
    if (abridged.length === 0) return;
    for (const row of this.#spareRows()) {
      const flags = catalog.number(row, "flags");
      const group = catalog.number(row, "group");
      if (flags & FLAGS.candidate) this.#merged.add(catalog.first(row, "ids"));
      if (flags & FLAGS.namesake) this.#withNamesakes.add(group);
      this.#withSpare.add(group);
    }
    const open = new Set([...rows.values()].flatMap(({ parsed }) => parsed?.run?.id ?? []));
    for (const { path, roster } of abridged) {
      const candidate = idIn(path);
      const rest = readRoster(folder, { candidate, version: roster! }, open, this.#fetch);
      if (rest.length > 0 || this.#withSpare.has(idKey(candidate))) {
        this.members.set(candidate, rest);
      }
    }
  }

  #spareRows(): number[] {
    return this.catalog.flagged(FLAGS.spare).filter((row) => !this.rows.has(row));
  }

  readonly #fetch = (path: string): RunHead => {
    const { catalog } = this;
    this.#runRows ??= groupBy(catalog.flagged(FLAGS.run), (row) => catalog.first(row, "ids"));
    return catalog.read(this.#runRows.get(idKey(idIn(path)))!)
      .find((row) => row.path === path)!.parsed!.run!;
  };

  hasRunsUnder(id: string): boolean {
    const { catalog, members } = this;
    if (members.size === 0) return false;
    this.#filed ??= new Set(
      this.#spareRows().filter((row) => catalog.number(row, "flags") & FLAGS.run)
        .map((row) => filedKeyIn(catalog.list(row, "ids"))),
    );
    return this.#filed.has(idKey(id));
  }

  hasCandidate(id: string): boolean {
    return this.#merged.size > 0 && this.#merged.has(idKey(id));
  }

  /** Throws `NeedsMore` if the change that led to this state may reach an occurrence outside. */
  check(state: State): void {
    const first = this.#first ??= state;
    if (first === state || this.members.size === 0) return;
    const [isAbridgeable, old] = [abridgeableIn(state), new Set(first.decisions)];
    const ids = [...this.members.keys()];
    const [lastBefore, lastNow] = [first, state]
      .map((each) => samplesOf(each, ids).map((sample) => sample.at(LARGE.sample - 1)));
    const staysApart = (id: string, at: number): boolean => {
      const [before, now] = [first, state].map(({ candidates }) => candidates.get(id));
      if (!before || !now || now.into || !isAbridgeable(now)) return false;
      const hasOtherDecisions =
        now.decisions.filter((each) => old.has(each)).length !== before.decisions.length;
      const keepsSample = !lastBefore[at] ||
        (lastNow[at] && byTime(lastNow[at], lastBefore[at]) <= 0);
      const keepsSpare = now.members.length > LARGE.members && Boolean(keepsSample);
      return !hasOtherDecisions && (keepsSpare || !this.#withSpare.has(idKey(id)));
    };
    const unabridged = ids.filter((id, at) => !staysApart(id, at));
    if (unabridged.length > 0) throw new NeedsMore({ unabridged });
    const isRenamed = (id: string): boolean =>
      state.candidates.get(id)!.title !== first.candidates.get(id)!.title;
    if (ids.some((id) => this.#withNamesakes.has(idKey(id)) && isRenamed(id))) {
      throw new NeedsMore({ keys: { ids: [], links: [] } });
    }
  }
}
