/** Turns what varies into named parameters, with one parameter wherever one value recurs. @module */
import type { Action } from "../action/action.ts";
import type { Column } from "./align.ts";
import { nameFor, type Place } from "./names.ts";
import { isConstant, type Piece, piecesOf, versionsIn, withoutJoints } from "./pieces.ts";

export interface Variable {
  name: string;
  /** Its value in each run that shows it. */
  values: Map<number, string>;
  places: Place[];
}

/** One value of a step, as fixed text and variables. */
export type Pattern = (string | Variable)[];

interface Slot extends Place {
  runs: number[];
  pattern: Pattern;
}

/** Prose that belongs to one occasion, even when only one run shows it. */
const PROSE = /^(?:-[a-z]*m|(?:--)?(?:message|title|body|notes|description))$/;
/** A shorter value turns up inside another by chance. */
const SHORTEST_PART = 2;

/** For each step, a pattern for each value of its first cell; and the variables, as first used. */
export function parameterise(
  steps: readonly Column[],
  runCount: number,
): { patterns: Pattern[][]; variables: Variable[] } {
  const fields = steps.map((cells) =>
    cells[0].action.values.map((_, index) => slotsOf(cells, index, runCount))
  );
  const slots = fields.flat(2).filter((piece): piece is Slot => typeof piece !== "string");
  const known: Variable[] = [];
  // The best attested and shortest values come first, since the longer ones may be made of them.
  const size = (slot: Slot) => slot.texts.join("").length / slot.texts.length;
  for (const slot of slots.sort((a, b) => b.runs.length - a.runs.length || size(a) - size(b))) {
    slot.pattern = explain(slot, known);
  }
  const patterns = fields.map((values) =>
    values.map((pieces) => pieces.flatMap((one) => typeof one === "string" ? [one] : one.pattern))
  );
  const variables = [...new Set(patterns.flat(2))].filter((one): one is Variable =>
    typeof one !== "string"
  );
  giveNames(variables);
  return { patterns, variables };
}

function slotsOf(cells: Column, index: number, runCount: number): (string | Slot)[] {
  const { action } = cells[0];
  const { option, text } = action.values[index];
  if (text === "" || shapesOutput(action, option)) return [text];
  const texts = cells.map((cell) => counterpart(action, index, cell.action));
  const earlier = index > 0 ? cells.map((cell) => counterpart(action, index - 1, cell.action)) : [];
  const previous = isConstant(earlier) ? earlier[0] ?? "" : "";
  const prose = PROSE.test(option) && (!option.endsWith("m") || action.verb.startsWith("git "));
  let pieces: Piece[] = piecesOf(texts);
  if (cells.length === 1) pieces = prose ? [texts] : versionsIn(text);
  // A step that few runs have can look fixed, though it holds another step's value.
  if (cells.length < runCount && pieces.length === 1 && pieces[0] === text) {
    return [{
      action,
      index,
      previous,
      before: "",
      texts,
      runs: cells.map(({ run }) => run),
      pattern: [text],
    }];
  }
  let before = "";
  return pieces.map((piece) => {
    if (typeof piece === "string") return (before += piece, piece);
    const runs = cells.map(({ run }) => run);
    const slot = { action, index, previous, before, texts: piece, runs };
    before = "";
    return { ...slot, pattern: [] };
  });
}

/** The value of another action that plays the same part, in whatever order its options came. */
function counterpart(lead: Action, index: number, other: Action): string {
  const { option, text } = lead.values[index];
  const field = /^[\w.-]{1,60}=/.exec(text)?.[0];
  const named = field && other.values.find((value) => value.text.startsWith(field));
  const rank = lead.values.slice(0, index).filter((value) => value.option === option).length;
  const same = other.values.filter((value) => value.option === option)[rank];
  return (named || same || other.values[index]).text;
}

/** Any way to lay out an answer will do, so these are no inputs. */
function shapesOutput({ purpose }: Action, option: string): boolean {
  return purpose !== "change" && /^(?:-q|--(?:jq|json|format|template|pretty))$/.test(option);
}

