/** What the hooks add to a real Claude Code's time, against a scripted model on loopback. @module */
import { settle } from "../../tests/support/hooks.ts";
import { Sandbox } from "../../tests/support/sandbox.ts";
import { medianOf, report } from "./measure.ts";

const CALLS = 50;
const ROUNDS = 5;

/** With no `delayMs` the agent is never idle, so the hooks compete with it for the processor. */
export async function benchAgent(delayMs: number): Promise<void> {
  // Loading this installs the clients.
  const { CLIENTS, Clients, hasClients } = await import("../../tests/support/clients.ts");
  if (!hasClients) return console.log("Claude Code: not measured, since it is not installed");
  const script = Array.from(
    { length: CALLS },
    (_, at) => CLIENTS["claude-code"].shell(`touch ${at}`),
  );
  const [none, wired, waiting] = [0, 1, 2].map(() => new Clients(new Sandbox()));
  for (const { box } of [wired, waiting]) await box.ok("install", "--user", "--apply");
  const settings = `${waiting.box.home}/.claude/settings.json`;
  Deno.writeTextFileSync(
    settings,
    Deno.readTextFileSync(settings).replace(/"async": ?true/g, '"async": false'),
  );

  const sides = [none, wired, waiting].map((clients) => ({ clients, calls: [0], whole: [0] }));
  // The first round warms each home up.
  for (let round = -1; round < ROUNDS; round++) {
    for (const { clients, calls, whole } of sides) {
      const [start, { times }] = [performance.now(), clients.model];
      clients.model.delayMs = round < 0 ? 0 : delayMs;
      const first = times.length;
      await clients.session("claude-code", "Make the files", script);
      whole[Math.max(0, round)] = performance.now() - start;
      calls[Math.max(0, round)] = times.at(-1)! - times[first];
      if (clients !== none) await settle(clients.box);
    }
  }
  for (
    const [what, span] of [[`${CALLS} tool calls`, "calls"], [
      "The whole session",
      "whole",
    ]] as const
  ) {
    const [without, now, waited] = sides.map((side) => medianOf(side[span]));
    report(
      `${what}, with hooks / with none`,
      now,
      without,
      "ms",
      span === "calls" ? 1.05 : undefined,
    );
    report(`${what}, with hooks that it waits for / with none`, waited, without, "ms");
  }
  for (const { clients } of sides) {
    await clients.model.stop();
    Deno.removeSync(clients.box.home, { recursive: true });
  }
}
