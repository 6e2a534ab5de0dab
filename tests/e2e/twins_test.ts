import { assertEquals } from "@std/assert";
import { uniteTwins } from "../../src/curate/find/twins.ts";
import { turnIdsOf } from "../../src/ledger/derive/member.ts";
import { withLedger } from "../../src/ledger/open.ts";
import { hostOf } from "../../src/system/host.ts";
import { rotation } from "../support/finder.ts";
import { importAll } from "../support/ledger.ts";
import { sandboxTest } from "../support/sandbox.ts";

const [A, B] = ["a".repeat(16), "b".repeat(16)];

function on(box, machine, work) {
  return withLedger(
    hostOf({ ...box.env, SKILL_LEDGER_MACHINE: machine }, box.home),
    () => {},
    work,
  );
}

/** Records what a pass on that machine found in these sessions. */
function find(box, machine, candidate, sessions, title = "Redesign") {
  return on(box, machine, (ledger) => {
    const add = [...ledger.state.counted.values()]
      .filter(({ run }) => run.turn === 0 && sessions.includes(Number(run.session.at(-1))))
      .map((member) => turnIdsOf(member)[0]);
    const facts = { finder: "agent", worth: "skill", strength: 60, title, add };
    const decisions = [{ kind: "occurrences", by: "auto", candidate, ...facts }];
    return ledger.commit({ subject: "mine", decisions });
  });
}

const CASES = {
  "two machines' candidates for one procedure become one": { joins: 1 },
  "a dismissal on one machine covers the twin": { steps: [["dismiss", A]], joins: 1 },
  "opposed statuses stay apart": { steps: [["dismiss", A], ["promote", B]], joins: 0 },
  "what a person parted stays apart": { steps: [["merge", A, B], ["undo"]], joins: 0 },
  "one machine's two procedures stay apart": { second: "laptop", joins: 0 },
  "one shared turn makes no twins": { sessions: [2, 3, 4], title: "Rotate keys", joins: 0 },
  "the same title makes twins of different sessions": { sessions: [3, 4], joins: 1 },
};

for (
  const [name, { steps = [], second = "desktop", sessions = [1, 2, 3], title, joins }] of Object
    .entries(
      CASES,
    )
) {
  sandboxTest(name, async (box) => {
    box.env.SKILL_LEDGER_MACHINE = "laptop";
    await importAll(box, ...[0, 1, 2, 3, 4].map(rotation));
    await find(box, "laptop", A, [0, 1, 2]);
    await find(box, second, B, sessions, title);
    for (const step of steps) await box.ok(...step);
    await on(box, "laptop", async (ledger) => {
      await ledger.commit({ subject: "sync", followUps: [uniteTwins] });
      const { leader } = ledger.state.groups;
      assertEquals([Number(leader(A) === leader(B)), uniteTwins(ledger.state, ledger)], [
        joins,
        [],
      ]);
    });
  });
}
