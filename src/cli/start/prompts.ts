/**
 * Draws the two kinds of question: a menu, with more about the current line below it, and a line
 * of text. Clack handles the keys and the redrawing. It stays at 1.0, since later versions import
 * `util.styleText`, which Deno 1.41 lacks.
 *
 * @module
 */
import process from "node:process";
import type { Readable } from "node:stream";
import { SelectPrompt, type State, TextPrompt } from "@clack/core";
import truncate from "cli-truncate";
import wrap from "wrap-ansi";
import type { Style, Terminal } from "../print/terminal.ts";

export interface Choice<T> {
  value: T;
  label: string;
  /** It goes before the label, and is left out once the choice is made. */
  tag?: string;
  /** Shown below the list while the cursor is on this choice. */
  detail?: string[];
}

export interface Menu<T> {
  question: string;
  choices: Choice<T>[];
  /** The place of the choice that the cursor begins on. */
  first?: number;
  /** What Escape does. */
  escape?: string;
  /** Its lines are cut to fit. Elsewhere a person agrees to what they say, so they are wrapped. */
  isGlance?: boolean;
}

/** The bar, the gap, the keys, and the row that the cursor ends on. */
const FRAME_ROWS = 4;
const FEWEST_CHOICES = 3;
/** The columns of the bar at the left, and one to spare. */
export const GUTTER = 4;

function flat(term: Terminal, text: string): string {
  return term.rendered(text).replace(/[\n\t]/g, " ");
}

/** The question and all below it, rendered. */
function menuLines<T>(term: Terminal, menu: Menu<T>, cursor: number): string[] {
  const { choices, escape = "back", isGlance } = menu;
  const width = process.stdout.columns - GUTTER;
  const wrapped = (text: string): string[] =>
    wrap(flat(term, text), width, { hard: true }).split("\n");
  const details = choices.map(({ label, detail = [] }) =>
    isGlance
      ? detail.map((line) => flat(term, line))
      : [...wrapped(`● ${label}`).length > 1 ? [label] : [], ...detail].flatMap(wrapped)
  );
  const question = wrapped(menu.question);
  const room = Math.max(FEWEST_CHOICES, process.stdout.rows - 1 - FRAME_ROWS - question.length);
  const kept = isGlance ? choices.length : Math.min(choices.length, FEWEST_CHOICES);
  const longest = Math.max(...details.map(({ length }) => length));
  const detailRows = Math.min(longest, Math.max(room - kept, Math.floor(room / 3)));
  const shown = Math.min(choices.length, room - detailRows);
  const top = Math.max(0, Math.min(cursor - Math.floor(shown / 2), choices.length - shown));
  const lines = choices.slice(top, top + shown).map(({ tag = "", label }, at) =>
    top + at === cursor
      ? `${term.paint("green", "●")} ${tag}${term.paint("bold", label)}`
      : `${term.paint("dim", "○")} ${tag}${label}`
  );
  const detail = Array.from({ length: detailRows }, (_, at) => details[cursor][at] ?? "");
  if (!isGlance && details[cursor].length > detailRows) detail[detailRows - 1] += " …";
  const place = shown < choices.length ? `${cursor + 1} of ${choices.length} · ` : "";
  return [
    ...question,
    ...lines.map((line) => flat(term, line)),
    ...detailRows > 0 ? ["", ...detail] : [],
    flat(term, term.paint("dim", `${place}↑↓ move · enter choose · esc ${escape}`)),
  ];
}

/** An open question is its rendered `lines`, the last being its keys; then only its answer stays. */
function framed(
  term: Terminal,
  state: State,
  question: string,
  lines: string[],
  answer: string,
): string[] {
  const painted = (style: Style, text: string): string => flat(term, term.paint(style, text));
  const bar = painted("dim", "│");
  if (state === "cancel") return [bar, painted("dim", `◇  ${question}`)];
  if (state === "submit") {
    return [
      bar,
      `${painted("green", "◇")}  ${flat(term, question)}`,
      `${bar}  ${painted("dim", answer)}`,
    ];
  }
  const marks = ["◆", ...lines.slice(2).map(() => "│"), "└"];
  return [bar, ...lines.map((line, at) => `${painted("cyan", marks[at])}  ${line}`), ""];
}

/** Gives the place of the choice, or a symbol when the person left without one. */
export function showMenu<T>(
  term: Terminal,
  menu: Menu<T>,
  input: Readable,
): Promise<number | symbol | undefined> {
  return new SelectPrompt({
    input,
    options: menu.choices.map((_, value) => ({ value })),
    initialValue: menu.first,
    render() {
      const lines = menuLines(term, menu, this.cursor);
      return framed(term, this.state, menu.question, lines, menu.choices[this.cursor].label)
        .map((line) => truncate(line, process.stdout.columns - 1)).join("\n");
    },
  }).prompt();
}

export function showLine(
  term: Terminal,
  question: string,
  initialValue: string | undefined,
  input: Readable,
): Promise<string | symbol | undefined> {
  return new TextPrompt({
    input,
    initialValue,
    render() {
      const { userInput: typed, cursor, state } = this;
      const [under, ...after] = typed.slice(cursor);
      const line = typed.slice(0, cursor) + (under ? term.paint("inverse", under) : "█") +
        after.join("");
      const lines = [question, line, term.paint("dim", "enter accept · esc back")];
      return framed(term, state, question, lines.map((one) => flat(term, one)), typed).join("\n");
    },
  }).prompt();
}
