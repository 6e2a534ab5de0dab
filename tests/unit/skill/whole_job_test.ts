import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { readSkill } from "../../../src/skill/document/read.ts";
import { sectionText } from "../../../src/skill/document/sections.ts";
import { builtinDraft } from "../../../src/skill/draft/assemble.ts";
import { factsOf } from "../../../src/skill/draft/builtin/facts.ts";
import { whyPoor } from "../../../src/skill/draft/builtin/poor.ts";
import { edit, failed, read, run, step, turn } from "../detect/work.ts";

const NAMES = ["cart", "login", "search", "invoice", "export", "upload"];
const sourceOf = (title, turnsFor, nextFor = () => undefined) => ({
  id: "3fa91c07aa",
  title,
  runs: NAMES.map((name, at) => run(`${at}`, ...turnsFor(name, at))),
  nextTurns: NAMES.map(nextFor),
});
const draft = (...given) => builtinDraft(sourceOf(...given));
const leads = (text) => sectionText(text, "Steps").match(/(?<=^\d+\. ).*/gm);

Deno.test("a job is whole from the first look to the push, though each run spelt it its own way", () => {
  const text = draft("CI failed", (name, at) => [turn(
    "CI failed",
    at % 2 ? failed(`gh pr checks ${at + 10}`) : `gh pr checks ${at + 10} | head -5`,
    `gh run view 9000${at} --log-failed 2>&1 | tail -${at + 20}`,
    edit(`app/src/${name}.ts`),
    ...at % 2
      ? [`git add app/src/${name}.ts && git commit -m "Mend ${name}" && git push`]
      : [`git add app/src/${name}.ts`, `git commit -m "Fix ${name}"`, "git push"],
  )]);
  assertEquals(readSkill(text).commands, [
    "gh pr checks <pr-number>",
    "gh run view <run-id> --log-failed",
    "git add <files>",
    'git commit -m "<message>"',
    "git push",
  ]);
  assertEquals(leads(text)[2], "Fix that cause (usually under `app/src/`).");
});

