/** The compiled binary's review page, served from a sandbox on a free port. @module */
import { assert } from "@std/assert";
import { readText } from "../../src/system/text_file.ts";
import { BINARY, type Sandbox, sandboxTest } from "./sandbox.ts";
import { useAgent } from "./skills.ts";

export async function startWeb(box: Sandbox, args = ["--no-browser"], wanted = 0) {
  const child = new Deno.Command(BINARY, {
    args: ["web", "--port", `${wanted}`, ...args],
    cwd: box.home,
    clearEnv: true,
    env: box.env,
    stdin: "null",
    stdout: "piped",
    stderr: "null",
  }).spawn();
  let printed = "";
  for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
    if ((printed += text).includes("\n")) break;
  }
  const url = printed.trim();
  const { origin, port, hash } = new URL(url);
  const token = hash.slice("#token=".length);

  /** A GET, or with a body a POST, that carries the token. */
  async function call(path: string, body?: unknown) {
    const response = await fetch(`${origin}/api/${path}`, {
      method: body === undefined ? "GET" : "POST",
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    return { status: response.status, body: await response.json() };
  }

  async function ok(path: string, given?: unknown) {
    const { status, body } = await call(path, given);
    assert(status === 200, `${path}: ${status} ${body.error}`);
    return body;
  }

  /** Starts a job, and gives it once it has ended. */
  async function job(path: string, body = {}) {
    const { id } = await ok(path, body);
    return await eventually(async () =>
      (await ok("pulse")).jobs.find((job) => job.id === id && job.state !== "running")
    );
  }

  let isStopped = false;
  async function stop() {
    if (!isStopped) child.kill();
    isStopped = true;
    await child.status;
  }

  return { url, origin, port: Number(port), token, call, ok, job, stop };
}

export type Web = Awaited<ReturnType<typeof startWeb>>;

export async function eventually<T>(find: () => T | Promise<T>) {
  for (let tries = 0; tries < 1200; tries++) {
    const found = await find();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  throw new Error(`It never happened: ${find}`);
}

/** `prepare` sets what the server must find in its environment. */
export function webTest(
  name: string,
  body: (box: Sandbox, web: Web) => unknown,
  prepare?: (box: Sandbox) => unknown,
) {
  sandboxTest(name, async (box) => {
    await prepare?.(box);
    const web = await startWeb(box);
    try {
      await body(box, web);
    } finally {
      await web.stop();
    }
  });
}

/** An agent that never answers, behind a wrapper script as real ones are. */
export function useHangingAgent(box: Sandbox) {
  useAgent(box, 'cat >/dev/null; pwd >"$HOME/folder"; sleep 600 & echo $! >"$HOME/pid"; wait');
}

/** Waits for that agent to start, and gives a test of whether it still runs. */
export async function hangingAgent(box: Sandbox) {
  const pid = await eventually(() => readText(`${box.home}/pid`)?.trim());
  return async () => /^[^Z]/.test((await box.exec("ps", ["-o", "stat=", "-p", pid])).stdout.trim());
}
