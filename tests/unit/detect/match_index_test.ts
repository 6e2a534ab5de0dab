import { assert, assertEquals } from "@std/assert";
import { candidatesOf } from "../../../scripts/evaluation/match/groups.ts";
import { BUILTIN } from "../../../src/detect/builtin.ts";
import { compare } from "../../../src/detect/match/compare.ts";
import { ProfileIndex } from "../../../src/detect/match/index.ts";
import { profileOf } from "../../../src/detect/match/profile.ts";
import { trim } from "../../../src/detect/cut/trim.ts";
import { Union } from "../../../src/ledger/derive/union.ts";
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
  assert(kinds.size >= 6);
});

Deno.test("candidates are the connected groups, in any order and any batches", async () => {
  const random = new Random(2);
  const runs = runsByChance(random, 200);
  const union = new Union();
  for (const one of runs) {
    for (const other of runs) if (compare(one.profile, other.profile)) union.join(one.id, other.id);
  }
  const expected = runs.map(({ id }) => union.leader(id));
  for (const size of [200, 70, 9]) {
    const rest = random.shuffled(runs);
    const batches = Array.from({ length: Math.ceil(200 / size) }, () => rest.splice(0, size));
    const found = await candidatesOf(batches, BUILTIN);
    assertEquals(runs.map(({ id }) => found.get(id)), expected);
  }
});

Deno.test("a large group gives one match, even when only its last run is alike", async () => {
  const known = (id, made) => ({ id, group: "all", profile: profileOf(work(made)) });
  const word = (index) => [...String(index)].map((digit) => "bcdfghjklm"[digit]).join("") + "oz";
  const many = Array.from({ length: 200 }, (_, at) => known(`${at}`, release("1.0.0", word(at))));
  const deploy = turn("Deploy", "docker push shop", "fly deploy");
  const index = new ProfileIndex([...many, known("last", deploy)]);
  assertEquals((await index.find(known("new", release("2.0.0")))).length, 1);
  assertEquals((await index.find(known("new", deploy))).map(({ id }) => id), ["last"]);
});
