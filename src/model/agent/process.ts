/** Runs a program until it ends, times out or is cancelled, and keeps what it printed. @module */

export interface Finished {
  /** `null` when it had to be stopped. */
  code: number | null;
  stdout: string;
  stderr: string;
  /** It printed more than is kept. */
  overflowed: boolean;
}

const MOST_CHARACTERS = 1_000_000;
/** How long a stopped program has to leave, and a finished one's children to let go of its pipes. */
const GRACE_MS = 1000;

/** Gives `null` when the time runs out or the signal aborts first. */
async function within<T>(
  milliseconds: number,
  work: Promise<T>,
  signal?: AbortSignal,
): Promise<T | null> {
  const { promise: stopped, resolve } = Promise.withResolvers<null>();
  const giveUp = (): void => resolve(null);
  const timer = setTimeout(giveUp, milliseconds);
  signal?.addEventListener("abort", giveUp);
  try {
    return await Promise.race([work, stopped]);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
}

class Collector {
  text = "";
  readonly done: Promise<void>;
  readonly #reader: ReadableStreamDefaultReader<Uint8Array>;

  constructor(stream: ReadableStream<Uint8Array>) {
    this.#reader = stream.getReader();
    this.done = this.#read().catch(() => {});
  }

  async #read(): Promise<void> {
    const decoder = new TextDecoder();
    for (let part = await this.#reader.read(); !part.done; part = await this.#reader.read()) {
      if (this.text.length <= MOST_CHARACTERS) {
        this.text += decoder.decode(part.value, { stream: true });
      }
    }
  }

  async finish(): Promise<string> {
    await within(GRACE_MS, this.done);
    this.#reader.cancel().catch(() => {});
    return this.text;
  }
}

/** The processes that `pid` started, and theirs. None where the system has no `ps`. */
export async function descendantsOf(pid: number): Promise<number[]> {
  try {
    const args = ["-A", "-o", "pid=", "-o", "ppid="];
    const { stdout } = await new Deno.Command("/bin/ps", { args }).output();
    const rows = [...new TextDecoder().decode(stdout).matchAll(/(\d+) +(\d+)/g)];
    const family = new Set([pid]);
    for (const member of family) {
      for (const [, child, parent] of rows) {
        if (Number(parent) === member) family.add(Number(child));
      }
    }
    return [...family].slice(1);
  } catch {
    return [];
  }
}

/** An agent is often a script around the real program, which would go on if only the script ended. */
export async function stop(child: Deno.ChildProcess): Promise<void> {
  const descendants = await descendantsOf(child.pid);
  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    for (const pid of [child.pid, ...descendants]) {
      try {
        if (pid === child.pid) child.kill(signal);
        else Deno.kill(pid, signal);
      } catch {
        // It has already ended.
      }
    }
    await within(GRACE_MS, child.status);
  }
}

export async function runProcess(
  [program, ...args]: readonly string[],
  options: {
    cwd: string;
    env: Record<string, string>;
    input: string | null;
    seconds: number;
    signal?: AbortSignal;
  },
): Promise<Finished> {
  const { cwd, env, input, seconds, signal } = options;
  const stdin = input === null ? "null" : "piped";
  const streams = { stdin, stdout: "piped", stderr: "piped" } as const;
  const child = new Deno.Command(program, { args, cwd, env, clearEnv: true, ...streams }).spawn();
  const collectors = [child.stdout, child.stderr].map((stream) => new Collector(stream));
  // A program may leave without reading its input.
  const fed = input === null
    ? null
    : new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const status = await within(seconds * 1000, child.status, signal);
  if (!status) await stop(child);
  const [stdout, stderr] = await Promise.all(collectors.map((collector) => collector.finish()));
  if (fed) await within(GRACE_MS, fed);
  return {
    code: status?.code ?? null,
    stdout,
    stderr,
    overflowed: stdout.length > MOST_CHARACTERS,
  };
}
