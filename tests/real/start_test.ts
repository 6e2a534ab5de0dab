import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { CLIENTS, clientTest } from "../support/clients.ts";
import { capable, KEYS } from "../support/finder.ts";
import { keysSkill, leave, ROTATIONS, wordySessions } from "../support/history.ts";

/** Yields commands, and is given what each printed. It knows nothing that it was not shown. */
type Acting<T = void> = Generator<string, T, string>;

function* answering(output: string, reply: (question: string) => string): Acting<string> {
  let question = output;
  for (let next; (next = /Read on before you answer: (.*)/.exec(output));) {
    question += output = yield next[1];
  }
  const [, command] = /like this:\n([^]*?\nEND_OF_REPLY)/.exec(output) ?? [];
  assert(command, output);
  return yield command.replace("\n…\n", () => `\n${reply(question).trimEnd()}\n`);
}

function* followTheCommand(): Acting {
  const { here } = JSON.parse(yield "skill-ledger start --json");
  const question = yield `skill-ledger relay find --project ${here.id}`;
  assertMatch(question, /page 1 of [2-9]/);
  const found = yield* answering(question, (text) => JSON.stringify(capable(text), null, 1));
  assertStringIncludes(found, "Found 1 procedure and 1 rule");
  const { procedures } = JSON.parse(yield "skill-ledger start --json");
  const { id } = procedures.find(({ title }) => title === KEYS);
  const brief = yield `skill-ledger relay draft ${id}`;
  const findings = yield* answering(brief, () => keysSkill('keyctl wipe "$(date)"'));
  assertStringIncludes(findings, "keyctl wipe");
  assertStringIncludes(yield* answering(findings, () => keysSkill()), "Wrote");
  yield `skill-ledger promote ${id}`;
  assertStringIncludes(yield `skill-ledger adopt ${id} --apply`, "Installed");
}

function lastResult(request: string): string {
  const blocks = JSON.parse(request).messages.flatMap(({ content }) => content);
  const { content = "" } = blocks.findLast(({ type }) => type === "tool_result") ?? {};
  return (content.map?.(({ text }) => text).join("") ?? content).split("<system-reminder>")[0];
}

clientTest(
  "/skill-ledger-start reaches a skill, with Claude Code as the model",
  async (box, clients) => {
    const { model, project } = clients;
    leave(box, ...ROTATIONS, ...wordySessions());
    await box.ok("install", "--user", "--apply");
    // A second agent would fail.
    box.env.SKILL_LEDGER_AGENT = "/nowhere";
    const acting = followTheCommand();
    let [isDone, failure]: [boolean, unknown] = [false, undefined];
    model.improvise = (request) => {
      try {
        const { value, done } = acting.next(lastResult(request));
        isDone = done === true;
        return value ? CLIENTS["claude-code"].shell(value) : undefined;
      } catch (error) {
        failure = new Error(lastResult(request).slice(-2000), { cause: error });
      }
    };
    const [first] = await clients.session("claude-code", "/skill-ledger-start");
    if (failure) throw failure;
    assert(isDone);
    assertStringIncludes(first, "You are the model here");
    const skill = Deno.readTextFileSync(`${project}/.claude/skills/rotate-keys/SKILL.md`);
    assertMatch(skill, /writer: "?agent[^]*keyctl generate/);

    const [request] = await clients.session("claude-code", "The keys expire soon");
    assertStringIncludes(request, "Rotate the signing keys. Use when keys expire.");
  },
);

clientTest("/skill-ledger-start may read unasked, but not install", async (box, clients) => {
  const { model, project } = clients;
  leave(box, ...ROTATIONS);
  await box.ok("install", "--user", "--apply");
  model.script = ["start --json", "relay find", "adopt 0 --apply"]
    .map((words) => CLIENTS["claude-code"].shell(`skill-ledger ${words}`));
  const args = ["-p", "--permission-mode", "default"];
  await box.exec("claude", args, { cwd: project, stdin: "/skill-ledger-start" });
  const [list, question, adoption] = model.requests.slice(-3).map(lastResult);
  assertEquals(JSON.parse(list).imported >= ROTATIONS.length, true);
  assertStringIncludes(question, "End of the question");
  assertMatch(adoption, /approval|permission/i);
});
