/** Runs programs in a temporary home, and times them. @module */

export interface Bench {
  /** A temporary folder that holds the program and the floors. */
  work: string;
  /** The peer's program; empty when it could not be installed. */
  peer: string;
  /** The program of the last release; empty when it could not be built. */
  release: string;
  corpus?: string;
}

/** Prints the processor time of a command and its children, and the peak memory of any of them. */
const USAGE = "import resource, subprocess, sys\n" +
  "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)\n" +
  "used = resource.getrusage(resource.RUSAGE_CHILDREN)\n" +
  "print(used.ru_utime + used.ru_stime, used.ru_maxrss * (1 if sys.platform == 'darwin' else 1024))";

export interface Usage {
  /** By the clock. */
  ms: number;
  cpuMs: number;
  megabytes: number;
}

export class Home {
  readonly path: string;

  constructor(bench: Bench, readonly program: string = `${bench.work}/skill-ledger`) {
    this.path = Deno.makeTempDirSync({ dir: bench.work });
  }

  async exec(
    program: string,
    args: string[],
    stdin?: string,
  ): Promise<{ ms: number; out: string }> {
    const env = {
      HOME: this.path,
      PATH: "/usr/bin:/bin",
      SKILL_LEDGER_ROOT: `${this.path}/data`,
      SKILL_LEDGER_ENGINE: "builtin",
      SKILL_PLUS_PLUS_JUDGE: "0",
    };
    const start = performance.now();
    const streams = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
    const child = new Deno.Command(program, {
      args,
      env,
      clearEnv: true,
      cwd: this.path,
      ...streams,
    }).spawn();
    await new Blob([stdin ?? ""]).stream().pipeTo(child.stdin).catch(() => {});
    const { success, stdout, stderr } = await child.output();
    const ms = performance.now() - start;
    if (!success) throw new Error(`${args.join(" ")} failed: ${new TextDecoder().decode(stderr)}`);
    return { ms, out: new TextDecoder().decode(stdout) };
  }

  run(...args: string[]): Promise<{ ms: number; out: string }> {
    return this.exec(this.program, args);
  }

  async measure(...args: string[]): Promise<Usage> {
    const { ms, out } = await this.exec("python3", ["-c", USAGE, this.program, ...args]);
    const [seconds, bytes] = out.split(" ").map(Number);
    return { ms, cpuMs: seconds * 1000, megabytes: bytes / 1e6 };
  }

  remove(): void {
    Deno.removeSync(this.path, { recursive: true });
  }
}

/** The median time of each job. They take turns, so that a busy moment falls on all alike. */
export async function medians(
  rounds: number,
  jobs: ((round: number) => Promise<{ ms: number }>)[],
): Promise<number[]> {
  const times = jobs.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, job] of jobs.entries()) times[index].push((await job(round)).ms);
  }
  return times.map(medianOf);
}

export function medianOf(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The bytes in a folder's files, and the bytes of disk that they take. */
export function sizeOf(path: string): { bytes: number; disk: number } {
  const { isDirectory, size, blocks } = Deno.lstatSync(path);
  const total = { bytes: isDirectory ? 0 : size, disk: (blocks ?? 0) * 512 };
  for (const { name } of isDirectory ? Deno.readDirSync(path) : []) {
    const { bytes, disk } = sizeOf(`${path}/${name}`);
    total.bytes += bytes;
    total.disk += disk;
  }
  return total;
}

/** One line: a figure, what it is set against, their ratio and the most that the ratio may be. */
export function report(
  what: string,
  figure: number,
  against: number,
  unit: string,
  most?: number,
): void {
  const shown = (value: number): string =>
    `${value.toFixed(value < 10 ? 2 : 0)} ${unit}`.padStart(10);
  const ratio = figure / against;
  const verdict = most === undefined ? "" : `  ${ratio <= most ? "holds" : "MISSES"} ${most}`;
  console.log(
    `${what.padEnd(64)}${shown(figure)} /${shown(against)} = ${ratio.toFixed(3)}${verdict}`,
  );
}
