/** A temporary home in which tests run the compiled binary with a cleared environment. @module */
import { assertEquals } from "@std/assert";
import { dirname, fromFileUrl, join } from "@std/path";
import { hostOf } from "../../src/system/host.ts";

export const REPO = fromFileUrl(new URL("../..", import.meta.url));
export const BINARY = Deno.env.get("SKILL_LEDGER_BINARY") ?? join(REPO, "dist/skill-ledger");
/** With 0, every test's ledger is opened in parts. */
const LARGE_LEDGER = Deno.env.get("SKILL_LEDGER_LARGE_LEDGER");

interface Options {
  stdin?: string;
  cwd?: string;
  env?: Record<string, string>;
}

export class Sandbox {
  home = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "skill-ledger-test-" }));
  root = join(this.home, "data");
  ledger = join(this.root, "ledger");
  env: Record<string, string> = {
    HOME: this.home,
    PATH: "/usr/bin:/bin",
    SKILL_LEDGER_ROOT: this.root,
    SKILL_LEDGER_ENGINE: "builtin",
    // No address, so that no test reaches a server that it did not start.
    SKILL_LEDGER_OLLAMA: "no server",
    GIT_CONFIG_NOSYSTEM: "1",
    ...LARGE_LEDGER && { SKILL_LEDGER_LARGE_LEDGER: LARGE_LEDGER },
  };

  get host() {
    return hostOf(this.env, this.home);
  }

  /** Writes a file under the home folder and gives its path. */
  write(name: string, content: string | Uint8Array) {
    const path = join(this.home, name);
    Deno.mkdirSync(dirname(path), { recursive: true });
    if (typeof content === "string") Deno.writeTextFileSync(path, content);
    else Deno.writeFileSync(path, content);
    return path;
  }

  async exec(program: string, args: string[], options: Options = {}) {
    const child = new Deno.Command(program, {
      args,
      cwd: options.cwd ?? this.home,
      clearEnv: true,
      env: { ...this.env, ...options.env },
      stdin: options.stdin === undefined ? "null" : "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    const fed = options.stdin === undefined
      ? null
      : new Blob([options.stdin]).stream().pipeTo(child.stdin).catch(() => {});
    const { code, stdout, stderr } = await child.output();
    await fed;
    const decoder = new TextDecoder();
    return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
  }

  run(args: string[], options: Options = {}) {
    return this.exec(BINARY, args, options);
  }

  /** Runs a command that must succeed, and gives its stdout. */
  async ok(...args: string[]) {
    const result = await this.run(args);
    assertEquals(result.code, 0, `${args.join(" ")}: ${result.stderr}`);
    return result.stdout;
  }

  async json(...args: string[]) {
    return JSON.parse(await this.ok(...args, "--json"));
  }

  /** Runs the system's git, in the ledger unless `-C` says otherwise. It must succeed. */
  async git(...args: string[]) {
    const who = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
    const where = args[0] === "-C" ? [] : ["-C", this.ledger];
    const result = await this.exec("git", [...who, ...where, ...args]);
    assertEquals(result.code, 0, `git ${args.join(" ")}: ${result.stdout}${result.stderr}`);
    return result.stdout.trim();
  }

  async assertClean() {
    await this.git("fsck", "--strict", "--no-dangling");
    assertEquals(await this.git("status", "--porcelain"), "");
  }
}

/** Declares a test that gets a sandbox of its own. */
export function sandboxTest(name: string, body: (box: Sandbox) => unknown) {
  Deno.test(name, async () => {
    const box = new Sandbox();
    try {
      await body(box);
    } finally {
      await box.exec("rm", ["-rf", box.home], { cwd: "/" });
    }
  });
}
