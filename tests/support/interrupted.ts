/** The commands that write, each with a data folder to start from and a check of what is left. @module */
import { assert, assertEquals } from "@std/assert";
import { removeIfThere, statOf } from "../../src/system/files.ts";
import { feed, sessionFiles } from "./hooks.ts";
import { backup, importAll, save, threeReleases } from "./ledger.ts";
import type { Sandbox } from "./sandbox.ts";
import { bareRemote } from "./sync.ts";
import { payloads, release } from "./transcript.ts";

async function oneDecision(box: Sandbox) {
  const id = await threeReleases(box);
  await box.ok("promote", id);
  return id;
}

/** Each fills a sandbox, and gives the command line to interrupt. */
export const WRITERS: Record<string, (box: Sandbox) => Promise<string[]> | string[]> = {
  "the first import": (box) => ["import", save(box, release("a", "1.0.0")), save(box, backup("b"))],
  async "an import"(box) {
    await oneDecision(box);
    return [
      "import",
      ...[release("d", "3.0.0"), backup("e"), backup("f")].map((s) => save(box, s)),
    ];
  },
  async "a fold"(box) {
    await oneDecision(box);
    for (const script of [release("d", "3.0.0"), backup("e")]) {
      await feed(box, payloads(script).slice(1, -2));
    }
    for (const name of sessionFiles(box)) Deno.utimeSync(`${box.root}/sessions/${name}`, 1, 1);
    return ["fold-pending", "--now"];
  },
  "a decision": async (box) => ["dismiss", await oneDecision(box)],
  async "an import into a large ledger"(box) {
    box.env.SKILL_LEDGER_LARGE_LEDGER = "0";
    await oneDecision(box);
    return ["import", save(box, release("d", "3.0.0"))];
  },
  "a draft": async (box) => ["draft", await oneDecision(box), "--with", "builtin", "--apply"],
  async "a sync"(box) {
    const remote = await bareRemote(box);
    const id = await threeReleases(box);
    await box.ok("sync", remote);
    const other = ["--root", `${box.home}/other`];
    await box.ok(...other, "import", save(box, backup("e")));
    await box.ok(...other, "sync", remote);
    await box.ok("promote", id);
    await importAll(box, release("d", "3.0.0"));
    return ["sync"];
  },
};

/** Keeps the data folder and any remote, and gives a function that puts them back. */
export async function snapshot(box: Sandbox) {
  const names = ["data", "remote.git"].filter((name) => statOf(`${box.home}/${name}`));
  Deno.mkdirSync(`${box.home}/snapshot`);
  await box.exec("cp", ["-a", ...names, "snapshot"]);
  return async () => {
    for (const name of names) removeIfThere(`${box.home}/${name}`);
    assertEquals((await box.exec("cp", ["-a", "snapshot/.", "."])).code, 0);
  };
}

async function gitLines(box: Sandbox, ...args: string[]) {
  const { stdout } = await box.exec("git", ["--git-dir", `${box.ledger}/.git`, ...args]);
  return stdout.split("\n").filter(Boolean);
}

/** What is committed, but for the ids and times of decisions, which differ on every try. */
async function contentOf(box: Sandbox) {
  const files = await gitLines(box, "ls-tree", "-r", "--name-only", "HEAD");
  return {
    files: files.filter((path) => !path.startsWith("decisions/")),
    runs: await gitLines(box, "ls-tree", "HEAD", "runs"),
    facts: (await gitLines(box, "grep", "-hE", "^(kind|status|occurrences): ", "HEAD")).sort(),
    waiting: sessionFiles(box).filter((name) => !name.startsWith(".")),
  };
}

/** Prepares a writer. `undisturbed` runs it to its end, which sets what every try must come to. */
export async function trialOf(
  box: Sandbox,
  writer: string,
  undisturbed: (args: string[]) => Promise<unknown> = (args) => box.ok(...args),
) {
  Deno.mkdirSync(box.root);
  const args = await WRITERS[writer](box);
  const [history, before] = [await gitLines(box, "rev-list", "HEAD"), await contentOf(box)];
  const restore = await snapshot(box);
  await undisturbed(args);
  const after = await contentOf(box);
  assert(JSON.stringify(before) !== JSON.stringify(after));

  async function assertRecovers(acknowledged: boolean) {
    assertEquals((await box.run(["stats"])).code, 0);
    if (statOf(`${box.ledger}/.git`)) await box.assertClean();
    const isDone = JSON.stringify(await contentOf(box)) === JSON.stringify(after);
    assert(isDone || !acknowledged, "acknowledged work was lost");
    // A second draft is refused, as it is after any first one.
    if (!(isDone && args[0] === "draft")) await box.ok(...args);
    assertEquals(await contentOf(box), after);
    await box.assertClean();
    const commits = await gitLines(box, "rev-list", "HEAD");
    assertEquals(history.filter((commit) => !commits.includes(commit)), []);
    if (args[0] !== "sync") return;
    assertEquals(await box.git("-C", "remote.git", "rev-parse", "HEAD"), commits[0]);
  }
  return { args, restore, assertRecovers };
}
