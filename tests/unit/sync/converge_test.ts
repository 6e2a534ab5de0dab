/** For a longer run: SKILL_LEDGER_SEEDS=1-100 scripts/deno test -A --no-check THIS_FILE @module */
import "../../../src/system/node_globals.ts";
import { assert, assertEquals } from "@std/assert";
import { Random } from "../../support/random.ts";
import { Replica } from "../../support/replica.ts";
import { assertInStep, bareRemote } from "../../support/sync.ts";

const [FIRST, LAST = FIRST] = (Deno.env.get("SKILL_LEDGER_SEEDS") ?? "4-6").split("-").map(Number);
const STEPS = 60;
const WEIGHTS = {
  fold: 7,
  sync: 7,
  decide: 6,
  draft: 2,
  handEdit: 2,
  recut: 1,
  revert: 2,
  forget: 1,
};
const ACTIONS = Object.entries(WEIGHTS).flatMap(([name, weight]) => Array(weight).fill(name));

function assertEvidence({ counted, owners, runs, candidates }, { folded, reduced, forgotten }) {
  const calls = [...counted.values()].flatMap(({ run }) => run.calls);
  assertEquals(new Set(calls).size, calls.length, "a call counts twice");
  for (const call of folded) {
    assert(owners.has(call) || reduced.has(call.split("c")[0]), `${call} is lost`);
  }
  for (const call of runs.flatMap((run) => run.calls)) {
    assert(!forgotten.has(call), `${call} is back`);
  }
  const filed = [...candidates.values()].flatMap(({ members }) => members)
    .filter((member) => !member.calls).map(({ run }) => run.id);
  assertEquals(filed.sort(), [...counted.keys()].sort(), "each run is in one candidate");
}

for (let seed = FIRST; seed <= LAST; seed++) {
  Deno.test(`three replicas converge (seed ${seed})`, async () => {
    const random = new Random(seed);
    // Decisions get their ids from here, and ids break ties, so they must follow the seed too.
    let issued = 0;
    crypto.randomUUID = () => `${seed}-${issued++}`;
    const truth = {
      random,
      remote: "",
      folded: new Set(),
      reduced: new Set(),
      forgotten: new Set(),
    };
    const replicas = ["a", "b", "c"].map((name) => new Replica(name, truth));
    const boxes = replicas.map(({ box }) => box);
    try {
      truth.remote = await bareRemote(boxes[0]);
      await replicas[0].fold();
      for (let step = 0; step < STEPS; step++) await random.pick(replicas)[random.pick(ACTIONS)]();
      for (const replica of random.shuffled(replicas)) await replica.sync();
      // One round has gathered everything, so the next only hands it out.
      for (const replica of replicas) assertEquals((await replica.sync()).sent.commits, 0);
      await assertInStep(...boxes);
      assertEvidence(await replicas[0].open(({ state }) => state), truth);
      await boxes[1].git("rm", "-rq", "--ignore-unmatch", "candidates", "README.md");
      await boxes[1].git("commit", "-qm", "derive it all again");
      const derived = await replicas[1].open(({ store }) => store.tree);
      assertEquals(derived, await boxes[0].git("rev-parse", "HEAD^{tree}"));
      assertEquals(
        (await boxes[0].exec("git", ["-C", boxes[0].ledger, "grep", "^<<<<<<<"])).code,
        1,
      );
    } finally {
      await boxes[0].exec("rm", ["-rf", ...boxes.map(({ home }) => home)], { cwd: "/" });
    }
  });
}
