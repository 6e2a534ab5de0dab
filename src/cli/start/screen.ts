/** The guided path's terminal: messages, questions, and waits that Ctrl-C ends. @module */
import process from "node:process";
import truncate from "cli-truncate";
import wrap from "wrap-ansi";
import { NoVerdict } from "../../detect/engine.ts";
import { UserError } from "../../system/errors.ts";
import type { Host } from "../../system/host.ts";
import { findProgram } from "../../system/programs.ts";
import type { Style, Terminal } from "../print/terminal.ts";
import { Keyboard } from "./keyboard.ts";
import { GUTTER, type Menu, showLine, showMenu } from "./prompts.ts";
import { onSignal } from "./signals.ts";

/** The person pressed Ctrl-C at a question, or the program was told to end. */
export class Interrupted extends Error {}

/** For a terminal that does not know its own size. */
const USUAL_SIZE = { columns: 80, rows: 24 };

export class Screen {
  readonly #keyboard = new Keyboard();
  readonly #warned = new Set<string>();

  constructor(readonly term: Terminal, private readonly host: Host) {
    for (const [name, value] of Object.entries(USUAL_SIZE)) {
      if (!process.stdout[name as "rows"]) Object.defineProperty(process.stdout, name, { value });
    }
  }

  get rows(): number {
    return process.stdout.rows;
  }

  paint(style: Style, words: string): string {
    return this.term.paint(style, words);
  }

  /** A path as a person would write it. */
  path(path: string): string {
    const { home } = this.host;
    return home && path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;
  }

  /** A line that goes on keeps its indentation. */
  #wrapped(words: string): string[] {
    const width = process.stdout.columns - GUTTER;
    return this.term.rendered(words).replaceAll("\t", "  ").split("\n").flatMap((line) => {
      const [lead] = /^ {0,12}(?:- |\d+\. )?/.exec(line)!;
      const rest = wrap(line.slice(lead.length), width - lead.length, { hard: true, trim: false });
      return (lead + rest.replace(/\n ?/g, `\n${" ".repeat(lead.length)}`)).split("\n");
    });
  }

  /** `lines` are rendered already. */
  #write(style: Style, mark: string, lines: string[]): void {
    const painted = (tone: Style, text: string): string =>
      this.term.rendered(this.paint(tone, text));
    const bar = painted("dim", "│");
    const margin = mark === "└" ? " " : bar;
    const marked = lines.map((line, at) => `${at === 0 ? painted(style, mark) : margin}  ${line}`);
    this.term.clearProgress();
    process.stdout.write(`${[...mark === "┌" ? [] : [bar], ...marked].join("\n")}\n`);
  }

  begin(title: string): void {
    this.#write("dim", "┌", this.#wrapped(this.paint("bold", title)));
  }

  end(words: string): void {
    this.#write("dim", "└", this.#wrapped(words));
  }

  say(...lines: string[]): void {
    this.#write("green", "◇", this.#wrapped(lines.join("\n")));
  }

  /** As `say`, with each line cut to fit. */
  list(...lines: string[]): void {
    const width = process.stdout.columns - GUTTER;
    this.#write("green", "◇", lines.map((line) => truncate(this.term.rendered(line), width)));
  }

  done(...lines: string[]): void {
    this.#write("green", "✓", this.#wrapped(lines.join("\n")));
  }

  /** The ledger is opened at every step, and would repeat its warnings. */
  readonly warn = (words: string): void => {
    if (!this.#warned.has(words)) this.#write("yellow", "▲", this.#wrapped(words));
    this.#warned.add(words);
  };

  async #answer<T>(prompt: () => Promise<T | symbol>): Promise<T | undefined> {
    this.term.clearProgress();
    const answer = await onSignal(
      () => this.#keyboard.leave(),
      () => this.#keyboard.during(prompt),
    );
    if (this.#keyboard.wantsOut) throw new Interrupted();
    return typeof answer === "symbol" ? undefined : answer;
  }

  /** Nothing for Escape. */
  async choose<T>(menu: Menu<T>): Promise<T | undefined> {
    const place = await this.#answer(() => showMenu(this.term, menu, this.#keyboard.input));
    return place === undefined ? undefined : menu.choices[place].value;
  }

  /** Nothing for Escape, or for an empty line. */
  async type(question: string, initialValue?: string): Promise<string | undefined> {
    const line = await this.#answer(() =>
      showLine(this.term, question, initialValue, this.#keyboard.input)
    );
    return line?.trim() || undefined;
  }

  /** Says what is being done, until the next thing is shown. */
  busy(words: string): void {
    this.term.progress(words, { atOnce: true });
  }

  /** Runs slow work under a line that counts the seconds. Nothing when Ctrl-C has ended it. */
  async waitFor<T>(
    work: (signal: AbortSignal, progress: (words: string) => void) => Promise<T>,
  ): Promise<T | undefined> {
    const [stop, began] = [new AbortController(), Date.now()];
    const abort = (signal: string): void => {
      if (signal !== "SIGINT") this.#keyboard.leave();
      stop.abort();
    };
    let doing = "Working";
    const timer = setInterval(() => {
      const seconds = Math.round((Date.now() - began) / 1000);
      this.term.progress(`${seconds} s · Ctrl-C cancels · ${doing}`);
    }, 250);
    try {
      return await onSignal(abort, () => work(stop.signal, (words) => doing = words));
    } catch (error) {
      if (!stop.signal.aborted) throw error;
      this.say("Cancelled. Nothing was changed.");
    } finally {
      clearInterval(timer);
    }
  }

  /** A failure that has a fix is shown, and the path goes on. */
  async attempt<T>(work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof UserError || error instanceof NoVerdict)) throw error;
      this.#write("red", "■", this.#wrapped(error.message));
    }
  }

  /** Shows a long text in the user's pager, where they have one. */
  async page(words: string): Promise<void> {
    const pager = this.host.env.PAGER || (findProgram(this.host, "less") && "less");
    if (!pager) return this.say(words);
    const child = new Deno.Command("/bin/sh", { args: ["-c", pager], stdin: "piped" }).spawn();
    // A pager that is left early closes its input.
    const fed = new Blob([this.term.rendered(words)]).stream().pipeTo(child.stdin).catch(() => {});
    await this.#beside(Promise.all([fed, child.status]));
  }

  /** The user's editor as git would choose it, if there is one. */
  get editor(): string | undefined {
    const { VISUAL, EDITOR } = this.host.env;
    return VISUAL || EDITOR || (findProgram(this.host, "vi") ? "vi" : undefined);
  }

  async edit(path: string): Promise<void> {
    const args = ["-c", `${this.editor} "$1"`, "sh", path];
    await this.#beside(new Deno.Command("/bin/sh", { args, stdin: "inherit" }).spawn().status);
  }

  /** While another program has the terminal, Ctrl-C is meant for it. */
  async #beside(program: Promise<unknown>): Promise<void> {
    await onSignal((signal) => signal === "SIGINT" || this.#keyboard.leave(), () => program);
  }
}
