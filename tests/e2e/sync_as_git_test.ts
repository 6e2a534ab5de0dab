import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { backup, importAll } from "../support/ledger.ts";
import type { Sandbox } from "../support/sandbox.ts";
import { assertInStep, holds, serveGit, syncTest } from "../support/sync.ts";

const TOKEN = "tulip-" + "4217";
const LOGIN = `x-access-token:${TOKEN}`;

/** `serve` starts a git server, which is stopped after the test. */
function serverTest(name: string, body) {
  syncTest(name, async (world) => {
    const servers = [];
    const serve = (tls?) => servers[servers.push(serveGit(world.laptop.home, LOGIN, tls)) - 1];
    for (const box of [world.laptop, world.desktop]) box.env.SKILL_LEDGER_TOKEN = TOKEN;
    await importAll(world.laptop, backup("a"));
    await body({ ...world, serve }).finally(() => Promise.all(servers.map(({ stop }) => stop())));
  });
}

async function failure(box: Sandbox, url: string, env = {}) {
  const { code, stderr } = await box.run(["sync", url], { env });
  assertEquals(code, 1, stderr);
  assert(!stderr.includes("check the connection") && !stderr.includes(TOKEN), stderr);
  return stderr;
}

function script(box: Sandbox, name: string, text: string) {
  const path = box.write(name, `#!/bin/sh\n${text}\n`);
  Deno.chmodSync(path, 0o755);
  return path;
}

async function privateAuthority(box: Sandbox) {
  const request = "openssl req -newkey rsa:2048 -nodes";
  box.write(
    "extensions",
    "[ca]\nbasicConstraints=CA:TRUE\n[server]\nsubjectAltName=IP:127.0.0.1\n",
  );
  const sign = "openssl x509 -req -sha256 -days 2 -extfile extensions -extensions";
  const { code, stderr } = await box.exec("sh", [
    "-ec",
    `${request} -subj /CN=authority -keyout ca.key -out ca.csr
    ${sign} ca -in ca.csr -signkey ca.key -out ca.pem
    ${request} -subj /CN=server -keyout key.pem -out cert.csr
    ${sign} server -in cert.csr -CA ca.pem -CAkey ca.key -set_serial 2 -out cert.pem`,
  ]);
  assertEquals(code, 0, stderr);
  const [cert, key] = ["cert", "key"].map((name) =>
    Deno.readTextFileSync(`${box.home}/${name}.pem`)
  );
  return { authority: `${box.home}/ca.pem`, tls: { cert, key } };
}

/** Sends every request for `/old.git` to the repository at `url`. */
function moveTo(server, url: string) {
  server.answer = (request) => {
    const [, rest] = request.url.split("/old.git");
    return rest && new Response(null, { status: 301, headers: { location: url + rest } });
  };
  return server.url.replace("remote.git", "old.git");
}

serverTest("a push that is refused keeps its reason", async ({ laptop, remote, serve }) => {
  const frame = "echo '------------------------------'; ".repeat(30);
  const REFUSALS = [
    ["echo 'trunk is a protected branch' >&2", "protected branch", "push straight"],
    [`echo 'Push cannot contain secrets'; ${frame} echo 'at runs/ab/x.md:9'`, "x.md:9", "scrub"],
    ["true", "hook declined", "push straight"],
  ];
  for (const url of [remote, serve().url]) {
    for (const [says, reason, fix] of REFUSALS) {
      script(laptop, "remote.git/hooks/pre-receive", `${says}; exit 1`);
      const stderr = await failure(laptop, url);
      for (const part of ["refused the push", reason, fix]) assertStringIncludes(stderr, part);
    }
  }
});

serverTest("a global pre-push hook is named, with the way past it", async ({ laptop, remote }) => {
  laptop.write(".gitconfig", "[core]\nhooksPath = ~/hooks\n");
  for (const says of ["Direct pushes are not allowed' >&2", "Linter not found'"]) {
    script(laptop, "hooks/pre-push", `echo '${says}; exit 1`);
    const reason = `pre-push hook refused the push (${says.split("'")[0]})`;
    assertStringIncludes(await failure(laptop, remote), reason);
  }
  await laptop.exec("sh", ["-c", /`(git .*)`/.exec(await failure(laptop, remote))![1]]);
  await laptop.ok("sync");
});

serverTest("a 403 is given in the server's words, less the login", async ({ laptop, serve }) => {
  const server = serve();
  server.answer = ({ url, headers }) =>
    url.endsWith("receive-pack") && headers.has("authorization") &&
    new Response(`${TOKEN} is read-only`, { status: 403 });
  assertStringIncludes(await failure(laptop, server.url), "HTTP 403: *** is read-only");
});

serverTest("a private authority is trusted where the system or git trusts it", async (world) => {
  const { laptop, serve } = world;
  const { authority, tls } = await privateAuthority(laptop);
  const { url } = serve(tls);
  for (
    const env of [{}, { SSL_CERT_FILE: "gone.pem" }, { SSL_CERT_FILE: `${laptop.home}/key.pem` }]
  ) {
    assertStringIncludes(await failure(laptop, url, env), "add its authority");
  }
  assertStringIncludes(await failure(laptop, url, { GIT_SSL_CAINFO: "gone.pem" }), "gone.pem");
  for (const name of ["SSL_CERT_FILE", "GIT_SSL_CAINFO"]) {
    const { code, stderr } = await laptop.run(["sync", url], { env: { [name]: authority } });
    assertEquals(code, 0, stderr);
  }
  laptop.write(".gitconfig", `[http "${new URL(url).origin}"]\nsslCAInfo = ~/ca.pem\n`);
  await laptop.ok("sync");
});

