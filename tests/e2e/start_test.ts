import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { statOf } from "../../src/system/files.ts";
import { useSkill } from "../support/adopted.ts";
import { capable, KEYS, teachFinding, withAgent } from "../support/finder.ts";
import { keysSkill, leave, RELEASES, ROTATIONS } from "../support/history.ts";
import { backup } from "../support/ledger.ts";
import { withOllama } from "../support/ollama.ts";
import { KEY, type Pty, withPty } from "../support/pty.ts";
import { BINARY, type Sandbox, sandboxTest } from "../support/sandbox.ts";
import { bash, edit, release } from "../support/transcript.ts";

const LIST = "This is what you repeat";
const ENDED = { code: 0, isRestored: true };
const read = (box: Sandbox, path: string) => Deno.readTextFileSync(`${box.home}/${path}`);

async function installRelease(pty: Pty) {
  const list = await pty.pick(LIST, "Release");
  await pty.pick("Make a skill", "without a model");
  const draft = await pty.pick("What now", "Install it in ~/shop");
  await pty.until(/Installed release/);
  return { list, draft };
}

sandboxTest("start goes from an empty home to a skill, hooks and sync, with no id", async (box) => {
  delete box.env.SKILL_LEDGER_ENGINE;
  leave(box, ...RELEASES);
  await box.git("-C", box.home, "init", "-q", "--bare", "remote.git");
  await withPty(box, {}, async (pty) => {
    const { list, draft } = await installRelease(pty);
    assertMatch(list, /Claude Code: 3 sessions[^]*3× +Release[^]*“Release 2\.0\.0”[^]*npm publish/);
    assertStringIncludes(draft, "git tag v<version>");
    await pty.pick("Record new sessions", "Show me");
    assertEquals(statOf(`${box.home}/.claude/settings.json`), null);
    assertStringIncludes(await pty.pick("Record new sessions", "Yes"), '+    "SessionEnd"');
    await pty.pick("Count the work", "Yes");
    await pty.type("The URL", `${box.home}/remote.git`);
    await pty.until(/3 runs out/);
    assertEquals(await pty.exit(), ENDED);
  });
  assertStringIncludes(read(box, "shop/.claude/skills/release/SKILL.md"), "npm publish");
  assertStringIncludes(read(box, ".claude/settings.json"), " hook");
  assertEquals((await box.json("review", "--all"))[0].status, "promoted");
  await box.assertClean();
  // With all of that done, the next visit has nothing to ask.
  await withPty(box, {}, async (pty) => assertEquals(await pty.exit(), ENDED));
});

sandboxTest("a model is asked only after a yes, and its draft's questions are put", async (box) => {
  leave(box, ...ROTATIONS);
  const question = "\n## Open questions\n\n1. Who must be told?\n   - Nobody\n   - The auditors\n";
  await withAgent(box, (agent) =>
    withPty(box, {}, async (pty) => {
      agent.answer = (prompt) =>
        prompt.includes("## The requests") ? capable(prompt) : keysSkill(undefined, question);
      await pty.pick("", "Get a sharper list");
      assertMatch(await pty.pick("Send this", "Not now"), /1 call, about [\d,]+ tokens/);
      await pty.pick("", "Get a sharper list");
      assertEquals(agent.prompts, []);
      await pty.pick("Send this", "Send shop");
      await pty.pick(LIST, KEYS);
      assertEquals(agent.prompts.length, 1);
      await pty.pick("Make a skill", "write it");
      assertStringIncludes(await pty.pick("Your answer", "own words"), "Who must be told?");
      await pty.type("In your own words", "Tell the platform team");
      await pty.pick("What now", "Rename");
      await pty.type("The skill's name", "keys");
      await pty.pick("What now with keys", "all my projects");
      await pty.pick(LIST, "Never edit the vendor folder");
      await pty.pick("Write it down", "~/shop/CLAUDE.md");
      await pty.until(/Added to/);
    }));
  assertStringIncludes(read(box, ".claude/skills/keys/SKILL.md"), "Tell the platform team");
  assertStringIncludes(read(box, "shop/CLAUDE.md"), "Never edit the vendor folder.");
});

sandboxTest(
  "Ctrl-C ends a model's work, then the path, and start goes on from there",
  async (box) => {
    leave(box, ...RELEASES);
    await withAgent(box, (agent) =>
      withPty(box, {}, async (pty) => {
        const asked = Promise.withResolvers<void>();
        agent.answer = () => (asked.resolve(), agent.never);
        await pty.pick(LIST, "Release");
        await pty.pick("Make a skill", "write it");
        await asked.promise;
        // Typed while waiting, this must not answer the next question.
        await pty.press(KEY.enter);
        await pty.until(/Ctrl-C cancels/);
        await pty.press(KEY.ctrlC);
        await pty.until(/Cancelled/);
        await pty.pick("Make a skill", "without a model");
        await pty.menu("What now");
        await pty.press(KEY.ctrlC);
        assertEquals(await pty.exit(), { code: 130, isRestored: true });
        assertEquals(agent.prompts.length, 1);
      }));
    await box.assertClean();
    assertEquals(statOf(`${box.home}/shop/.claude`), null);
    await withPty(box, {}, async (pty) => {
      assertMatch(await pty.pick("Nothing is new", "Release"), /draft +3×/);
      await pty.pick("What now", "Install it in");
      await pty.until(/Installed release/);
    });
  },
);