Deno.test("files that recur are named, new files by their folder, and no day's own file", () => {
  const text = draft("Record a decision", (name, at) => [turn(
    "Record a decision",
    read(`inbox/${name}.log`),
    step("write", `docs/decisions/2026-03-1${at}-${name}.md`),
    edit("docs/index.md"),
  )]);
  assertEquals(sectionText(text, "Steps").match(/`[^`]+`/g), [
    "`inbox/`",
    "`docs/decisions/<date>-<file-name>.md`",
    "`docs/index.md`",
  ]);
  assert(!NAMES.some((name) => text.includes(name)), text);
});

Deno.test("what the person asks for next closes the job, on request, and another job does not", () => {
  const text = draft(
    "Prepare the release",
    () => [turn("Prepare the release", "make bump")],
    (name, at) =>
      at < 4 ? turn("Merged, carry on", "make publish") : turn(`Reset ${name}`, "make reset"),
  );
  assertEquals(readSkill(text).commands, ["make bump", "make publish"]);
  assertEquals(leads(text)[1], 'Run (only on request, as when the user said "Merged, carry on"):');
});

Deno.test("a step of a few runs comes with the words that called for it", () => {
  const text = draft("Fix the build", (name, at) => [turn(
    at < 2 ? "Fix the build. It lacks a changelog entry." : "Fix the build",
    "gh run list",
    at < 2 ? step("write", `changelog/${name}.md`) : edit(`src/${name}.ts`),
  )]);
  assertStringIncludes(text, '(if needed, as when the user said "It lacks a changelog entry")');
});

Deno.test("commands in one wrapper are steps of their own, and keep the wrapper", () => {
  const text = draft("Ship", (_, at) => [
    turn("Ship", `nix develop -c just bump 1.${at}.0`, "nix develop -c just publish"),
  ]);
  assertEquals(readSkill(text).commands, [
    "nix develop -c just bump <version>",
    "nix develop -c just publish",
  ]);
});

Deno.test("one kind of command that every run has twice is two steps", () => {
  const lines = ["sed -i s/draft/final/ site.toml", "deployctl up staging", "deployctl up live"];
  assertEquals(readSkill(draft("Ship", () => [turn("Ship", ...lines)])).commands, lines);
});

Deno.test("a criterion is quoted in any language, and one day's remark is not", () => {
  for (
    const [request, criterion] of [
      ["Translate the manual.", "Keep product names in English."],
      ["Übersetze das Handbuch.", "Produktnamen bleiben englisch."],
      ["マニュアルを翻訳して。", "製品名は英語のままにして。"],
    ]
  ) {
    const text = draft(request, (name, at) => [
      turn(`${request} ${at % 2 ? criterion : `The ${name} page broke.`}`, "make translate"),
    ]);
    assertEquals(text.match(/^- ".*/gm), [`- "${criterion}" (3 of 6 runs)`]);
    assert(!NAMES.some((name) => text.includes(name)), text);
  }
});

Deno.test("a rule that was written into a file is not the skill's rule", () => {
  const text = draft("Add to NOTES.md", (name) => [
    turn(`Add to NOTES.md: always test the ${name} page`, edit("NOTES.md")),
  ]);
  assert(!text.includes("always test"), text);
});

Deno.test("a failure that names one day's target is no pitfall", () => {
  const text = builtinDraft({
    id: "3fa91c07aa",
    title: "Restart",
    runs: NAMES.slice(0, 3).map((name, at) =>
      run(
        `${at}`,
        turn(
          "Restart",
          ...at
            ? []
            : [failed(`podctl restart ${name}`, `error: ${name} is locked`), "make unlock"],
          `podctl restart ${name}`,
        ),
      )
    ),
  });
  assert(!text.includes("is locked"), text);
});

Deno.test("a draft is poor when requests or runs have too little in common", () => {
  const poor = (turnsFor) => whyPoor(factsOf(sourceOf("Purge the cache", turnsFor)));
  assertEquals(poor(() => [turn("Purge the cache", "cdnctl purge --zone eu")]), null);
  assertStringIncludes(
    poor((name) => [turn(`The ${name} thing`, "cdnctl purge --zone eu")]),
    "requests",
  );
  assertStringIncludes(poor(() => [turn("Purge the cache", "cdnctl purge")]), "bare command");
  assertStringIncludes(poor(() => [turn("Purge the cache", edit("cache.yml"))]), "any task");
});

Deno.test("a branch, a host or a text of some runs is no target for all", () => {
  const steps = (stepFor) =>
    sectionText(draft("Ship", (name, at) => [turn("Ship", stepFor(name, at))]), "Steps");
  assertStringIncludes(
    steps((_, at) => at ? "git push origin main" : "git push"),
    "origin <branch>",
  );
  assertStringIncludes(steps(() => "git push origin main"), "if you are on that branch");
  assertStringIncludes(steps(() => "scp site.tar me@vm-192-0-2-7.example:/srv"), "me@<host>:/srv");
  const call = (name, at) =>
    step("mcp", JSON.stringify({ room: "ops", line: name, [`key${at}`]: 1 }), {
      tool: "mcp__chat__send",
    });
  assertStringIncludes(steps(call), '"room":"ops","line":"<line>"');
});

Deno.test("a habit of the messages is told, and none of their words", () => {
  const text = draft("Hand in", (name, at) => [
    turn("Hand in", `git commit -am "fix(web): mend ${name} (SHOP-${at + 10})"`),
  ]);
  assertStringIncludes(text, "starts with its type, as in `fix:` and names the SHOP ticket");
  assert(!text.includes("mend"), text);
});

Deno.test("words that had a commit reverted are a correction, though they came after the run", () => {
  const text = draft(
    "Fix the build",
    (name) => [turn("Fix the build", edit(`src/${name}.ts`))],
    (_, at) => at ? undefined : turn("Why is that test gone?", "git revert HEAD --no-edit"),
  );
  assertStringIncludes(sectionText(text, "Corrections"), "Why is that test gone?");
});

Deno.test("a look that runs repeat after the push ends the job", () => {
  const text = draft("CI failed", (name, at) => {
    const look = `gh pr checks ${at + 10}`;
    return [turn("CI failed", look, edit(`src/${name}.ts`), "git push", ...at % 2 ? [look] : [])];
  });
  assertStringIncludes(leads(text).at(-1), "Repeat step 1 after the push");
});

Deno.test("the branch that is rebased onto is not the one that is pushed", () => {
  const text = draft("Rebase", () => [
    turn("Rebase", "git rebase dev/parent", "git push origin dev/child"),
  ]);
  assertEquals(readSkill(text).commands, ["git rebase <base-branch>", "git push origin <branch>"]);
});

Deno.test("to ship is on request where some runs stopped short of it", () => {
  const text = draft("Watch staging", (_, at) => [
    turn("Watch staging", "kubectl get pods", ...at < 4 ? ["npm publish"] : []),
  ]);
  assertEquals(leads(text)[1], "Run (only on request):");
});

Deno.test("a tag's push is a step of its own, though few runs needed one", () => {
  const text = draft("Release", (_, at) => [
    turn(
      "Release",
      `git tag v1.${at}.0`,
      "git push",
      ...at < 2 ? [`git push origin v1.${at}.0`] : [],
    ),
  ]);
  assertEquals(readSkill(text).commands.slice(1), ["git push", "git push origin v<version>"]);
});

Deno.test("a review that few runs answered is still answered, after the push", () => {
  const text = draft("Address the review", (name, at) => [turn(
    "Address the review",
    `gh api repos/o/r/pulls/${at + 10}/comments`,
    edit(`src/${name}.ts`),
    ...at % 5 ? [] : [`gh api repos/o/r/pulls/${at + 10}/comments/900${at}/replies -f body="Done"`],
    "git push",
  )]);
  assertStringIncludes(leads(text).at(-1), "Reply to each review comment");
});

Deno.test("a merge that no step concludes, and a manifest's version, are spelt out", () => {
  const merge = draft("Merge", (name) => [turn("Merge", "git merge main", edit(`src/${name}.ts`))]);
  assertStringIncludes(merge, "conclude the merge");
  const release = draft("Release", (_, at) => [
    turn("Release", ...at < 2 ? [edit("package.json")] : [], `git tag v1.${at}.0`),
  ]);
  assertEquals(leads(release)[0], "Set the new version in `package.json`.");
});

Deno.test("a wrapper that differs in every run is never given as the one to use", () => {
  const text = draft("Migrate billing", (name) => [turn(
    "migrate billing",
    `aws-vault exec profile-${name} --duration=1h -- ./migrate.sh up`,
    "make smoke",
  )]);
  assertStringIncludes(sectionText(text, "Steps"), "migrate.sh");
  assertEquals(sectionText(text, "Steps").match(/profile-\w+/), null);
});

Deno.test("an amend is no step after a conflict, and a deletion is no push", () => {
  const text = draft("Refresh the client", (name) => [turn(
    "refresh the client",
    "make client",
    "git add -A",
    "git commit --amend --no-edit",
    `git push origin --delete old-${name}`,
  )]);
  assertEquals(leads(text).slice(-2).map((lead) => lead.match(/^[\w ]+/)[0].trim()), [
    "Amend the last commit",
    "Delete it on the remote",
  ]);
});