/** A slot in terms of known variables where that holds in every run; else a new variable. */
function explain(slot: Slot, known: Variable[]): Pattern {
  const { runs, texts } = slot;
  const same = known.find(({ values }) => {
    const both = runs.filter((run) => values.has(run));
    return both.length >= Math.min(2, runs.length, values.size) &&
      runs.every((run, sample) => (values.get(run) ?? texts[sample]) === texts[sample]);
  });
  const isFixed = slot.pattern.length > 0;
  const composed = same ? null : compose(texts, runs, known);
  if (composed || (isFixed && !same)) return composed ?? slot.pattern;
  const around = same ? null : splitAround(slot, known);
  if (around) return around;
  const variable: Variable = same ?? { name: "", values: new Map(), places: [] };
  if (!same) known.push(variable);
  runs.forEach((run, sample) => variable.values.set(run, texts[sample]));
  variable.places.push(slot);
  return [variable];
}

/** As `Bump <package> to <version>`: the texts are equal once known values are taken out. */
function compose(texts: readonly string[], runs: number[], known: Variable[]): Pattern | null {
  let patterns: Pattern[] = texts.map((text) => [text]);
  for (const variable of [...known].reverse()) {
    const values = runs.map((run) => variable.values.get(run) ?? "");
    if (values.some((value, at) => value.length < SHORTEST_PART || !texts[at].includes(value))) {
      continue;
    }
    patterns = patterns.map((pattern, sample) =>
      pattern.flatMap((one) =>
        typeof one === "string" ? cutOut(one, values[sample], variable) : one
      )
    );
  }
  const spell = (pattern: Pattern) =>
    pattern.map((one) => typeof one === "string" ? one : `\0${known.indexOf(one)}\0`).join("");
  return patterns[0].length > 1 && isConstant(patterns.map(spell)) ? patterns[0] : null;
}

/** As `<number>_<name>`: one word holds a known value, and what is beside it varies too. */
function splitAround(slot: Slot, known: Variable[]): Pattern | null {
  const { texts, runs } = slot;
  if (texts.length < 2 || texts.some((text) => /\s/.test(text))) return null;
  for (const variable of known.toReversed()) {
    const values = runs.map((run) => variable.values.get(run) ?? "");
    if (values.some((value) => value.length <= SHORTEST_PART) || isConstant(values)) continue;
    const cuts = texts.map((text, sample) => cutOut(text, values[sample], variable));
    if (cuts.some((cut) => cut.length !== 3)) continue;
    const [left, right] = [0, 2].map((side) =>
      withoutJoints(cuts.map((cut) => cut[side] as string)).flatMap((piece) =>
        typeof piece === "string" ? [piece] : explain({ ...slot, texts: piece, pattern: [] }, known)
      )
    );
    return [...left, variable, ...right];
  }
  return null;
}

function cutOut(text: string, value: string, variable: Variable): Pattern {
  const pattern: Pattern = [];
  const joins = (a = "", b = "") => /^(?:[a-z]{2}|\d{2})$/i.test(a + b);
  let start = 0;
  for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length)) {
    if (joins(text[at - 1], value[0]) || joins(value.at(-1), text[at + value.length])) continue;
    pattern.push(text.slice(start, at), variable);
    start = at + value.length;
  }
  return [...pattern, text.slice(start)];
}

/** A second `branch` is named for its step, as `rebase-branch`. */
function giveNames(variables: readonly Variable[]): void {
  const taken = new Set<string>();
  for (const variable of variables) {
    const base = nameFor(variable.places);
    const step = variable.places[0].action.verb.toLowerCase().match(/[a-z]{2,}/g)?.at(-1);
    const choices = [
      base,
      ...step && !base.includes(step) ? [`${step}-${base}`] : [],
      `other-${base}`,
    ];
    let name = choices.find((choice) => !taken.has(choice));
    for (let count = 2; !name; count++) {
      if (!taken.has(`other-${base}-${count}`)) name = `other-${base}-${count}`;
    }
    taken.add(variable.name = name);
  }
}
