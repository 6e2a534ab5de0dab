/** Machines that share a remote, and a git server that asks for a login. @module */
import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import { importAll } from "./ledger.ts";
import { Sandbox } from "./sandbox.ts";
import { release } from "./transcript.ts";

export function machine(name: string) {
  const box = new Sandbox();
  Object.assign(box.env, { SKILL_LEDGER_MACHINE: name, USER: `${name}-user` });
  return box;
}

/** A bare repository, whose default branch is not the one that ledgers start with. */
export async function bareRemote(box: Sandbox, name = "remote.git") {
  await box.git("-C", box.home, "init", "-q", "--bare", "--initial-branch=trunk", name);
  return join(box.home, name);
}

/** Declares a test that gets two machines and an empty remote. */
export function syncTest(name: string, body: (world) => unknown, ignore = false) {
  Deno.test(name, { ignore }, async () => {
    const [laptop, desktop] = [machine("laptop"), machine("desktop")];
    try {
      await body({ laptop, desktop, remote: await bareRemote(laptop) });
    } finally {
      await laptop.exec("rm", ["-rf", laptop.home, desktop.home], { cwd: "/" });
    }
  });
}

/** Puts two releases on both machines, and gives their candidate's id. */
export async function shareTwoReleases({ laptop, desktop, remote }): Promise<string> {
  await importAll(laptop, release("a", "1.0.0"), release("b", "1.1.0"));
  await laptop.ok("sync", remote);
  await desktop.ok("sync", remote);
  return (await laptop.json("review", "--all")).find((row) => row.occurrences === 2).id;
}

export async function assertInStep(...boxes: Sandbox[]) {
  const heads = await Promise.all(boxes.map((box) => box.git("rev-parse", "HEAD")));
  assertEquals(new Set(heads).size, 1);
  for (const box of boxes) await box.assertClean();
}

/** Whether any file under the folder, or any git object of the repository, holds the text. */
export async function holds(box: Sandbox, text: string, folder = box.root, repo = box.ledger) {
  const objects = await box.git("-C", repo, "cat-file", "--batch-all-objects", "--batch");
  return objects.includes(text) || (await box.exec("grep", ["-rqF", text, folder])).code === 0;
}

/**
 * `git http-backend` on loopback. A `gate` is awaited before each request that has the login is
 * answered, and `answer` may answer any request in its place.
 */
export function serveGit(folder: string, login: string, tls?: { cert: string; key: string }) {
  const control = { gate: async (_request: Request) => {}, answer: (_request: Request) => null };
  const listen = { hostname: "127.0.0.1", port: 0, onListen() {}, ...tls };
  const server = Deno.serve(listen, async (request) => {
    const sent = await request.blob();
    const own = control.answer(request);
    if (own) return own;
    if (request.headers.get("authorization") !== `Basic ${btoa(login)}`) {
      return new Response("Log in", { status: 401, headers: { "www-authenticate": "Basic" } });
    }
    await control.gate(request);
    const { pathname, search } = new URL(request.url);
    const env = {
      PATH: "/usr/bin:/bin",
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_PROJECT_ROOT: folder,
      GIT_HTTP_EXPORT_ALL: "1",
      GIT_PROTOCOL: request.headers.get("git-protocol") ?? "",
      PATH_INFO: pathname,
      QUERY_STRING: search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers.get("content-type") ?? "",
      REMOTE_USER: "test",
    };
    const streams = { stdin: "piped", stdout: "piped", stderr: "null" } as const;
    const child = new Deno.Command("git", {
      args: ["http-backend"],
      clearEnv: true,
      env,
      ...streams,
    })
      .spawn();
    const fed = sent.stream().pipeTo(child.stdin).catch(() => {});
    const [{ stdout }] = await Promise.all([child.output(), fed]);
    const end = new TextDecoder("latin1").decode(stdout).indexOf("\r\n\r\n");
    const lines = new TextDecoder().decode(stdout.subarray(0, end)).split("\r\n");
    const headers = new Headers(lines.map((line) => line.split(": ", 2)));
    const status = parseInt(headers.get("status") ?? "200");
    return new Response(stdout.subarray(end + 4), { status, headers });
  });
  const url = `http${tls ? "s" : ""}://127.0.0.1:${server.addr.port}/remote.git`;
  return Object.assign(control, { url, stop: () => server.shutdown() });
}
