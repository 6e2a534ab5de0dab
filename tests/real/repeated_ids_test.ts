import { assertEquals } from "@std/assert";
import { type Agent, CLIENTS, clientTest } from "../support/clients.ts";
import { settle } from "../support/hooks.ts";

const COMMANDS = ["mkdir one", "mkdir two", "mkdir two", "touch two/file"];
const OUTCOMES = ["ok", "ok", "failed", "ok"];

async function storedSteps(box) {
  const rows = await box.json("review", "--all");
  const shown = await Promise.all(rows.map(({ id }) => box.json("show", id)));
  return shown.flatMap(({ runs }) => runs)
    .map(({ steps }) => steps.map(({ text, outcome }) => `${outcome} ${text}`));
}

for (const agent of Object.keys(CLIENTS) as Agent[]) {
  clientTest(`${agent}: calls that share an id are all kept, once`, async (box, clients) => {
    await box.ok("install", "--user", "--agent", agent, "--apply");
    if (agent === "codex") await clients.trustCodexHooks();
    const script = COMMANDS.map((command) => ({ ...CLIENTS[agent].shell(command), id: "call_0" }));
    await clients.session(agent, "Make the folders", script);
    const expected = [COMMANDS.map((command, at) => `${OUTCOMES[at]} ${command}`)];
    await settle(box);
    assertEquals(await storedSteps(box), expected, "by hooks");
    await box.ok("import");
    assertEquals(await storedSteps(box), expected, "by hooks, then imported");
    box.env.SKILL_LEDGER_ROOT = `${box.home}/imported`;
    await box.ok("import");
    assertEquals(await storedSteps(box), expected, "imported");
  });
}
