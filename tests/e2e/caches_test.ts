import { assert, assertEquals } from "@std/assert";
import { forSeeds, garbled, jsonText, LONG, mutated } from "../support/fuzz.ts";
import { snapshot } from "../support/interrupted.ts";
import { backup, importAll, rewrite, save, statusOf, threeReleases } from "../support/ledger.ts";
import { sandboxTest } from "../support/sandbox.ts";
import { bareRemote } from "../support/sync.ts";
import { release } from "../support/transcript.ts";

sandboxTest("a damaged cache or note changes no answer and no commit", async (box) => {
  box.env.SKILL_LEDGER_LARGE_LEDGER = "0";
  const cwd = box.write("shop/README.md", "").replace(/\/README.md$/, "");
  await box.git("-C", cwd, "init", "-q");
  // So many that their candidate is abridged.
  const scripts = Array.from({ length: 60 }, (_, n) => ({ ...release(`r${n}`, `1.${n}.0`), cwd }));
  await importAll(box, ...scripts);
  await box.ok("sync", await bareRemote(box));
  const [{ id }] = await box.json("review");
  save(box, { ...backup("new"), cwd });
  const notes = (await box.exec("find", ["data", "-name", "*.json"])).stdout.trim().split("\n");
  assert(notes.length >= 6, notes.join());
  notes.push("data/ledger/.git/skill-ledger-unmet.json");
  box.write(notes.at(-1)!, JSON.stringify([id]));
  const texts = notes.map((name) => Deno.readTextFileSync(`${box.home}/${name}`));
  const restore = await snapshot(box);
  const catalog = ["index", "rows", `rosters/${id}`].map((name) =>
    `${box.root}/cache/catalog/${name}`
  );

  async function outcome() {
    const shown = [await box.json("review"), await box.json("show", id)];
    await box.ok("import", "transcripts/new.jsonl");
    await box.ok("import", "transcripts");
    await box.ok("sync");
    const rows = await box.json("review", "--all");
    await box.assertClean();
    return [
      shown,
      rows,
      await box.git("rev-parse", "HEAD^{tree}"),
      await box.git("log", "--format=%s"),
    ];
  }
  const expected = await outcome();
  const whole = ["", "null", "[[]]", '{"a":null}', ...LONG ? ["7", '"a"', "[]", "{}", "[7]"] : []];
  for (const text of whole) {
    await restore();
    for (const name of notes) box.write(name, text);
    assertEquals(await outcome(), expected, text);
  }
  await forSeeds(4, 60, async (random) => {
    await restore();
    notes.forEach((name, index) =>
      rewrite(`${box.home}/${name}`, () => {
        if (random.below(4) === 0) return garbled(texts[index], random, ["0", "a"]);
        const rarity = Math.max(3, texts[index].length >> 7);
        return jsonText(mutated(JSON.parse(texts[index]), random, rarity));
      })
    );
    assertEquals(await outcome(), expected);
  });
  let tries = 0;
  await forSeeds(4, 60, async (random) => {
    await restore();
    const path = catalog[tries++ % catalog.length];
    const bytes = Deno.readFileSync(path);
    const at = random.below(bytes.length);
    const harm = random.pick(["flip", "flip", "zero", "cut"]);
    if (harm === "flip") bytes[at] ^= 1 << random.below(8);
    if (harm === "zero") bytes.fill(0, at, at + 4096);
    Deno.writeFileSync(path, harm === "cut" ? bytes.subarray(0, at) : bytes);
    assertEquals(await outcome(), expected, `${harm} at ${at} of ${path}`);
  });
});

sandboxTest("a catalog of another commit is not believed", async (box) => {
  box.env.SKILL_LEDGER_LARGE_LEDGER = "0";
  const id = await threeReleases(box);
  await box.exec("cp", ["-a", "data/cache", "earlier"]);
  await box.ok("dismiss", id);
  for (const names of [["rows"], ["index"], ["index", "rows", "shortlist.json"]]) {
    await box.exec("cp", [...names.map((name) => `earlier/catalog/${name}`), "data/cache/catalog"]);
    assertEquals([await statusOf(box, id), await box.json("review")], ["dismissed", []]);
  }
});
