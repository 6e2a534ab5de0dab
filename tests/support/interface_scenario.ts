/** Runs the commands that have --json, with enough in the ledger to fill their fields. @module */
import { assertEquals } from "@std/assert";
import { draftedRelease, releaseSkill, useSkill } from "./adopted.ts";
import { feed } from "./hooks.ts";
import { backup, importAll, save } from "./ledger.ts";
import { REPO, Sandbox } from "./sandbox.ts";
import { CORRECTION, eventfulReleases, skillWith, useReply } from "./skills.ts";
import { bash, edit, payloads, read, release, transcript } from "./transcript.ts";

/** Runs a command and notes its fields under the label, which is how the command line begins. */
type Run = (label: string, ...args: string[]) => ReturnType<Sandbox["json"]>;

const RULE = "Never touch the billing tables.";
const DEMO = `${REPO}/fixtures/demo`;
const SESSION = `${DEMO}/release-3.jsonl`;

/** The path of every field, with its type where the value shows one. */
function fieldsOf(value: unknown, path = ""): string[] {
  if (Array.isArray(value)) {
    return [
      `${path}[]`,
      ...value.flatMap((item) => fieldsOf(item, `${path}[]`)),
    ];
  }
  if (value === null) return [path];
  if (typeof value !== "object") return [path, `${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([name, field]) => fieldsOf(field, `${path}.${name}`));
}

async function demo(box: Sandbox, run: Run) {
  await run("import", DEMO);
  const [{ id }] = await run("search", "publish");
  const [{ id: other }] = await run("search", "anonymise");
  const summary = box.write("summary.md", "Released 1.5.1.");
  await box.git("-C", box.home, "init", "--quiet", "--bare", "remote.git");
  const steps = [
    ["review"],
    ["review --all"],
    ["stats"],
    ["projects"],
    ["mine"],
    ["cut --why", SESSION],
    ["retention", "--transcript", SESSION, "--summary", summary],
    ["pin", "--transcript", SESSION],
    ["sift"],
    ["promote", id],
    ["name", id, "--title", "Release"],
    ["draft", id, "--apply"],
    ["check", id],
    ["show", id],
    ["adopt", id, "--user", "--apply"],
    ["lifecycle"],
    ["tier", "release", "cold"],
    ["bundle", "--out", "bundle"],
    ["dismiss", other],
    ["ignored"],
    ["accuracy"],
    ["reopen", other],
    ["split", other, "--at", "3"],
    ["undo"],
    ["dismiss", id],
    ["merge", id, other],
    ["expire"],
    ["log"],
    ["sync", `${box.home}/remote.git`],
    ["sync --status"],
    ["forget", id],
    ["install", "--user"],
    ["doctor"],
    ["config"],
  ];
  for (const [label, ...args] of steps) await run(label, ...args);
}

async function mining(box: Sandbox, run: Run) {
  const tasks = ["coupon totals", "avatar cropping", "webhook retries"].map((topic, n) => {
    const work = (from: number, count: number) =>
      Array.from({ length: count }, (_, at) => `src/${topic.replace(" ", "_")}_${from + at}.ts`)
        .flatMap((path) => [edit(path), read(path)]);
    const buried = [
      `docker build -t shop:ab${n}cd${n} .`,
      `docker push shop:ab${n}cd${n}`,
      "helm upgrade shop chart",
      "notify team",
    ].flatMap((step, at) => [bash(step), ...work(20 + at, (at + n) % 2)]);
    const events = [`Rework ${topic}`, ...work(0, 8 + n), ...buried, ...work(40, 9)];
    return { id: `task${n}`, day: `2026-03-0${n + 1}`, events };
  });
  await importAll(box, ...tasks);
  await run("mine");
  await run("mine", "--apply");
}

async function rulesAndCompaction(box: Sandbox, run: Run) {
  const row = (type: string, content: string, more = {}) =>
    `${JSON.stringify({ type, message: { role: type, content }, ...more })}\n`;
  for (const id of ["a", "b", "c"]) {
    const events = [
      `Fix the ${id} page for SHOP-123. ${RULE}`,
      edit("/home/dev/shop/page.js"),
      bash("yarn install", "sh: yarn: command not found", true),
      bash("npm install"),
      "No, that is the wrong file, use the other one.",
      edit("/home/dev/shop/other.js"),
      CORRECTION,
      bash("git push origin v2.0.0"),
    ];
    box.write(
      `history/${id}.jsonl`,
      transcript({ id, events }) + row("assistant", "We ruled out Redis.", { sessionId: id }) +
        row("user", "A shop.", { sessionId: id, uuid: id, isCompactSummary: true }),
    );
  }
  await run("import", "history");
  await run("review --rules");
  const session = ["--transcript", "history/a.jsonl"];
  await run("retention", ...session);
  await run("retention --scan-history --compare", "history");
  await run("pin", ...session);
  await run("pin --handover", ...session, "--with", "builtin");
  useReply(box, "A cart was begun.");
  await run("pin --handover", ...session, "--with", "agent");
  await run("pin --handover", ...session, "--with", "agent", "--apply");
  await run("cut", SESSION);
  await run("cut --why", "history/a.jsonl");
}

async function drafting(box: Sandbox, run: Run) {
  await importAll(box, ...eventfulReleases());
  const [{ id }] = await run("review");
  await run("scaffold", id);
  await run("scaffold", id, "--out", "scaffold.md");
  await run("draft", id);
  useReply(box, "SKILL-LEDGER-DECLINE: too plain\n");
  await run("draft", id, "--with", "agent");
  await run("draft", id, "--with", "agent", "--apply");
  useReply(box, skillWith("make docs", "npm run build -- --skip-types", "rm -rf dist"));
  await run("draft", id, "--with", "agent", "--apply");
  await run("check", id);
  await run("answer", id);
  await run("answer", id, "--pick", "1");
  useReply(box, skillWith("npm run build", "rm -rf dist", "notify team"));
  await run("revise", id, "--instruction", "Say who to tell");
  await run("revise", id, "--instruction", "Say who to tell", "--apply");
  await run("show", id);
  box.write("broken/SKILL.md", "---\nname: Not A Name\n---\n\n```sh\nnosuchtool sign\n```\n");
  await run("check", "broken");
  await run("dictate", "--text", "Water the plants. Shut the door.");
}

async function keeping(box: Sandbox, run: Run) {
  const { id, project, draft, releaseIn } = await draftedRelease(box);
  draft(releaseSkill(id, "\nRead `docs/releasing.md`.\n"));
  await run("reconcile");
  await run("adopt", id, "--project", project);
  await run("adopt", id, "--project", project, "--apply");
  const drifted = ["d", "e", "f"].map((name, n) => {
    const script = releaseIn(name, `5.${n}.0`, "2099-01-01");
    script.events.splice(2, 1, useSkill("release"), bash("npm run typecheck"));
    return script;
  });
  const stumbled = releaseIn("g", "6.0.0", "2098-01-01");
  const failed = bash("npm run build", "Error: Cannot find module 'esbuild'", true);
  stumbled.events.splice(1, 0, useSkill("release"), failed, bash("npm ci"));
  await importAll(box, stumbled, releaseIn("h", "7.0.0", "2098-01-02"));
  await run("lifecycle");
  await importAll(box, ...drifted);
  await run("lifecycle");
  useReply(box, releaseSkill(id, "Then tell ops.\n"));
  for (
    const flags of [
      ["--from-failures"],
      ["--discard"],
      ["--instruction", "Tell ops"],
      ["--instruction", "Tell ops", "--apply"],
      [],
      ["--accept"],
      ["--accept", "--apply"],
      ["--undo"],
      ["--undo", "--apply"],
    ]
  ) await run("edit-skill", "release", ...flags);
  await run("adopt", id, "--project", project, "--remove");
}

async function foldingAndCorrecting(box: Sandbox, run: Run) {
  // Without the first and last events no worker starts, so these commands do the folding.
  await feed(box, payloads(release("a", "1.0.0")).slice(1, -1));
  await run("fold-session", "a");
  await feed(box, payloads(release("b", "1.1.0")).slice(1, -1));
  await run("fold-pending", "--now", "--idle-hours", "0");
  const elsewhere = { ...backup("old", "2020-01-01"), cwd: "/home/dev/depot" };
  await importAll(box, elsewhere);
  const [{ id }] = await run("search", "publish");
  await box.ok("name", id, "--title", "Ship");
  await run("retitle", id);
  await run("refold", save(box, elsewhere));
  await run("expire");
  const projects = await run("projects");
  await run("projects join", ...projects.map(({ id }: { id: string }) => id));
  await run("forget", id);
}

/** A line for each field of each command. Every scene has a home of its own. */
export async function jsonFields() {
  const lines: string[] = [];
  const scenes = [demo, mining, rulesAndCompaction, drafting, keeping, foldingAndCorrecting];
  for (const scene of scenes) {
    const box = new Sandbox();
    try {
      await scene(box, async (label, ...args) => {
        const { stdout, stderr } = await box.run([...label.split(" "), ...args, "--json"]);
        assertEquals(stdout === "" ? stderr : "", "", [label, ...args].join(" "));
        lines.push(...fieldsOf(JSON.parse(stdout)).map((field) => `json ${label} ${field}`));
        return JSON.parse(stdout);
      });
    } finally {
      Deno.removeSync(box.home, { recursive: true });
    }
  }
  return lines;
}
