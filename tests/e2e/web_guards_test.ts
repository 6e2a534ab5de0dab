import {
  assert,
  assertEquals,
  assertMatch,
  assertNotEquals,
  assertStringIncludes,
} from "@std/assert";
import { statOf } from "../../src/system/files.ts";
import { draftedRelease, releaseSkill } from "../support/adopted.ts";
import { commits, statusOf, threeReleases } from "../support/ledger.ts";
import { sandboxTest } from "../support/sandbox.ts";
import { eventually, startWeb, type Web, webTest } from "../support/web.ts";
import { readText } from "../../src/system/text_file.ts";

/** `fetch` will not send a Host of our choosing, so this writes the request itself. */
async function statusFor(web: Web, line: string, headers = {}, body = "") {
  const all = {
    host: `127.0.0.1:${web.port}`,
    authorization: `Bearer ${web.token}`,
    "content-type": "application/json",
    "content-length": body.length,
    ...headers,
  };
  const head = Object.entries(all).filter(([, value]) => value !== null)
    .map(([name, value]) => `${name}: ${value}\r\n`).join("");
  const connection = await Deno.connect({ hostname: "127.0.0.1", port: web.port });
  const request = new TextEncoder().encode(`${line} HTTP/1.1\r\n${head}\r\n${body}`);
  for (let at = 0; at < request.length;) at += await connection.write(request.subarray(at));
  const start = new Uint8Array(12);
  await connection.read(start);
  connection.close();
  return Number(new TextDecoder().decode(start).slice(9));
}

webTest("the URL ends in a token, and the candidates are those of review", async (box, web) => {
  assertMatch(web.url, /^http:\/\/127\.0\.0\.1:\d+\/#token=[0-9a-f]{48}$/);
  assertEquals(await web.ok("candidates"), []);
  const id = await threeReleases(box);
  const rows = await box.json("review", "--all");
  assertEquals([rows.length, await web.ok("candidates")], [1, rows]);
  box.write(".claude/skills/release/SKILL.md", releaseSkill(id));
  const written = await web.ok("candidates");
  assertEquals([written[0].written, written], [
    "the skill release",
    await box.json("review", "--all"),
  ]);
  const other = await startWeb(box);
  await other.stop();
  assertNotEquals(other.token, web.token);
  const sockets = readText("/proc/net/tcp");
  const port = web.port.toString(16).toUpperCase().padStart(4, "0");
  if (sockets) assertStringIncludes(sockets, ` 0100007F:${port} 00000000:0000 0A `);
});

webTest("each guard refuses, and nothing changes", async (box, web) => {
  const id = await threeReleases(box);
  const before = await commits(box);
  const [line, body] = [`POST /api/candidates/${id}/decide`, '{"kind":"promote"}'];
  const large = JSON.stringify({ kind: "promote", note: "x".repeat(66_000) });
  const chunked = { "content-length": null, "transfer-encoding": "chunked" };
  const refusals = [
    [401, line, { authorization: null }, body],
    [401, line, { authorization: `Bearer ${"0".repeat(48)}` }, body],
    [401, "GET /api/candidates", { authorization: "Bearer " }],
    [401, `GET /api/candidates?token=${web.token}`, { authorization: null }],
    [401, "GET /api/pulse", { authorization: null }],
    [403, line, { host: `other.example:${web.port}` }, body],
    [403, "GET /", { host: `127.0.0.1.other.example:${web.port}` }],
    [403, line, { origin: "https://other.example" }, body],
    [403, line, { origin: `http://127.0.0.1:${web.port + 1}` }, body],
    [403, "GET /api/candidates", { origin: "null" }],
    [413, line, { "content-length": 70_000 }],
    [413, line, chunked, `${large.length.toString(16)}\r\n${large}\r\n0\r\n\r\n`],
    [415, line, { "content-type": "text/plain" }, body],
    [400, line, {}, "{"],
    [400, line, {}, "null"],
    [400, line, {}, '{"kind":"forget"}'],
    [400, line, {}, '{"kind":"promote","note":7}'],
    [405, `GET /api/candidates/${id}/decide`],
    [404, "GET /api/skills/..%2Fdata"],
    [404, "GET /../data/config.json"],
    [404, "GET /api/history/0123456789"],
    [422, "GET /api/listing?project=nowhere"],
    [422, "POST /api/candidates/0000000000/decide", {}, body],
  ];
  for (const [status, ...request] of refusals) {
    assertEquals(await statusFor(web, ...request), status, JSON.stringify(request).slice(0, 200));
  }
  assertEquals(await commits(box), before);
  const own = { host: `localhost:${web.port}`, origin: `http://localhost:${web.port}` };
  assertEquals(await statusFor(web, line, own, body), 200);
  assertEquals(await statusOf(box, id), "promoted");
});

webTest("the page's own files hold no data, under a strict policy", async (box, web) => {
  const id = await threeReleases(box);
  for (const path of ["/", `/candidates/${id}`, "/page.js", "/page.css"]) {
    const response = await fetch(web.origin + path);
    const [text, policy] = [await response.text(), response.headers.get("content-security-policy")];
    assert(response.ok && text.length > 200 && !text.includes(web.token) && !text.includes(id));
    assertMatch(policy, /^default-src 'none'; script-src 'self';.* frame-ancestors 'none'/);
    assert(!policy.includes("unsafe"));
  }
});

webTest("an install goes only to a known project, and only as it was shown", async (box, web) => {
  const { id, file, project } = await draftedRelease(box);
  const path = `drafts/${id}/install`;
  const [{ id: place }] = (await web.ok(`drafts/${id}/places`)).places;
  const { seal, changes } = await web.ok(`${path}?place=${place}`);
  assertEquals(changes.map((change) => change.path), [file]);
  const before = await commits(box);
  assertEquals((await web.call(path, { place: project, seal })).status, 404);
  assertEquals((await web.call(path, { place: "user", seal })).status, 409);
  assertEquals([statOf(file), statOf(`${box.home}/.claude`)], [null, null]);
  box.write("shop/.claude", "a file in the folder's place");
  assertStringIncludes((await web.call(path, { place, seal })).body.error, ".claude");
  assertEquals(await commits(box), before);
  Deno.removeSync(`${project}/.claude`);
  await web.ok(path, { place, seal });
  assertEquals(readText(file), changes[0].after);
  assertEquals((await web.call("skills/0123456789abcdef/tier", { tier: "cold" })).status, 404);
});

webTest("a port in use, or a bad one, gets a clear message", async (box, web) => {
  const { code, stdout, stderr } = await box.run(["web", "--port", `${web.port}`, "--no-browser"]);
  assertEquals([code, stdout], [1, ""]);
  assertMatch(stderr, new RegExp(`Port ${web.port} is in use.*--port 0`));
  for (const port of ["70000", "1.5", "x"]) {
    assertEquals((await box.run(["web", "--port", port, "--no-browser"])).code, 2);
  }
});

sandboxTest("the browser is given the URL", async (box) => {
  box.env.BROWSER = box.write("browser", '#!/bin/sh\nprintf %s "$1" >"$HOME/opened"\n');
  Deno.chmodSync(box.env.BROWSER, 0o755);
  const web = await startWeb(box, []);
  const opened = await eventually(() => readText(`${box.home}/opened`)).finally(web.stop);
  assertEquals(opened, web.url);
});
