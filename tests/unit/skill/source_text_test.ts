import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { evidenceFor } from "../../../src/skill/check/evidence.ts";
import { readSkill } from "../../../src/skill/document/read.ts";
import { builtinDraft } from "../../../src/skill/draft/assemble.ts";
import { factsOf } from "../../../src/skill/draft/builtin/facts.ts";
import { whyPoor } from "../../../src/skill/draft/builtin/poor.ts";
import { scriptsNamedIn } from "../../../src/skill/draft/scripts.ts";
import { coding, failed, release, run, turn } from "../detect/work.ts";

const sourceOf = (turnsFor) => (
  { id: "3fa91c07aa", title: "Ship it", runs: [1, 2, 3].map((n) => run(`${n}`, ...turnsFor(n))) }
);
const commandsOf = (...lines) =>
  readSkill(builtinDraft(sourceOf(() => [turn("Ship it", ...lines)]))).commands;

const COMMANDS = [
  "npm version VALUE",
  "git tag vVALUE",
  "helm upgrade shop chart --set tag=VALUE",
  "terraform apply -auto-approve",
  "rm -rf dist",
  "docker push shop:VALUE",
  "make deploy",
  "gsutil cp out.tar gs://builds/VALUE/",
];
const FORMS = [
  (a) => a,
  (a) => `${a} 2>&1 | tail -5`,
  (a, b) => `${a} && ${b}`,
  (a, b) => `${a} || ${b}`,
  (a, b) => `${a}; echo done\n${b}`,
  (a, b) => `cd infra && ${a} && ${b}`,
  (a, b) => `export REGION=eu; ${a} && ls && ${b}`,
  (a, b) => `(cd web; ${a}) && ${b}`,
  (a) => `cat hosts | while read host; do ${a} "$host"; done`,
  (a, b) => `for name in a b; do ${a} $name; ${b}; done`,
  (a) => `ls *.js | xargs -n1 sh -c '${a} "$0"'`,
  (a, b) => `if ${a}; then ${b}; fi`,
  (a, b) => `ID=$(${a}) && ${b} --id "$ID"`,
  (a, b) => `${a} <<EOF\nyes\nEOF\n${b}`,
];

Deno.test("every command of a builtin draft, with a run's values put in, is text that the run holds", () => {
  let seed = 7;
  const pick = (items) => items[(seed = seed * 48271 % 2147483647) % items.length];
  for (let round = 0; round < 80; round++) {
    const lines = [1, 2, 3].map(() => pick(FORMS)(pick(COMMANDS), pick(COMMANDS)));
    const linesOf = (n) => lines.map((line) => line.replaceAll("VALUE", `1.${n}.0`));
    const text = builtinDraft(sourceOf((n) => [turn("Ship it", ...linesOf(n))]));
    const { commands } = readSkill(text);
    assert(commands.length > 0 && !commands.join().includes("1.3.0"), text);
    for (const command of commands) {
      for (const n of [1, 2, 3]) {
        const filled = command.replace(/<[a-z-]+>/g, `1.${n}.0`);
        assert(
          linesOf(n).some((line) => line.includes(filled)),
          `${filled}\nis not in\n${linesOf(n).join("\n")}`,
        );
      }
    }
  }
});

Deno.test("a loop, a fallback and a folder stay with their command", () => {
  for (
    const line of [
      'git branch --merged | while read name; do git branch -D "$name"; done',
      "ls dist/*.js | xargs -n1 sh -c 'gzip -k \"$0\"'",
      "helm upgrade shop chart || helm rollback shop",
      "cd infra && terraform init && terraform apply",
    ]
  ) assertEquals(commandsOf(line), [line]);
});

Deno.test("a command that was taken out of its loop is not proven by it", () => {
  const runs = [
    run("1", turn("Tidy", 'cat old | while read name; do git branch -D "$name"; done')),
  ];
  assertEquals(evidenceFor(['cat old | git branch -D "$name"'], runs)[0].verdict, "never");
});

Deno.test("no past target or message stays, though every run had the same", () => {
  assertEquals(commandsOf('gh pr comment 12 --body "Fixed, thanks"', "gh pr merge 12 --squash"), [
    'gh pr comment <pr-number> --body "<body>"',
    "gh pr merge <pr-number> --squash",
  ]);
});

Deno.test("throwing work away is never offered as a fix", () => {
  for (
    const [fix, offered] of [["git checkout -- a.lock", false], ["git rebase --skip", false], [
      "npm ci",
      true,
    ]]
  ) {
    const text = builtinDraft(sourceOf((n) => [
      turn(
        "Ship it",
        ...n === 1 ? [failed("make deploy", "error: missing a.lock"), fix] : [],
        "make deploy",
      ),
    ]));
    assertEquals(text.includes(fix), offered, text);
  }
});

Deno.test("a count beside a quotation is that quotation's own", () => {
  const text = builtinDraft(sourceOf((n) => [
    turn(`Ship it. Keep the release notes short${n === 1 ? "" : " and plain"}.`, "make deploy"),
  ]));
  assertStringIncludes(text, '"Keep the release notes short and plain." (2 of 3 runs)');
});

Deno.test("an inline script that recurs whole becomes a file", () => {
  const body = "import json\nrows = json.load(open('a.json'))\nopen('b', 'w').write(str(rows))";
  for (const line of [`python3 - <<'EOF'\n${body}\nEOF`, `python3 -c "${body}"`]) {
    const source = sourceOf(() => [turn("Ship it", line, "make deploy")]);
    const text = builtinDraft(source, { scriptFiles: true });
    assertEquals(Object.values(scriptsNamedIn(text, source.runs)), [`${body}\n`]);
    assert(!text.includes("import json") && readSkill(text).questions.length === 0, text);
  }
});

Deno.test("everyday work is called poor, and a release is not", () => {
  const poor = (turnsFor) => whyPoor(factsOf(sourceOf(turnsFor)));
  assertEquals(poor((n) => [release(`1.${n}.0`)]), null);
  assertStringIncludes(poor((n) => [coding("Fix it", `file${n}`)]), "any task");
});

Deno.test("a draft is poor when the runs read alike, and only some act on what they read", () => {
  const poor = (acting) =>
    whyPoor(factsOf({
      id: "3fa91c07aa",
      title: "Ship it",
      runs: [0, 1, 2, 3, 4, 5, 6].map((n) =>
        run(`${n}`, turn("Ship it", "kubectl get pods -n shop", ...n < acting ? ["make ship"] : []))
      ),
    }));
  assertStringIncludes(poor(3), "judging what was found");
  assertEquals([poor(0), poor(7)], [null, null]);
});
