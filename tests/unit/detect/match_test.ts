import { assert, assertEquals } from "@std/assert";
import { compare } from "../../../src/detect/match/compare.ts";
import { profileOf } from "../../../src/detect/match/profile.ts";
import { trim } from "../../../src/detect/cut/trim.ts";
import { PAIR_FILES, readPairs } from "../../../scripts/evaluation/pairs/labels.ts";
import { coding, edit, failed, read, release, step, turn, work } from "./work.ts";

function same(one, other) {
  const [first, second] = [one, other].map((turns) => profileOf(trim([turns].flat())));
  assertEquals(compare(first, second), compare(second, first));
  return compare(first, second) !== null;
}

Deno.test("a release matches under other versions and wording, and with a fix on the way", () => {
  assert(same(release("1.0.0"), release("2.3.1", "ship what we have")));
  const broken = turn("Cut a version", failed("npm run build"), edit("src/a.ts"));
  assert(same(release("1.0.0"), [broken, release("1.1.0", "go on")]));
});

Deno.test("a rehearsal before the real step is the same procedure", () => {
  assert(same(release("1.0.0"), [turn("Release", "npm publish --dry-run"), release("1.1.0")]));
});

Deno.test("the steps that all work has join nothing", () => {
  assert(!same(coding("Add coupons to the cart", "cart"), coding("Fix slow login", "login")));
  assert(!same(coding("yes, fix it", "cart"), coding("yes, fix it", "login")));
  assert(!same(coding("Ship it", "a", "npm publish"), coding("Ship it", "a", "fly deploy")));
});

Deno.test("a long task does not match a procedure that it happens to hold", () => {
  const long = ["a", "b", "c"].map((name) => coding("Rework billing", name));
  assert(!same(release("1.0.0"), [...long, release("1.1.0")]));
});

Deno.test("a word of safety makes another procedure", () => {
  const ship = (flag) =>
    turn("Ship the tag", "npm version patch", "git tag v1", `git push ${flag}`);
  assert(same(ship(""), ship("--tags")));
  assert(!same(ship(""), ship("--force")));
});

Deno.test("a profile stays under 1.5 KB, whatever the run", () => {
  const names = Array.from({ length: 300 }, (_, index) => String.fromCodePoint(0x4e00 + index));
  const steps = names.flatMap((name) => [edit(`${name.repeat(9)}.md`), `gh api ${name.repeat(9)}`]);
  const profile = profileOf(work(turn(names.join(""), ...steps), turn(names.reverse().join(""))));
  assert(new TextEncoder().encode(JSON.stringify(profile)).length < 1536);
});

Deno.test("one step that ships is a procedure, and one that opens a pull request is not", () => {
  const tag = (prompt) => turn(prompt, edit("src/version.py"), "pytest", "git tag v1", "git push");
  assert(same(tag("Release 1.1"), tag("time to ship")));
  assert(
    !same(coding("Add coupons", "a", "gh pr create"), coding("Fix login", "b", "gh pr create")),
  );
});

Deno.test("no labelled pair is over-merged, and at least 85% of the true ones merge", () => {
  for (const file of PAIR_FILES) {
    const pairs = readPairs(file);
    const merged = pairs.filter(({ runs }) => same(runs[0].turns, runs[1].turns));
    assertEquals(merged.filter((pair) => !pair.same).map(({ name }) => name), []);
    assert(merged.length >= 0.85 * pairs.filter((pair) => pair.same).length);
  }
});

const call = (tool, input) => step("mcp", JSON.stringify(input), { tool: `mcp__desk__${tool}` });
const looked = (prompt) => turn(prompt, "git diff main...HEAD", read("src/a.ts"));

Deno.test("reading the same thing joins nothing", () => {
  assert(!same(looked("Review this branch"), looked("Summarise this branch")));
  assert(!same(looked("Why is login slow?"), looked("Why is the cart empty?")));
});

