import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { readSkill } from "../../../src/skill/document/read.ts";
import { builtinDraft } from "../../../src/skill/draft/assemble.ts";
import { sectionText } from "../../../src/skill/document/sections.ts";
import { failed, run, step, turn } from "../detect/work.ts";

function draft(title, turnsFor) {
  const runs = ["acme", "globex", "initech"].map((name, at) => run(`${at}`, ...turnsFor(name, at)));
  return builtinDraft({ id: "3fa91c07aa", title, runs });
}

Deno.test("one run's customer names neither the skill nor a request to be met", () => {
  const text = draft("Onboard tenant acme", (name) => [
    turn(`Onboard tenant ${name}. Keep the bucket private.`, `aws s3 mb s3://${name}`, "make sync"),
  ]);
  assertEquals(readSkill(text).name, "onboard-tenant");
  assertStringIncludes(readSkill(text).body, "Keep the bucket private.");
  assert(!readSkill(text).body.includes("Onboard tenant initech"));
});

Deno.test("a title with no Latin letter leaves the name to the steps", () => {
  const text = draft("Acme をデプロイして", (name) => [
    turn(`${name} をデプロイして`, `docker push ${name}`, `helm upgrade ${name} chart`),
  ]);
  assertEquals(readSkill(text).name, "docker-push-helm-upgrade");
});

Deno.test("a short criterion that the title lacks is kept", () => {
  const text = draft("What were our signups", () => [
    turn(
      "What were our signups? Exclude internal accounts.",
      step("mcp", '{"sql":"select 1"}', { tool: "mcp__db__query" }),
    ),
  ]);
  assertStringIncludes(text, "Exclude internal accounts.");
});

Deno.test("a request to roll back is no rule", () => {
  const text = draft("Roll back acme on staging", (name) => [
    turn(`Roll back ${name} on staging`, `helm rollback ${name}`, "make smoke"),
  ]);
  assert(!text.includes("## Rules"));
});

Deno.test("a variable that mended a failure is its fix", () => {
  const setting = "export JAVA_HOME=/opt/jdk21";
  for (const mending of [[setting, "mvn package"], [`${setting} && mvn package`]]) {
    const text = draft("Release", (_, at) => [
      turn(
        "Release",
        ...at ? ["mvn package"] : [failed("mvn package", "invalid target release"), ...mending],
        "mvn deploy",
      ),
    ]);
    assertStringIncludes(sectionText(text, "Pitfalls"), setting);
  }
});

Deno.test("a correction is followed by the step done again, not by its taking back", () => {
  const text = draft("Tag", (_, at) => [
    turn("Tag", "make dist", `git tag v1.${at}.0`),
    ...at ? [] : [turn("No, always sign the tags.", "git tag -d v1.0.0", "git tag -s v1.0.0")],
  ]);
  assertStringIncludes(sectionText(text, "Corrections"), "git tag -s v<version>");
  assert(!text.includes("git tag -d"));
});

Deno.test("words that one session alone typed stay out of a step, whatever their form", () => {
  const table = [
    (name) => `git tag -a stable -m $'Ship the ${name} importer\\n\\nWith ${name}-notes'`,
    (name, at) => `W=trees/${name}; ${"git status; ".repeat(at)}git worktree remove "$W"`,
    (name, at) => `notifier send ${"--quiet ".repeat(at)}--to ops ${name} is done`,
  ];
  for (const command of table) {
    const text = draft("Finish", (name, at) => [turn("Finish", "make ship", command(name, at))]);
    assertStringIncludes(sectionText(text, "Steps"), "make ship");
    assert(!/acme|globex|initech/.test(sectionText(text, "Steps")), text);
  }
});

Deno.test("a step that the latest run typed in its own way takes the form of the others", () => {
  const text = draft("Hand in", (name, at) => [
    turn(
      "Hand in",
      ...at < 2
        ? ["git add -A", `git commit -m "Add ${name}"`, "make ship"]
        : [`git add -A && git commit -F - <<'END' && make ship\nAdd ${name}\nEND`],
    ),
  ]);
  assertEquals(
    sectionText(text, "Steps").match(/^ +\w.*/gm).map((line) => line.trim()),
    ["git add -A", 'git commit -m "<message>"', "make ship"],
  );
});

