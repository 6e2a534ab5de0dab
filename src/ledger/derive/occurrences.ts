/** Applies a candidate's `occurrences` decisions to the members that its runs give it. @module */
import type { DecisionOf } from "../records/decision.ts";
import { isWhole, type Member, oldestFirst, turnPlacesOf } from "./member.ts";
import type { Overlaps } from "./overlap.ts";
import { findTurn, type TurnPlace } from "./turns.ts";

type Change = DecisionOf<"occurrences">;

function turnsAmong(overlaps: Overlaps, ids: readonly string[]): TurnPlace[] {
  return ids.map((id) => findTurn(overlaps, id)).filter((turn) => turn !== undefined);
}

/** An occurrence stays in the run of its request, should a new cut part its turns. */
function memberAt(overlaps: Overlaps, ids: string): Member | undefined {
  const turns = turnsAmong(overlaps, ids.split(" "));
  if (turns.length === 0) return undefined;
  const places = turns.filter(({ counted }) => counted === turns[0].counted).map((t) => t.place);
  return { ...turns[0].counted, turns: [...new Set(places)].sort((a, b) => a - b) };
}

class Members {
  readonly #byRun = new Map<string, Member[]>();
  /** The turns that a person put in or took out. Nothing automatic changes those. */
  readonly #chosen = new Set<string>();

  constructor(members: readonly Member[]) {
    for (const member of members) this.#byRun.set(member.run.id, [member]);
  }

  #mayChange(by: Change["by"], run: string, places: readonly number[]): boolean {
    const keys = places.map((place) => `${run} ${place}`);
    if (by === "auto") return !keys.some((key) => this.#chosen.has(key));
    for (const key of keys) this.#chosen.add(key);
    return true;
  }

  #holding(run: string, places: readonly number[]): Member[] {
    return (this.#byRun.get(run) ?? [])
      .filter((member) => turnPlacesOf(member).some((place) => places.includes(place)));
  }

  #replace(run: string, old: readonly Member[], added: Member[]): void {
    const kept = (this.#byRun.get(run) ?? []).filter((member) => !old.includes(member));
    this.#byRun.set(run, [...kept, ...added]);
  }

  remove({ counted: { run }, place }: TurnPlace, by: Change["by"]): void {
    const old = this.#holding(run.id, [place]);
    if (this.#mayChange(by, run.id, [place, ...old.flatMap(turnPlacesOf)])) {
      this.#replace(run.id, old, []);
    }
  }

  /** It takes the place of the occurrences that it overlaps, but not of a whole run. */
  add(member: Member, by: Change["by"]): void {
    const old = this.#holding(member.run.id, member.turns!);
    if (this.#mayChange(by, member.run.id, member.turns!) && !old.some(isWhole)) {
      this.#replace(member.run.id, old, [member]);
    }
  }

  get all(): Member[] {
    return [...this.#byRun.values()].flat().sort(oldestFirst);
  }
}

/**
 * `isDecided` says that a person has decided something about the candidate. Another machine, which
 * had not heard of that, may have withdrawn all its occurrences; they then stay.
 */
export function withOccurrences(
  base: readonly Member[],
  changes: readonly Change[],
  overlaps: Overlaps,
  isDecided: boolean,
): Member[] {
  const members = new Members(base);
  for (const { add = [], remove = [], by } of changes) {
    if (isDecided && by === "auto" && add.length === 0 && remove.length >= members.all.length) {
      continue;
    }
    for (const turn of turnsAmong(overlaps, remove)) members.remove(turn, by);
    for (const ids of add) {
      const member = memberAt(overlaps, ids);
      if (member) members.add(member, by);
    }
  }
  return members.all;
}
