/** Writes to the user's terminal, where captured text must never act as a control sequence. @module */

export type Style = "bold" | "dim" | "inverse" | "red" | "green" | "yellow" | "cyan";

export interface Stream {
  write(text: string): void;
  isTerminal: boolean;
}

const CODES: Record<Style, number> = {
  bold: 1,
  dim: 2,
  inverse: 7,
  red: 31,
  green: 32,
  yellow: 33,
  cyan: 36,
};

// deno-lint-ignore no-control-regex
const UNSAFE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

export class Terminal {
  readonly #out: Stream;
  readonly #err: Stream;
  readonly #colour: boolean;
  /** Marks our own styles until they are printed. Captured text cannot guess it. */
  readonly #mark = crypto.randomUUID();
  #progressShown = false;
  #progressAt = Date.now();

  constructor(out: Stream, err: Stream, env: Readonly<Record<string, string | undefined>>) {
    this.#out = out;
    this.#err = err;
    this.#colour = out.isTerminal && !env.NO_COLOR && env.TERM !== "dumb";
  }

  /** Both streams go to a terminal, so a person reads them, and no script or agent. */
  get isWatched(): boolean {
    return this.#out.isTerminal && this.#err.isTerminal;
  }

  /** Styles text for `print`. Pad or cut the text first. */
  paint(style: Style, text: string): string {
    return this.#colour ? `${this.#mark}[${CODES[style]}m${text}${this.#mark}[0m` : text;
  }

  /** The text as `print` would write it, for what draws on the terminal by itself. */
  rendered(text: string): string {
    return text.replace(UNSAFE, escaped).replaceAll(this.#mark, "\x1b");
  }

  /** A result, on stdout. */
  print(text = ""): void {
    this.clearProgress();
    this.#out.write(`${this.rendered(text)}\n`);
  }

  json(value: unknown): void {
    this.print(JSON.stringify(value, null, 2));
  }

  /** A notice or a hint at the next step, on stderr. */
  tell(text: string): void {
    this.clearProgress();
    this.#err.write(`${text.replace(UNSAFE, escaped)}\n`);
  }

  /** Bound, so that it can be handed on as a callback. */
  readonly warn = (text: string): void => this.tell(`warning: ${text}`);

  /** One line that rewrites itself on a terminal; elsewhere, a line every few seconds. */
  progress(text: string, { atOnce = false } = {}): void {
    const pause = !this.#err.isTerminal ? 5000 : atOnce ? 0 : 100;
    if (Date.now() - this.#progressAt < pause) return;
    this.#progressAt = Date.now();
    if (!this.#err.isTerminal) return this.tell(text);
    // With wrapping off, the terminal cuts the line at its own width.
    this.#err.write(`\r\x1b[K\x1b[?7l${text.replace(UNSAFE, escaped)}\x1b[?7h`);
    this.#progressShown = true;
  }

  clearProgress(): void {
    if (this.#progressShown) this.#err.write("\r\x1b[K");
    this.#progressShown = false;
  }
}
