/** A list to pick from with the keyboard, with more about the current line below it. @module */
import process from "node:process";
import type { Readable } from "node:stream";
import { SelectPrompt } from "@clack/core";
import { S_BAR, S_BAR_END, S_RADIO_ACTIVE, S_RADIO_INACTIVE, symbol } from "@clack/prompts";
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

function openFrame<T>(term: Terminal, menu: Menu<T>, cursor: number, rows: number): string[] {
  const { choices, escape = "back" } = menu;
  const room = Math.max(FEWEST_CHOICES, rows - FRAME_ROWS);
  const longest = Math.max(...choices.map(({ detail = [] }) => detail.length));
  const detailRows = Math.min(longest, Math.max(room - choices.length, Math.floor(room / 3)));
  const shown = Math.min(choices.length, room - detailRows);
  const top = Math.max(0, Math.min(cursor - Math.floor(shown / 2), choices.length - shown));
  const lines = choices.slice(top, top + shown).map(({ tag = "", label }, at) =>
    top + at === cursor
      ? `${term.paint("green", S_RADIO_ACTIVE)} ${tag}${term.paint("bold", label)}`
      : `${term.paint("dim", S_RADIO_INACTIVE)} ${tag}${label}`
  );
  const detail = Array.from({ length: detailRows }, (_, at) => choices[cursor].detail?.[at] ?? "");
  const place = shown < choices.length ? ` · ${cursor + 1} of ${choices.length}` : "";
  return [
    ...[...lines, ...detailRows > 0 ? ["", ...detail] : []]
      .map((line) => `${term.paint("cyan", S_BAR)}  ${line}`),
    `${term.paint("cyan", S_BAR_END)}  ` +
    term.paint("dim", `↑↓ move · enter choose · esc ${escape}${place}`),
  ];
}

/** Gives the place of the choice, or a symbol when the person left without one. */
export function showMenu<T>(
  term: Terminal,
  menu: Menu<T>,
  input: Readable,
): Promise<number | symbol | undefined> {
  const bar = term.paint("dim", S_BAR);
  return new SelectPrompt({
    input,
    options: menu.choices.map((_, value) => ({ value })),
    initialValue: menu.first,
    render() {
      const { columns, rows } = process.stdout;
      const body = this.state === "submit"
        ? [`${bar}  ${term.paint("dim", menu.choices[this.cursor].label)}`]
        : this.state === "cancel"
        ? []
        : [...openFrame(term, menu, this.cursor, rows - 1), ""];
      const head = `${symbol(this.state)}  ${term.rendered(menu.question)}`;
      return [term.rendered(bar), head, ...body.map((line) => term.rendered(line))]
        .map((line) => truncate(line.replace(/[\n\t]/g, " "), columns - 1)).join("\n");
    },
  }).prompt();
}