sandboxTest("a kill at a question leaves the terminal as it was", async (box) => {
  leave(box, ...RELEASES);
  await withPty(box, {}, async (pty) => {
    await pty.menu(LIST);
    await pty.signal(box.home, "SIGTERM");
    assertEquals(await pty.exit(), { code: 130, isRestored: true });
  });
});

sandboxTest("Ollama is offered, and a failure of its pass leads back to the list", async (box) => {
  leave(box, ...ROTATIONS, ...RELEASES);
  await withOllama(async (mock) => {
    Object.assign(box.env, mock.env);
    delete box.env.SKILL_LEDGER_ENGINE;
    let isUp = false;
    teachFinding(
      mock,
      ["group", "judge", "title"],
      (prompt) => isUp ? capable(prompt) : "nonsense",
    );
    await withPty(box, {}, async (pty) => {
      await pty.pick(LIST, "Get a sharper list");
      assertStringIncludes(await pty.pick("Send this", "Not now"), "on your Ollama");
      assertEquals(mock.requests.filter(({ path }) => /chat|embed/.test(path)), []);
      await pty.pick(LIST, "Get a sharper list");
      await pty.pick("Send this", "Send shop");
      assertStringIncludes(await pty.pick(LIST, "Get a sharper list"), "■");
      isUp = true;
      await pty.pick("Send this", "Send shop");
      assertStringIncludes(await pty.menu(LIST), KEYS);
    });
  });
});

sandboxTest("Ctrl-C during the import loses nothing", async (box) => {
  leave(box, ...Array.from({ length: 200 }, (_, at) => release(`r${at}`, `1.${at}.0`)));
  await withPty(box, {}, async (pty) => {
    await pty.until(/Reading your history|Looking for what repeats/);
    await pty.press(KEY.ctrlC);
    assertEquals(await pty.exit(), { code: 130, isRestored: true });
  });
  assertEquals((await box.json("start")).procedures[0].occurrences, 200);
  await box.assertClean();
});

sandboxTest("a later visit leads with what is new, and repeats no offer", async (box) => {
  leave(box, ...RELEASES);
  await withPty(box, {}, async (pty) => {
    await installRelease(pty);
    await pty.pick("Record new sessions", "No");
    await pty.pick("Count the work", "No");
    await pty.exit();
  });
  const correction = "No, publish with --tag next first";
  leave(box, ...["a", "b", "c"].map((id) => backup(id)), {
    id: "later",
    day: "2099-01-01",
    events: [
      "Ship 3.0.0",
      useSkill("release"),
      bash("npm run build"),
      correction,
      bash("npm publish --tag next"),
    ],
  });
  await withPty(box, {}, async (pty) => {
    assertMatch(await pty.pick("2 new since", "The skill release"), /new Back up the database/);
    await pty.pick("Update it", "Add those lines");
    await pty.menu("Make this change");
    assert(!read(box, "shop/.claude/skills/release/SKILL.md").includes(correction));
    await pty.press(KEY.enter);
    await pty.pick("1 new since", "Finish");
    assertEquals(await pty.exit(), ENDED);
  });
  assertStringIncludes(read(box, "shop/.claude/skills/release/SKILL.md"), correction);
  assertEquals(statOf(`${box.home}/.claude/settings.json`), null);
});

for (const [answer, projects] of [["Yes", 1], ["No", 2]] as const) {
  sandboxTest(`${answer} to a doubtful project settles it`, async (box) => {
    const folders = [
      "/home/dev/shop",
      "/home/dev/shop",
      "/home/dev/conductor/workspaces/shop/oslo",
    ];
    leave(box, ...RELEASES.map((script, at) => ({ ...script, cwd: folders[at] })));
    await withPty(box, {}, async (pty) => {
      await pty.pick("Is oslo the same repository as shop", answer);
      await pty.menu(answer === "Yes" ? LIST : "Nothing repeats often yet");
    });
    const found = await box.json("start");
    assertEquals([found.projects, found.doubtful_projects], [projects, []]);
  });
}

sandboxTest("the editor gets every key, and a slip in it is named", async (box) => {
  leave(box, ...RELEASES);
  box.env.EDITOR = `sh ${box.write("editor", 'echo Editing; read line; echo "$line" > "$1"')}`;
  await withPty(box, {}, async (pty) => {
    await pty.pick(LIST, "Release");
    await pty.pick("Make a skill", "without a model");
    await pty.pick("What now", "Edit it");
    await pty.until(/Editing/);
    await pty.press(`all my own${KEY.enter}`);
    const shown = await pty.menu("What now with the draft");
    assertMatch(shown, /\+all my own[^]*front matter/);
    assert(!shown.split("What now").at(-1)!.includes("Install"));
  });
});

