import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { feed, isOnDisk, ledgerSteps, settle } from "../support/hooks.ts";
import { snapshot } from "../support/interrupted.ts";
import { backup, candidateFile, commits, importAll, threeReleases } from "../support/ledger.ts";
import { type Sandbox, sandboxTest } from "../support/sandbox.ts";
import { savedForms } from "../support/saved_forms.ts";
import { syncTest } from "../support/sync.ts";
import { payloads, release, transcript } from "../support/transcript.ts";

sandboxTest("a candidate edited in any editor gives the same decision", async (box) => {
  const id = await threeReleases(box);
  const path = candidateFile(box, id);
  const edited = Deno.readTextFileSync(path).replace("status: candidate", "Status: Dismissed ")
    .replace(/^title: .*/m, "title: Publier la dernière version");
  const restore = await snapshot(box);
  for (const [form, bytes] of savedForms(edited)) {
    await restore();
    Deno.writeFileSync(path, bytes);
    if (form === "Windows-1252") {
      assertStringIncludes((await box.run(["show", id])).stderr, `${id}.md is not saved as UTF-8`);
      assertEquals(Deno.readFileSync(path), bytes);
      continue;
    }
    const { title, status, note } = await box.json("show", id);
    assertEquals([title, status, note], ["Publier la dernière version", "dismissed", ""], form);
    await box.assertClean();
  }
});

sandboxTest("a ledger that an editor only saved again keeps its records", async (box) => {
  const id = await threeReleases(box);
  await box.ok("dismiss", id, "--note", "Déjà écrit");
  const expected = await box.json("show", id);
  const names = (await box.git("ls-files", "*.md")).split("\n");
  const forms = names.map((name) => savedForms(Deno.readTextFileSync(`${box.ledger}/${name}`)));
  const restore = await snapshot(box);
  for (const form of forms[0].keys()) {
    await restore();
    names.forEach((name, index) => box.write(`data/ledger/${name}`, forms[index].get(form)!));
    const { stdout, stderr } = await box.run(["show", id, "--json"]);
    assertEquals(JSON.parse(stdout), expected, form);
    if (form === "Windows-1252") continue;
    assertEquals(stderr, "", form);
    assertEquals((await box.git("ls-files", "*.md")).split("\n"), names, form);
    await box.assertClean();
  }
});

sandboxTest("an agent's settings are wired as saved, or refused untouched", async (box) => {
  for (const [form, bytes] of savedForms('{\n  "model": "été"\n}\n')) {
    const path = box.write(".claude/settings.json", bytes);
    const { code, stderr } = await box.run(["install", "--user", "--apply"]);
    if (/UTF-16|1252/.test(form)) {
      assertStringIncludes(stderr, "save it as UTF-8");
      assertEquals([code, Deno.readFileSync(path)], [1, bytes]);
    } else {
      const { model, hooks } = JSON.parse(Deno.readTextFileSync(path).trim());
      assert(model === "été" && hooks.SessionEnd, `${form}: ${stderr}`);
    }
  }
});

sandboxTest("accents and spaces in every path change nothing", async (box) => {
  box.root = box.env.SKILL_LEDGER_ROOT = `${box.home}/mes données/l'outil [1]`;
  box.ledger = `${box.root}/ledger`;
  const script = { ...release("s", "1.0.0"), cwd: `${box.home}/café crème` };
  Deno.mkdirSync(script.cwd);
  const path = box.write("sauvegarde e\u0301te\u0301/Séance 1.JSONL", transcript(script));
  await feed(box, payloads(script, path));
  await settle(box);
  assertEquals((await box.json("import", "sauvegarde e\u0301te\u0301")).known, 1);
  box.write("mes données/l'outil [1]/ledger/notes d'été.md", "À lire\n");
  await box.git("-C", box.home, "init", "-q", "--bare", "dépôt nu.git");
  await box.ok("sync", "./dépôt nu.git");
  assertEquals((await box.json("review", "--all"))[0].project, "café crème");
  assertEquals((await ledgerSteps(box)).length, 4);
  await box.assertClean();
});

for (const attributes of [true, false]) {
  const name = `a clone with core.autocrlf works ${attributes ? "with" : "without"} .gitattributes`;
  syncTest(name, async ({ laptop, desktop, remote }: Record<string, Sandbox>) => {
    const id = await threeReleases(laptop);
    await laptop.ok("draft", id, "--with", "builtin", "--apply");
    await laptop.ok("sync", remote);
    const clone = ["clone", "-q", "-c", "core.autocrlf=true", remote, desktop.ledger];
    await desktop.git("-C", desktop.home, ...clone);
    if (!attributes) {
      await desktop.git("rm", "-rq", ".");
      await desktop.git("checkout", "HEAD", "--", ".", ":!.gitattributes");
      assertStringIncludes(Deno.readTextFileSync(candidateFile(desktop, id)), "\r\n");
    }
    assertEquals(await desktop.json("review"), await laptop.json("review"));
    assertEquals(await commits(desktop), await commits(laptop));
    await importAll(desktop, backup("b"));
    await desktop.ok("sync");
    await desktop.assertClean();
    assertFalse((await desktop.git("log", "-p")).includes("\r"));
  });
}

sandboxTest("the scrub patterns of a config apply however it was saved", async (box) => {
  const config = '{\n  "scrub": ["Société-\\\\d+"]\n}\n';
  for (const [index, [form, bytes]] of [...savedForms(config)].entries()) {
    if (form === "Windows-1252") continue;
    box.write("data/config.json", bytes);
    await feed(box, [payloads({ id: `s${index}`, events: ["Bill Société-4471 today"] })[1]]);
    assertStringIncludes(Deno.readTextFileSync(`${box.root}/sessions/s${index}.jsonl`), "today");
  }
  assertFalse(await isOnDisk(box, "é-4471"));
});

sandboxTest("exclude and scrub hold in UTF-16 with decomposed accents", async (box) => {
  const config = JSON.stringify({ scrub: ["Société-[0-9]+"], exclude: ["privé"] }).normalize("NFD");
  box.write("data/config.json", savedForms(config).get("UTF-16LE")!);
  await feed(box, [payloads({ id: "a", events: ["Bill Société-4471 today"] })[1]]);
  await feed(box, [payloads({ id: "b", cwd: "/srv/privé", events: ["Feed the zebra"] })[1]]);
  assert(await isOnDisk(box, "today"));
  assertFalse(await isOnDisk(box, "4471 today"));
  assertFalse(await isOnDisk(box, "zebra"));
});
