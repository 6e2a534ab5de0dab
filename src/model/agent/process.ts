/** Runs a program to its end or its time limit, and keeps what it printed either way. @module */

export interface Finished {
  /** `null` when the time ran out. */
  code: number | null;
  stdout: string;
  stderr: string;
  /** It printed more than is kept. */
  overflowed: boolean;
}

const MOST_CHARACTERS = 1_000_000;
/** How long a stopped program has to leave, and a finished one's children to let go of its pipes. */
const GRACE_MS = 1000;

async function within<T>(milliseconds: number, work: Promise<T>): Promise<T | null> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<null>((resolve) => timer = setTimeout(resolve, milliseconds, null));
  return await Promise.race([work, late]).finally(() => clearTimeout(timer));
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

async function stop(child: Deno.ChildProcess): Promise<void> {
  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    try {
      child.kill(signal);
    } catch {
      // It has just ended by itself.
    }
    if (await within(GRACE_MS, child.status)) return;
  }
}

export async function runProcess(
  [program, ...args]: readonly string[],
  options: { cwd: string; env: Record<string, string>; input: string | null; seconds: number },
): Promise<Finished> {
  const { cwd, env, input, seconds } = options;
  const stdin = input === null ? "null" : "piped";
  const streams = { stdin, stdout: "piped", stderr: "piped" } as const;
  const child = new Deno.Command(program, { args, cwd, env, clearEnv: true, ...streams }).spawn();
  const collectors = [child.stdout, child.stderr].map((stream) => new Collector(stream));
  // A program may leave without reading its input.
  const fed = input === null
    ? null
    : new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const status = await within(seconds * 1000, child.status);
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