Deno.test("a service, a package or a branch that differs is an input", () => {
  for (
    const steps of [
      ["docker build -t reg/% .", "./bin/smoke %", "helm upgrade % chart"],
      ["docker compose build %", "docker compose up -d %"],
      ["nginx -t", "systemctl restart %", "notify team"],
      ["yarn workspace % build", "yarn workspace % publish", "git tag %@1.0.0"],
    ]
  ) {
    const [one, other] = ["cart", "login"]
      .map((name) => turn("Ship it to staging", ...steps.map((line) => line.replace("%", name))));
    assert(same(one, other), steps[1]);
  }
});

Deno.test("one call matches by its constant arguments", () => {
  const file = (prompt, team, title) =>
    turn(prompt, call("create_ticket", { team, queue: `${team}-in`, title }));
  assert(same(file("Log the crash", "web", "Crash"), file("raise one for fonts", "web", "Fonts")));
  assert(!same(file("Log the crash", "web", "Crash"), file("order a laptop", "it", "Laptop")));
});

Deno.test("a bare reply never matches, and nor does handing in", () => {
  for (
    const make of [
      () => looked("yes"),
      () => turn("ok go ahead", call("create_ticket", { team: "web" })),
      () => turn("commit this", "git commit -am x"),
      () => turn("commit this and push", "git add -A", "git commit -m x", "git push"),
      () => turn("Änderungen sauber einchecken, hochladen", "git add -A", "git commit -m x"),
    ]
  ) assert(!same(make(), make()), make().prompt);
});

Deno.test("unlike jobs stay apart, though each made a slide deck", () => {
  const deck = (prompt) => turn(prompt, step("write", "deck.py"), "python deck.py", "ls out.pptx");
  assert(
    !same(
      deck(
        "Turn the quarterly sales figures into a short pptx slide deck with charts for the board",
      ),
      deck("Prepare a short pptx slide deck with charts that teaches new hires our incident drill"),
    ),
  );
});

Deno.test("documents of one type match, though other scripts built them", () => {
  const sheet = (prompt, script, name) =>
    turn(prompt, step("write", script), `python ${script}`, `ls -l ${name}`);
  const budget = sheet(
    "Make budget.xlsx: monthly costs per team, with totals",
    "b.py",
    "budget.xlsx",
  );
  assert(same(budget, sheet("I need team costs, monthly, as an xlsx", "x/mk.py", "q3.xlsx")));
  assert(!same(budget, sheet("Put the guest list into guests.xlsx", "g.py", "guests.xlsx")));
});

Deno.test("requests for other kinds of change stay apart in the same words", () => {
  const about = (verb) => coding(`${verb} the retry limit of the upload queue worker`, "queue");
  assert(same(about("Add"), about("Introduce")));
  assert(!same(about("Add"), about("Remove")));
});

Deno.test("a variable can be a word of safety", () => {
  const deploy = (prefix) => turn("Deploy the shop", "git tag v1", `${prefix}./deploy.sh`);
  assert(same(deploy(""), deploy("REGION=eu ")));
  assert(!same(deploy(""), deploy("DRY_RUN=1 ")));
});

Deno.test("steps at the far end of a long conversation join nothing", () => {
  const file = () => turn("note that down", call("create_ticket", {}), call("update_ticket", {}));
  const talk = (prompt, length) => Array.from({ length }, () => turn(prompt, read("a.ts")));
  assert(same([...talk("Why is login slow", 1), file()], [...talk("Plan the cache", 1), file()]));
  assert(!same([...talk("Why is login slow", 12), file()], [...talk("Plan the cache", 1), file()]));
});

Deno.test("to edit a document and build it joins nothing, but to send it somewhere does", () => {
  const pair = (...steps) =>
    ["Shorten the abstract", "Cite the newer survey"].map((prompt) =>
      turn(prompt, edit("book.tex"), ...steps)
    );
  assert(!same(...pair("xelatex book.tex", "pdftotext book.pdf")));
  assert(same(...pair("xelatex book.tex", "scp book.pdf shelf:books/")));
});
