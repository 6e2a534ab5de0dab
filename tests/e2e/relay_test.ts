import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { capable, KEYS, procedure } from "../support/finder.ts";
import { keysSkill, leave, ROTATIONS, wordySessions } from "../support/history.ts";
import { commits } from "../support/ledger.ts";
import { type Sandbox, sandboxTest } from "../support/sandbox.ts";

async function question(box: Sandbox, ...job: string[]) {
  const { key, pages, text } = await box.json("relay", ...job);
  const texts = [text];
  while (texts.length < pages) {
    texts.push((await box.json("relay", ...job, "--page", `${texts.length + 1}`)).text);
  }
  const answer = (reply: unknown, given = key) =>
    box.run(["relay", ...job, "--answer", given], {
      stdin: typeof reply === "string" ? reply : JSON.stringify(reply),
    });
  return { prompt: texts.join(""), texts, answer };
}

async function foundKeys(box: Sandbox) {
  leave(box, ...ROTATIONS);
  await box.ok("start");
  const { prompt, answer } = await question(box, "find");
  await answer(capable(prompt));
  return (await box.json("start")).procedures.find(({ title }) => title === KEYS).id;
}

sandboxTest(
  "relay pages the question of --with agent, and checks the answer alike",
  async (box) => {
    leave(box, ...ROTATIONS, ...wordySessions());
    await box.ok("start");
    const before = await commits(box);
    const { prompt, texts, answer } = await question(box, "find");
    assertEquals([prompt], (await box.json("mine", "--with", "agent")).prompts);
    assert(texts.length > 1 && texts.every(({ length }) => length < 25_000));
    assertMatch(await box.ok("relay", "find"), /relay find --page 2\n$/);

    const refusals = [
      ["Sure!", "holds no JSON"],
      ['{"procedures": [', "did not finish"],
      [{ procedures: [procedure("Invented", [9001, 9002, 9003])], rules: [] }, "unknown ids"],
    ];
    for (const [reply, why] of refusals) {
      const { code, stderr } = await answer(reply);
      assertEquals(code, 1);
      assertStringIncludes(stderr, why);
    }
    assertStringIncludes((await answer(capable(prompt), "00000000")).stderr, "was not used");
    assertEquals(await commits(box), before);

    const reply = capable(prompt);
    reply.rules[0].quotes[0].text = "words that nobody said";
    assertMatch((await answer(reply)).stdout, /4× +skill +shop +Rotate[^]*1 false quotation/);
    assertEquals(await commits(box), before + 1);
    assertStringIncludes(await box.ok("relay", "find"), "nothing new to send");
  },
);

sandboxTest("a relayed draft gets its findings back once, and no secret is kept", async (box) => {
  const id = await foundKeys(box);
  const first = await question(box, "draft", id);
  assertEquals(first.prompt, (await box.json("draft", id, "--with", "agent")).sending.prompt);
  assertStringIncludes((await first.answer("I would rather not.")).stderr, "is no SKILL.md");

  const secret = "ghp_" + "a1B2c3D4e5".repeat(4).slice(0, 36);
  const invented = keysSkill("keyctl wipe --all", `\nUse the token ${secret}.\n`);
  assertStringIncludes((await first.answer(invented)).stdout, "--answer");
  assertEquals((await box.exec("grep", ["-r", secret, box.root])).code, 1);
  const second = await question(box, "draft", id);
  assertStringIncludes(second.prompt, "keyctl wipe --all");
  assertStringIncludes((await second.answer(keysSkill())).stdout, "Wrote");
  const text = Deno.readTextFileSync(`${box.ledger}/drafts/${id}/SKILL.md`);
  assertMatch(text, /writer: "?agent[^]*keyctl generate/);
  assertEquals((await question(box, "draft", id)).prompt.includes("keyctl wipe"), false);
});

sandboxTest("relay names each mistake in its use", async (box) => {
  leave(box, ...ROTATIONS);
  await box.ok("start");
  const mistakes = [
    [["draft"], "relay draft ID"],
    [["find", "--page", "9"], "has 1 page"],
    [["find", "--answer", "abc"], "nothing on stdin"],
  ];
  for (const [args, message] of mistakes) {
    const { code, stderr } = await box.run(["relay", ...args]);
    assertEquals(code, 2);
    assertStringIncludes(stderr, message);
  }
});