serverTest("a self-signed server is trusted, or told how it can be", async ({ laptop, serve }) => {
  const selfSigned = async (isAuthority) => {
    laptop.write("extensions", `basicConstraints=CA:${isAuthority}\nsubjectAltName=IP:127.0.0.1\n`);
    await laptop.exec("sh", [
      "-ec",
      `openssl req -newkey rsa:2048 -nodes -subj /CN=own -keyout key.pem -out own.csr
      openssl x509 -req -sha256 -days 2 -extfile extensions -in own.csr -signkey key.pem -out own.pem`,
    ]);
    const [cert, key] = ["own", "key"].map((name) =>
      Deno.readTextFileSync(`${laptop.home}/${name}.pem`)
    );
    return serve({ cert, key }).url;
  };
  const env = { GIT_SSL_CAINFO: `${laptop.home}/own.pem` };
  assertStringIncludes(await failure(laptop, await selfSigned("TRUE"), env), "CA:FALSE");
  const { code, stderr } = await laptop.run(["sync", await selfSigned("FALSE")], { env });
  assertEquals(code, 0, stderr);
});

serverTest("a repository that has moved is followed, both ways", async (world) => {
  const { laptop, desktop, serve } = world;
  const server = serve();
  const old = moveTo(server, server.url);
  for (const box of [laptop, desktop]) assertEquals((await box.json("sync", old)).remote, old);
  await assertInStep(laptop, desktop);
  moveTo(server, old);
  assertStringIncludes(await failure(laptop, old), "in a circle");
  moveTo(server, "/sign-in?from=");
  assertStringIncludes(await failure(laptop, old), "/sign-in, which is no git repository");
});

serverTest("a redirect takes no token to another server, nor off HTTPS", async (world) => {
  const { laptop, serve } = world;
  const { authority, tls } = await privateAuthority(laptop);
  const [first, other, secure] = [serve(), serve(), serve(tls)];
  const sent = [];
  other.answer = ({ headers }) => void sent.push(headers.get("authorization"));
  const env = { SSL_CERT_FILE: authority };
  assertStringIncludes(await failure(laptop, moveTo(secure, other.url), env), "not HTTPS");
  assertEquals(sent, []);
  const old = moveTo(first, other.url);
  assertStringIncludes(await failure(laptop, old.replace("//", `//${LOGIN}@`)), other.url);
  assertEquals(sent, [null]);
  laptop.write(".git-credentials", `${other.url.replace("//", `//${LOGIN}@`)}\n`);
  laptop.write(".gitconfig", "[credential]\nhelper = store\n");
  await laptop.ok("sync", old);
});

serverTest(
  "the credential helper hears which of its passwords worked",
  async ({ laptop, serve }) => {
    const { url } = serve();
    const stored = laptop.write(".git-credentials", "");
    laptop.write(".gitconfig", "[credential]\nhelper = store\n");
    await laptop.ok("sync", url);
    assertEquals(Deno.readTextFileSync(stored), "", "a token from the environment is not kept");

    delete laptop.env.SKILL_LEDGER_TOKEN;
    laptop.write(".git-credentials", `${new URL(url).origin.replace("//", "//me:expired@")}\n`);
    await failure(laptop, url);
    assertEquals(Deno.readTextFileSync(stored), "");
    const asks = script(laptop, "asks", `echo username=x-access-token; echo password=${TOKEN}`);
    laptop.write(".gitconfig", `[credential]\nhelper = store\nhelper = ${asks}\n`);
    await laptop.ok("sync");
    assertStringIncludes(Deno.readTextFileSync(stored), LOGIN);
    assert(!await holds(laptop, TOKEN));
  },
);

serverTest("a SHA-256 remote is named as such, empty or not", async ({ laptop, remote, serve }) => {
  await laptop.exec("rm", ["-rf", remote]);
  await laptop.git("-C", laptop.home, "init", "-q", "--bare", "--object-format=sha256", remote);
  const urls = [remote, serve().url];
  for (const url of urls) assertStringIncludes(await failure(laptop, url), "is a SHA-256");
  const commit = await laptop.git(
    "-C",
    remote,
    "commit-tree",
    "-mx",
    await laptop.git("-C", remote, "write-tree"),
  );
  await laptop.git("-C", remote, "update-ref", "HEAD", commit);
  for (const url of urls) assertStringIncludes(await failure(laptop, url), "is a SHA-256");
});

serverTest("a SHA-256 or reftable ledger is refused untouched, with the way out", async (world) => {
  const { laptop, remote } = world;
  await laptop.exec("rm", ["-rf", `${laptop.ledger}/.git`]);
  await laptop.git("init", "-q", "--object-format=sha256");
  const stderr = await failure(laptop, remote);
  assertStringIncludes(stderr, "is a SHA-256");
  await laptop.exec("sh", ["-c", /`(mv [^`]*)`/.exec(stderr)![1]]);
  assertEquals((await laptop.json("stats")).runs, 1);

  await laptop.git("config", "extensions.refStorage", "reftable");
  const head = laptop.write("data/ledger/.git/HEAD", "ref: refs/heads/.invalid\n");
  assertStringIncludes((await laptop.run(["stats"])).stderr, "refs migrate --ref-format=files");
  assertEquals(Deno.readTextFileSync(head), "ref: refs/heads/.invalid\n");
});

syncTest("files whose history was moved away join the remote's in one sync", async (world) => {
  const { laptop, desktop, remote } = world;
  await importAll(laptop, backup("a"));
  await laptop.ok("sync", remote);
  await importAll(laptop, backup("b"));
  Deno.renameSync(`${laptop.ledger}/.git`, `${laptop.ledger}.old.git`);
  for (const box of [laptop, desktop]) await box.ok("sync", remote);
  await assertInStep(laptop, desktop);
  assertEquals((await desktop.json("stats")).runs, 2);
});