Deno.test("a command that a third of many runs have is a step in its place, marked as optional", () => {
  const runs = Array.from(
    { length: 9 },
    (_, at) => run(`${at}`, turn("Ship", "make ship", ...at % 3 ? [] : ["cdnctl purge site"])),
  );
  const text = builtinDraft({ id: "3fa91c07aa", title: "Ship", runs });
  assertStringIncludes(
    sectionText(text, "Steps"),
    "2. Run (if needed):\n\n   ```sh\n   cdnctl purge site",
  );
});

Deno.test("a name drawn from one request has only the words that the others share", () => {
  const asked = [
    "nightly build failing",
    "is the build failing?",
    "somehow nightly build is failing",
  ];
  const name = (title) => readSkill(draft(title, (_, at) => [turn(asked[at], "make log")])).name;
  assertEquals(name("Theres somehow a nightly build failing"), "nightly-build-failing");
  assertEquals(name("Mend the nightly build"), "mend-nightly-build");
});

Deno.test("a rebase starts in its usual form, not in the latest run's own", () => {
  const starts = ["git rebase main", "git rebase main", "git rebase --onto main old HEAD"];
  const runs = [
    ...starts.map((start) => [start]),
    ...Array(5).fill([failed("git rebase main", "CONFLICT"), "git rebase --continue"]),
  ].map((steps, at) => run(`${at}`, turn("Rebase", ...steps)));
  const steps = sectionText(builtinDraft({ id: "3fa91c07aa", title: "Rebase", runs }), "Steps");
  assertStringIncludes(steps, "git rebase main");
  assert(!steps.includes("--onto"));
});

Deno.test("an order that one run gave is no standing one, however usual its words", () => {
  const asked = [
    "File a ticket. Create child tickets for each of the PRs.",
    "File a ticket for the broken PRs",
    "File a ticket on the child process",
    "File a ticket on how we create each index",
    "File a ticket",
  ];
  const textOf = (prompts) =>
    builtinDraft({
      id: "3fa91c07aa",
      title: "File a ticket",
      runs: prompts.map((prompt, at) => run(`${at}`, turn(prompt, "tracker new"))),
    });
  assert(!textOf(asked).includes("child tickets"), textOf(asked));
  assertStringIncludes(textOf([...asked, asked[0]]), "Create child tickets for each of the PRs.");
});

Deno.test("a push names the branch that the draft started, and else no part of a past one", () => {
  const commandsOf = (linesFor) =>
    readSkill(draft("Hand in", (name) => [turn("Hand in", ...linesFor(name))])).commands;
  assertEquals(
    commandsOf((name) => [`git rebase origin/${name.slice(1)}`, `git push origin kim/${name}`]),
    ["git rebase origin/<base-branch>", "git push origin <branch>"],
  );
  assertEquals(
    commandsOf((name) => [`git checkout -b chore/${name}`, `git push -u origin chore/${name}`]),
    ["git checkout -b chore/<branch>", "git push -u origin chore/<branch>"],
  );
});

Deno.test("a past branch is no example of where to push", () => {
  const text = draft("Hand in", (name) => [turn("Hand in", "make", `git push origin ${name}`)]);
  assert(!/acme|globex|initech/.test(text), text);
});

Deno.test("a query that cannot fail is no proof that the job worked", () => {
  const proof = (probe) =>
    sectionText(
      draft("Ship", () => [turn("Ship", "make ship", probe)]),
      "How to tell that it worked",
    );
  assertEquals(proof("curl -s https://shop.example/health") ?? "", "");
  assertStringIncludes(proof("curl -fs https://shop.example/health"), "No error from `curl -fs");
});

Deno.test("a folder is usual only if half of the runs changed something there", () => {
  const textOf = (editing) =>
    builtinDraft({
      id: "3fa91c07aa",
      title: "Mend",
      runs: ["a", "b", "c", "d", "e", "f"].map((name, at) =>
        run(name, turn("Mend", ...at < editing ? [step("edit", `web/${name}.ts`)] : [], "npm test"))
      ),
    });
  assert(!textOf(2).includes("web/"), textOf(2));
  assertStringIncludes(textOf(3), "usually under `web/`");
});
