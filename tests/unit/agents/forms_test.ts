import { assert, assertEquals } from "@std/assert";
import { SETUPS } from "../../../src/agents/setups.ts";
import { hookAgent } from "../../../src/agents/hooks.ts";
import { Turns } from "../../../src/agents/reading/turns.ts";
import { readTranscript } from "../../../src/agents/transcripts.ts";
import { makeScrub } from "../../../src/session/scrub/scrub.ts";
import { UserError } from "../../../src/system/errors.ts";
import { forSeeds, jsonText, mutated } from "../../support/fuzz.ts";
import { FORMS, type Said } from "../../support/other_sessions.ts";
import { outline, readStrictly } from "../../support/reading.ts";
import { sandboxTest } from "../../support/sandbox.ts";
import { savedForms } from "../../support/saved_forms.ts";

const TOKEN = `ghp_${"a1B2".repeat(9)}`;
const TURNS: Said[] = [
  [0, "Release 1.0", "!make dist", "make build"],
  [1, `Publish it with ${TOKEN}`, `gh auth login --with-token ${TOKEN}`],
];
const idsOf = ({ turns }) => turns.flatMap(({ steps }) => steps.map(({ id }) => id));

for (const [form, write] of Object.entries(FORMS)) {
  sandboxTest(
    `${form}: prompts, outcomes and secrets, and ids that only a fork shares`,
    async (box) => {
      const session = await readStrictly(write(box, "a", TURNS));
      const [first, second] = outline(session);
      assertEquals(first, ["Release 1.0", "failed shell make dist", "ok shell make build"]);
      assertEquals([second.length, session.turns[1].at], [2, "2026-03-02T09:01:00.000Z"]);
      assert(!JSON.stringify(session).includes(TOKEN));
      assertEquals(session.cwd, form.includes("first document") ? "" : "/home/dev/shop");

      assertEquals(idsOf(await readStrictly(write(box, "fork", TURNS))), idsOf(session));
      const later = await readStrictly(write(box, "later", [[5, "Release 1.0", "!make dist"]]));
      assertEquals(new Set([...idsOf(session), ...idsOf(later)]).size, 4);
    },
  );

  if (/database|files/.test(form)) continue;
  sandboxTest(`${form}: reads the same however it is saved`, async (box) => {
    const path = write(box, "a", TURNS);
    const clean = await readStrictly(path);
    for (const [name, bytes] of savedForms(Deno.readTextFileSync(path))) {
      Deno.writeFileSync(path, bytes);
      assertEquals(await readStrictly(path), clean, name);
    }
  });

  if (/page/.test(form)) continue;
  sandboxTest(`${form}: a command given as a tool's name is scrubbed`, async (box) => {
    const path = write(box, "a", TURNS);
    const named = `"gh auth login --with-token ${TOKEN}"`;
    Deno.writeTextFileSync(path, Deno.readTextFileSync(path).replace(/"(?:bash|shell)"/g, named));
    const { tool } = (await readStrictly(path)).turns[0].steps[0];
    assert(tool.startsWith("gh_auth_login") && !tool.includes("a1B2"), tool);
  });

  sandboxTest(`${form}: odd values give a session or a refusal`, async (box) => {
    const path = write(box, "a", TURNS);
    const text = Deno.readTextFileSync(path).trim();
    const rows = (path.endsWith(".json") ? [text] : text.split("\n")).map((row) => JSON.parse(row));
    let read = 0;
    await forSeeds(60, 1000, async (random) => {
      Deno.writeTextFileSync(
        path,
        rows.map((row) => jsonText(mutated(row, random, 15))).join("\n"),
      );
      const session = await readTranscript(path, { scrub: makeScrub(), warn() {} }).catch(
        (error) => {
          if (!(error instanceof UserError)) throw error;
        },
      );
      if (session) read++;
    });
    assert(read > 3);
  });
}

Deno.test("a counted id is told apart by its turn, whatever is scrubbed from the prompt", () => {
  const idAt = (time, prompt, { asked = 1000, patterns = [] } = {}) => {
    const turns = new Turns(makeScrub(patterns));
    turns.prompt(prompt, asked);
    return turns.callId("functions.bash:0", time, 0);
  };
  const id = idAt(2345, "Back up zebra");
  assertEquals(idAt(2345, "Back up zebra", { patterns: ["zebra"] }), id);
  assert(idAt(2345, "Back up zebra", { asked: 1001 }) !== id);
  for (const coarse of [2000, undefined]) assert(idAt(coarse, "Fix 1") !== idAt(coarse, "Fix 2"));
});

Deno.test("every agent in the table has a payload reader in its folder", async () => {
  for (const { agent } of SETUPS) {
    const { readPayload } = await hookAgent(agent, {});
    const payload = { hook_event_name: "SessionEnd", session_id: "s", cwd: "/shop" };
    assertEquals(readPayload(payload, (text) => text), {
      session: "s",
      cwd: "/shop",
      event: "end",
    });
  }
});
