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
import type { Terminal } from "../print/terminal.ts";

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
}

/** The bar, the question, the gap, the keys, and the row that the cursor ends on. */
const FRAME_ROWS = 5;
const FEWEST_CHOICES = 3;

function menuLines<T>(term: Terminal, menu: Menu<T>, cursor: number, rows: number): string[] {
  const { choices, escape = "back" } = menu;
  const room = Math.max(FEWEST_CHOICES, rows - FRAME_ROWS);
  const longest = Math.max(...choices.map(({ detail = [] }) => detail.length));
  const detailRows = Math.min(longest, Math.max(room - choices.length, Math.floor(room / 3)));
  const shown = Math.min(choices.length, room - detailRows);
  const top = Math.max(0, Math.min(cursor - Math.floor(shown / 2), choices.length - shown));
  const lines = choices.slice(top, top + shown).map(({ tag = "", label }, at) =>
    top + at === cursor
      ? `${term.paint("green", "●")} ${tag}${term.paint("bold", label)}`
      : `${term.paint("dim", "○")} ${tag}${label}`
  );
  const detail = Array.from({ length: detailRows }, (_, at) => choices[cursor].detail?.[at] ?? "");
  const place = shown < choices.length ? ` · ${cursor + 1} of ${choices.length}` : "";
  const keys = `↑↓ move · enter choose · esc ${escape}${place}`;
  return [...lines, ...detailRows > 0 ? ["", ...detail] : [], term.paint("dim", keys)];
}

/** While it is open a question has `lines`, the last being its keys; afterwards only its answer. */
function framed(
  term: Terminal,
  state: State,
  question: string,
  lines: string[],
  answer: string,
): string[] {
  const bar = term.paint("dim", "│");
  if (state === "cancel") return [bar, `${term.paint("dim", "◇")}  ${term.paint("dim", question)}`];
  if (state === "submit") {
    return [
      bar,
      `${term.paint("green", "◇")}  ${question}`,
      `${bar}  ${term.paint("dim", answer)}`,
    ];
  }
  const marks = ["◆", ...lines.slice(1).map(() => "│"), "└"];
  return [
    bar,
    ...[question, ...lines].map((line, at) => `${term.paint("cyan", marks[at])}  ${line}`),
    "",
  ];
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
      const { columns, rows } = process.stdout;
      const lines = menuLines(term, menu, this.cursor, rows - 1);
      return framed(term, this.state, menu.question, lines, menu.choices[this.cursor].label)
        .map((line) => truncate(term.rendered(line).replace(/[\n\t]/g, " "), columns - 1)).join(
          "\n",
        );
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
      const lines = [line, term.paint("dim", "enter accept · esc back")];
      return term.rendered(framed(term, state, question, lines, typed).join("\n"));
    },
  }).prompt();
}
