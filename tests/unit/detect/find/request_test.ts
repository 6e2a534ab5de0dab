import { assert, assertEquals } from "@std/assert";
import { areInConflict, bySafety } from "../../../../src/detect/find/conflict.ts";
import { factsOf } from "../../../../src/detect/find/request.ts";
import { wordWeights } from "../../../../src/detect/find/word_weights.ts";
import { procedureTitle } from "../../../../src/detect/title/found.ts";
import { edit, read, turn } from "../work.ts";

const effects = (...steps) => factsOf(turn("Do it", ...steps)).effects;

Deno.test("which short turns conflict", () => {
  const table = [
    [["docker compose up -d"], ["docker compose down"], true],
    [["git rebase main", "git push"], ["git rebase main", "git push --force"], true],
    [["kubectl scale deploy web --replicas=3"], ["kubectl scale deploy web --replicas=0"], true],
    [["rsync -a site/ web:/srv"], ["rsync -a web:/srv site/"], true],
    [["git tag v1", "npm publish"], ["git tag v2", "npm publish"], false],
    [["npm publish"], ["git tag v2", "npm publish"], false],
    [["npm publish --dry-run", "npm publish"], ["npm publish"], false],
  ];
  for (const [one, other, expected] of table) {
    assertEquals(areInConflict(effects(...one), effects(...other)), expected, `${one} | ${other}`);
  }
});

Deno.test("long turns are parted by the command that they are about, and by no other", () => {
  const reads = [..."abcdefg"].map((name) => read(`${name}.ts`));
  const sizes = (...turns) =>
    bySafety(turns, (steps) => effects(...reads, ...steps)).map(({ length }) => length);
  const [plain, forced] = [["helm upgrade web ."], ["helm upgrade web . --force"]];
  assertEquals(sizes(plain, plain, forced, plain), [3, 1]);
  assertEquals(sizes(plain, plain, [...plain, "git push"], [...plain, "git push --force"]), [4]);
});

Deno.test("which turns are routine", () => {
  const table = [
    [["git add -A", "git commit -m x", "git push", "gh pr create --fill"], true],
    [["npm test", "npm run lint"], true],
    [["latexmk paper.tex"], true],
    [["git tag v1", "npm publish"], false],
    [[edit("CHANGELOG.md"), "git commit -am x"], false],
    [["gh pr diff 4"], false],
    [[], false],
  ];
  for (const [steps, expected] of table) {
    assertEquals(factsOf(turn("Go", ...steps)).routine, expected, `${steps}`);
  }
});

Deno.test("a word that the agent never takes up weighs little, in any language", () => {
  const requests = Array.from({ length: 12 }, () => [
    factsOf({ ...turn("julkaise paketti", "npm publish"), reply: "Paketti on julkaistu." }),
    factsOf({ ...turn("joo kiitos", "npm test"), reply: "Valmis." }),
  ]).flat();
  const weightOf = wordWeights(requests);
  const weights = requests.slice(0, 2).map(({ stems }) =>
    stems.reduce((sum, stem) => sum + weightOf(stem), 0)
  );
  assert(weights[0] === 2 && weights[1] < 0.6, `${weights}`);
});

Deno.test("pasted data is no part of a request", () => {
  const log = JSON.stringify({
    level: "error",
    time: "12:00",
    service: "web",
    code: 500,
    path: "/",
  });
  assertEquals(factsOf(turn(`why? ${log}\nexplain the outage`)).text, "explain the outage");
});

Deno.test("a title is the clause that says the job", () => {
  const title = (texts, commands = []) =>
    procedureTitle(texts.map((text, id) => ({ id: `${id}`, text })), () => 0, commands).title;
  assertEquals(
    title([
      "thanks, looks good. now update the changelog for Friday's demo",
      "the changelog needs an update",
      "can you update the changelog with the billing fix",
    ]),
    "Update the changelog",
  );
  assertEquals(
    title(["ci failed", "the CI run has failed on main"], ["gh run view"]),
    "CI failed (gh run view)",
  );
});

Deno.test("a title is neither pasted text nor a piece of a clause", () => {
  const title = (...texts) =>
    procedureTitle(texts.map((text, id) => ({ id: `${id}`, text }))).title;
  const table = [
    [[
      'sync broke: Store.DecodeError(message: "bad row 4")',
      'and sync broke: Store.DecodeError(message: "bad row 9")',
    ], "Sync broke"],
    [[
      'answer the customer: """Support portal home, open tickets, sign out. My order is late',
      'answer the customer: """Support portal home, open tickets, sign out. Wrong size',
    ], "Answer the customer"],
    [
      ["is that true (check the upstream source first)", "check the upstream source for this"],
      "Check the upstream source",
    ],
  ];
  for (const [texts, expected] of table) assertEquals(title(...texts), expected);
});
