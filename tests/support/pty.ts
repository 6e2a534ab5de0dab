/** Runs the compiled binary in a real pseudo-terminal, which `script` provides. @module */
import { stripVTControlCharacters } from "node:util";
import { BINARY, type Sandbox } from "./sandbox.ts";

export const KEY = { enter: "\r", down: "\x1b[B", escape: "\x1b", ctrlC: "\x03", clear: "\x15" };
const PATIENCE_MS = 60_000;
const MOST_CHOICES = 40;

type Place = Pick<Sandbox, "home" | "env">;

interface Options {
  program?: string;
  args?: string[];
  /** Zeros are a terminal that does not know its size. */
  size?: [columns: number, rows: number];
}

export class Pty {
  /** All that was written, with its control sequences. */
  raw = "";
  #read = 0;
  #ended = false;
  #changed = () => {};
  #child: Deno.ChildProcess;
  #keys: WritableStreamDefaultWriter<Uint8Array>;
  #output: Promise<void>;

  /** After the program, the shell prints its exit code and the terminal's settings. */
  constructor(box: Place, { program = BINARY, args = [], size = [100, 30] }: Options = {}) {
    const command = `trap : INT; echo $$ > shell.pid; stty cols ${size[0]} rows ${size[1]}; ` +
      `${
        [program, "start", ...args].map((word) => `'${word}'`).join(" ")
      }; echo "exit $?"; stty -a`;
    this.#child = new Deno.Command("script", {
      args: Deno.build.os === "darwin"
        ? ["-q", "/dev/null", "sh", "-c", command]
        : ["-qfc", command, "/dev/null"],
      cwd: box.home,
      clearEnv: true,
      env: { TERM: "xterm-256color", ...box.env },
      stdin: "piped",
      stdout: "piped",
    }).spawn();
    this.#keys = this.#child.stdin.getWriter();
    this.#output = this.#collect();
  }

  async #collect() {
    for await (const piece of this.#child.stdout.pipeThrough(new TextDecoderStream())) {
      this.raw += piece;
      this.#changed();
    }
    this.#ended = true;
    this.#changed();
  }

  get text() {
    return stripVTControlCharacters(this.raw);
  }

  /** Waits for the pattern in what is new, and gives that up to its end. */
  async until(pattern: RegExp) {
    const deadline = Date.now() + PATIENCE_MS;
    while (true) {
      const unread = this.text.slice(this.#read);
      const found = pattern.exec(unread);
      if (found) {
        this.#read += found.index + found[0].length;
        return unread.slice(0, found.index + found[0].length);
      }
      if (this.#ended || Date.now() >= deadline) throw new Error(`No ${pattern} in:\n${unread}`);
      const { promise, resolve } = Promise.withResolvers<void>();
      const timer = setTimeout(this.#changed = resolve, deadline - Date.now());
      await promise;
      clearTimeout(timer);
    }
  }

  press(keys: string) {
    return this.#keys.write(new TextEncoder().encode(keys));
  }

  /** Waits for the menu with this question, and gives all that is new. */
  menu(question: string) {
    return this.until(new RegExp(`◆ +${question}[^]*?enter choose`));
  }

  /** In the menu with this question, moves down to the line that has these words and picks it. */
  async pick(question: string, words: string) {
    const shown = await this.menu(question);
    let current = shown.slice(shown.lastIndexOf("●")).split("\n")[0];
    for (let moves = 0; !current.includes(words); moves++) {
      if (moves === MOST_CHOICES) throw new Error(`No choice "${words}" in:\n${shown}`);
      await this.press(KEY.down);
      current = (await this.until(/●.*\r?\n/)).split("●").at(-1)!;
    }
    await this.press(KEY.enter);
    return shown;
  }

  async type(question: string, words: string) {
    await this.until(new RegExp(`◆ +${question}[^]*?└`));
    await this.press(KEY.clear + words + KEY.enter);
  }

  /** Signals the program, which is the only child of our shell. */
  async signal(home: string, name: Deno.Signal) {
    const shell = Deno.readTextFileSync(`${home}/shell.pid`).trim();
    const { stdout } = await new Deno.Command("ps", { args: ["-A", "-o", "pid=", "-o", "ppid="] })
      .output();
    const [, pid] = new RegExp(`(\\d+) +${shell}$`, "m").exec(new TextDecoder().decode(stdout))!;
    Deno.kill(Number(pid), name);
  }

  /** Waits for the end. Gives the exit code, and whether the terminal is as a shell needs it. */
  async exit() {
    const code = Number((await this.until(/exit \d+\s/)).match(/(\d+)\s$/)![1]);
    const modes = await this.until(/\s-?echo\s/);
    const showsCursor = this.raw.lastIndexOf("\x1b[?25h") >= this.raw.lastIndexOf("\x1b[?25l");
    return { code, isRestored: showsCursor && !/-echo\s|-icanon/.test(modes) };
  }

  async close() {
    if (!this.#ended) {
      try {
        this.#child.kill("SIGKILL");
      } catch { /* it has just ended */ }
    }
    await this.#keys.close().catch(() => {});
    await Promise.all([this.#output, this.#child.status]);
  }
}

export async function withPty<T>(box: Place, options: Options, body: (pty: Pty) => Promise<T>) {
  const pty = new Pty(box, options);
  try {
    return await body(pty);
  } finally {
    await pty.close();
  }
}