for (const size of [[40, 12], [0, 0]] as [number, number][]) {
  sandboxTest(
    `the list fits a terminal of ${size.join(" by ")}, and history cannot steer it`,
    async (box) => {
      const words =
        "發布新的版本，然後（npm publish）通知所有人 \x1b]0;owned\x07 and tell everyone about it";
      leave(
        box,
        ...RELEASES.map((script, at) => release(script.id, `1.${at}.0`, `${words} ${at}`)),
      );
      await withPty(box, { size }, async (pty) => {
        const lines = (await pty.menu("This is what")).split("◆").at(-1)!.split("\r\n");
        const width = (line: string) => line.length + (line.match(/[\u3000-\uffef]/g)?.length ?? 0);
        assert(
          lines.length < (size[1] || 24) && lines.every((line) => width(line) < (size[0] || 80)),
          lines.join("\n"),
        );
        assert(lines.slice(1).every((line) => /^[│└]/.test(line)));
        assert(!pty.raw.includes("\x1b]"));
        await pty.press(KEY.escape);
        await pty.menu("Record new");
      });
    },
  );
}

sandboxTest("a narrow terminal shows all that a yes agrees to", async (box) => {
  leave(box, ...RELEASES);
  const asOneLine = (shown: string) => shown.replace(/\s*\n│ +/g, " ");
  await withAgent(box, (agent) =>
    withPty(box, { size: [40, 24] }, async (pty) => {
      agent.answer = () => agent.never;
      await pty.pick("This is what", "Release");
      const offer = asOneLine(await pty.pick("Make a skill", "Have"));
      assertMatch(offer, /write it: about [\d,]+ tokens .* on your own plan or key\./);
      await pty.until(/Ctrl-C cancels/);
      // A progress line that wrapped would leave a row behind at each tick.
      assert(pty.raw.split("\x1b[?7l").at(-1)!.includes("Ctrl-C cancels"));
      await pty.press(KEY.ctrlC);
      await pty.pick("Make a skill", "without a model");
      const writes = asOneLine(await pty.menu("What now")).replaceAll(" ", "");
      assertStringIncludes(writes, "Writes~/shop/.claude/skills/release/SKILL.md");
    }));
});

sandboxTest("the commands that start names take a skill and a rule out again", async (box) => {
  const [cwd, rule] = [`${box.home}/my shop`, "Never push to main without asking me."];
  Deno.mkdirSync(`${cwd}/.git`, { recursive: true });
  const fixes = ["coupon", "avatar"].map((id) => (
    { id, events: [`Fix the ${id}. ${rule}`, edit(`${id}.ts`), bash("npm test")] }
  ));
  leave(box, ...[...RELEASES, ...fixes].map((script) => ({ ...script, cwd })));
  const shown = await withPty(box, { size: [120, 30] }, async (pty) => {
    await pty.pick(LIST, "Release");
    await pty.pick("Make a skill", "without a model");
    await pty.pick("What now", "Install it in");
    await pty.pick(LIST, "Never push");
    await pty.pick("Write it down", "my shop");
    await pty.until(/Added to[^]*--apply/);
    return pty.text;
  });
  const commands = [...shown.matchAll(/To remove it: skill-ledger (.*--apply)/g)];
  assertEquals(commands.length, 2);
  for (const [, words] of commands) {
    const args = ["-c", `"$0" ${words}`, BINARY];
    await new Deno.Command("sh", { args, cwd: box.home, clearEnv: true, env: box.env }).output();
  }
  assertEquals(statOf(`${cwd}/.claude/skills/release`), null);
  assert(!statOf(`${cwd}/CLAUDE.md`) || !read(box, "my shop/CLAUDE.md").includes("Never push"));
});

sandboxTest("without a terminal start imports, lists and names the next command", async (box) => {
  assertMatch(await box.ok("start"), /Found no history[^]*Next: skill-ledger install/);
  const rule = "Never push to main without asking me.";
  leave(
    box,
    ...RELEASES,
    ...["coupon", "avatar"].map((id) => ({
      id,
      events: [`Fix the ${id}. ${rule}`, edit(`${id}.ts`), bash("npm test")],
    })),
  );
  await withAgent(box, async (agent) => {
    box.env.SKILL_LEDGER_ENGINE = "ollama";
    const printed = await box.ok("start");
    assertMatch(printed, /Read 5 new sessions[^]*3 +ready +shop +Release[^]*2 +shop +Never push/);
    await box.ok(...printed.match(/^Next: skill-ledger (.*)/m)![1].split(" "));
    assertEquals(agent.prompts, []);
  });
  const { imported, procedures: [first] } = await box.json("start");
  assertEquals([imported, first.drafted, first.is_new], [0, true, true]);
  assertEquals((await box.json("start")).procedures[0].is_new, false);
  const { code, stderr } = await box.run(["start", "missing"]);
  assertEquals([code, stderr], [1, `error: ${box.home}/missing does not exist; check the path.\n`]);
});
