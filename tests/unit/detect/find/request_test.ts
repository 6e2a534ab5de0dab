import { assert, assertEquals } from "@std/assert";
import { areInConflict, bySafety } from "../../../../src/detect/find/conflict.ts";
import { factsOf } from "../../../../src/detect/find/request.ts";
import { wordWeights } from "../../../../src/detect/find/word_weights.ts";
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

Deno.test("a link or a path counts as one word, so a shared site or folder makes nothing alike", () => {
  const stems = (prompt) => factsOf(turn(prompt)).stems;
  assertEquals(stems("review https://git.example.com/acme/shop/pull/41/files"), ["review", "pr"]);
  assertEquals(stems("triage https://git.example.com/acme/shop/issues/7."), ["triag", "issu"]);
  assertEquals(stems("read https://docs.example.org/guide/setup?page=2"), ["read", "exampl"]);
  assertEquals(stems("tidy ~/work/acme/shop/cart.go and @docs/plan.md"), [
    "tidi",
    "cart",
    "plan",
    "md",
  ]);
  assertEquals(stems("fix the read/write split"), ["fix", "read", "write", "split"]);
});
