import { assert, assertEquals } from "@std/assert";
import { candidatesOf } from "../../../scripts/evaluation/match/groups.ts";
import { BUILTIN } from "../../../src/detect/builtin.ts";
import { compare } from "../../../src/detect/match/compare.ts";
import { ProfileIndex } from "../../../src/detect/match/index.ts";
import { profileOf } from "../../../src/detect/match/profile.ts";
import { trim } from "../../../src/detect/cut/trim.ts";
import { groupBy } from "../../../src/text/collections.ts";
import { Random } from "../../support/random.ts";
import { edit, release, step, turn, work } from "./work.ts";

const WORDS = "review tag fix lint docs site cart login pr issue comments pdf queue cache".split(
  " ",
);
const STEPS = [
  ...["git tag v1", "npm publish", "gh pr create", "gh pr view", "gh issue list", "git diff"],
  ...["git log", "npm run lint", "git pull", "git checkout a", "npm ci", "git push -f", "ls a.pdf"],
  ...["a.ts", "b.ts", "c.ts", "guide.md", "app.yaml"].map(edit),
  ...[1, 2].map((id) => step("mcp", `{"a":1,"b":2,"id":${id}}`, { tool: "mcp__desk__add_issue" })),
];

function runsByChance(random, count) {
  const some = (items, most) => random.shuffled(items).slice(0, 1 + random.below(most));
  const anyTurn = () => turn(some(WORDS, 6).join(" "), ...some(STEPS, 4));
  return Array.from({ length: count }, (_, index) => {
    const made = trim(random.below(3) ? [anyTurn()] : [anyTurn(), anyTurn()]);
    return { ...made, id: `run${index}`, at: "", calls: [], profile: profileOf(made) };
  });
}

Deno.test("the index finds exactly what comparing every pair finds", async () => {
  const runs = runsByChance(new Random(1), 600);
  const index = new ProfileIndex(runs);
  const kinds = new Set();
  for (const run of runs) {
    const expected = runs.filter((other) => other !== run && compare(run.profile, other.profile));
    const found = await index.find(run);
    assertEquals(found.map(({ id }) => id).sort(), expected.map(({ id }) => id).sort());
    for (const { why } of found) kinds.add(why.slice(0, 20));
  }
  assert(kinds.size >= 4);
});

/** The runs' ids in groups, once for each order and size of batch that gives another result. */
async function groupings(...turns) {
  const runs = turns.map((one, at) => ({ ...work(one), id: `${at}`, at: "", calls: [] }));
  const random = new Random(2);
  const results = new Set();
  for (let round = 0; round < 30; round++) {
    const [rest, size] = [random.shuffled(runs), 1 + round % 4];
    const batches = Array.from({ length: runs.length }, () => rest.splice(0, size));
    const found = await candidatesOf(batches, BUILTIN);
    const groups = groupBy(runs.map(({ id }) => id), (id) => found.get(id));
    results.add([...groups.values()].map((ids) => ids.join("")).join(" "));
  }
  return [...results];
}
const together = (result, a, b) =>
  result.split(" ").some((ids) => ids.includes(a) && ids.includes(b));

Deno.test("the runs of each job are one candidate, in any order and any batches", async () => {
  const deploy = (name) => turn(`Deploy ${name}`, `docker push ${name}`, `helm upgrade ${name} c`);
  const releases = ["1.0.0", "1.1.0", "1.2.0"].map((version) => release(version));
  assertEquals(await groupings(...releases, ...["cart", "login", "feed"].map(deploy)), ["012 345"]);
});

Deno.test("a run that resembles two jobs never unites them", async () => {
  const [publish, deploy] = [["npm pack", "npm publish"], ["docker push shop", "fly deploy"]];
  const one = () => turn("Publish the package", ...publish);
  const other = () => turn("Deploy the shop", ...deploy);
  const both = turn("Publish the package and deploy the shop", ...publish, ...deploy);
  for (const job of [one, other]) assert(compare(profileOf(work(job())), profileOf(work(both))));
  for (const result of await groupings(one(), one(), other(), other(), both)) {
    assert(!["02", "03", "12", "13"].some(([a, b]) => together(result, a, b)), result);
  }
});

Deno.test("runs that go opposite ways stay apart, however many have neither step", async () => {
  const job = (...more) =>
    turn("Do the job", "vault login", "kubectx blue", "notify team", ...more);
  for (
    const ways of [
      ["kubectl scale deploy/w --replicas=0", "kubectl scale deploy/w --replicas=3"],
      ["kubectl cordon n1", "kubectl uncordon n1"],
    ]
  ) {
    for (const result of await groupings(job(ways[0]), job(ways[1]), job(), job(), job())) {
      assert(!together(result, "0", "1"), result);
    }
  }
});

Deno.test("a large candidate takes one more run", async () => {
  const runs = Array.from({ length: 60 }, (_, at) => (
    { ...work(release(`1.${at}.0`)), id: `${at}`, at: "", calls: [] }
  ));
  const found = await candidatesOf([runs.slice(0, -1), runs.slice(-1)], BUILTIN);
  assertEquals(new Set(found.values()).size, 1);
});
