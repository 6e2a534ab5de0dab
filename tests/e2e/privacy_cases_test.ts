/** The sessions in fixtures/cases that hold a secret or a user's name, by import and by hook. @module */
import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { entriesOf } from "../../src/system/files.ts";
import { feed, settle } from "../support/hooks.ts";
import { importAll } from "../support/ledger.ts";
import { REPO, sandboxTest } from "../support/sandbox.ts";
import { bareRemote, holds } from "../support/sync.ts";
import { release } from "../support/transcript.ts";

/** What must be nowhere, and what must be in the runs and in any draft. */
const CASES = {
  "secret-piped": [["FAKEpw"], ["| gh secret set DEPLOY_TOKEN", "CLIENT_SECRET production"]],
  "secret-markdown-bold": [["FAKEpw"], ["**User:** demo"]],
  "secret-non-ascii": [["FAKEpw", "Поддельный"], ["пароль: [REDACTED:credential]"]],
  "secret-browser-type": [["FAKEpw"], ["Password field"]],
  "secret-supabase-prefix": [["fake_0a"], ["./seed [REDACTED:prefixed-token]"]],
  "secret-bold-blocks-sync": [["FAKEpw"], ["Release it"]],
  "false-redaction": [["REDACTED"], [
    "--secret id=npmrc,src=.npmrc",
    "auth.existingSecret=app-auth",
    "ssh -i key.pem ubuntu@prod.example.com ./reload",
  ]],
  "home-path": [["home-dev", "home/dev"], ["~-shop/tasks", "file://$PWD/index", "-I$HOME/include"]],
};

/** The events that the agent would have sent while it wrote the transcript. */
function payloadsOf(path) {
  const rows = Deno.readTextFileSync(path).trim().split("\n").map((line) => JSON.parse(line));
  const events = rows.flatMap(({ message: { content } }) => {
    if (typeof content === "string") {
      return { hook_event_name: "UserPromptSubmit", prompt: content };
    }
    const [{ type, id, name, input, text }] = content;
    if (type === "text") return { hook_event_name: "Stop", last_assistant_message: text };
    const call = { tool_name: name, tool_input: input, tool_use_id: id, tool_response: {} };
    return type === "tool_use" ? { hook_event_name: "PostToolUse", ...call } : [];
  });
  const [{ sessionId: session_id, cwd }] = rows;
  return [...events, { hook_event_name: "SessionEnd" }]
    .map((event) => JSON.stringify({ session_id, cwd, ...event }));
}

const WAYS = {
  import: (box, files) => box.ok("import", ...files),
  async hook(box, files) {
    await feed(box, files.flatMap(payloadsOf));
    await settle(box);
  },
};

for (const [name, [gone, kept]] of Object.entries(CASES)) {
  for (const [way, record] of Object.entries(WAYS)) {
    sandboxTest(`${name}, by ${way}`, async (box) => {
      const folder = `${REPO}/fixtures/cases/${name}`;
      const files = entriesOf(folder).map((file) => `${folder}/${file.name}`);
      await record(box, files);
      const texts = [(await box.exec("grep", ["-rh", "", `${box.ledger}/runs`])).stdout];
      if (files.length === 3) {
        const [{ id }] = await box.json("review", "--all");
        await box.ok("draft", id, "--apply");
        texts.push(Deno.readTextFileSync(`${box.ledger}/drafts/${id}/SKILL.md`));
      }
      for (const text of texts) for (const part of kept) assertStringIncludes(text, part);

      const remote = await bareRemote(box);
      assertEquals((await box.json("sync", remote)).stopped, null);
      for (const part of gone) {
        assertFalse(await holds(box, part, box.ledger, remote), part);
        // This machine's own notes say where each project's folder is.
        if (name !== "home-path") assertFalse(await holds(box, part), part);
      }
    });
  }
}

sandboxTest(
  "a secret that shows only in a title is redacted there, and sync goes on",
  async (box) => {
    const prompt = "Release it with DEPLOY_TO**KEN**=`FAKE`pw01-x9";
    await importAll(box, ...["a", "b", "c"].map((id, at) => release(id, `1.${at}.0`, prompt)));
    const [{ title }] = await box.json("review");
    assertEquals(title, "Release it with DEPLOY_TOKEN=[REDACTED:credential]");
    assertEquals((await box.json("sync", await bareRemote(box))).stopped, null);
    assertFalse(await holds(box, "FAKEpw"));
  },
);
