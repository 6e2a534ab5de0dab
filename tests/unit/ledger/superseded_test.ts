import { assertEquals } from "@std/assert";
import { settleOverlaps } from "../../../src/ledger/derive/overlap.ts";
import { layOutRuns } from "../../../src/ledger/records/run_layout.ts";
import { head } from "../../support/records.ts";

const time = (minute) => `2026-03-02T09:0${minute}:00.000Z`;

/** "1ab 2c" is a turn at minute 1 with calls a and b, then one at minute 2. Capitals are a subagent's. */
function run(turnsText: string, more = {}) {
  const turns = turnsText.split(" ").map(([minute, ...ids]) => ({
    prompt: `Do ${ids[0]}`,
    at: time(minute),
    reply: "",
    steps: ids.map((id) => (
      { id, tool: "Bash", kind: "shell", text: id, outcome: "ok", subagent: id < "a" }
    )),
  }));
  const calls = turns.flatMap(({ steps }) => steps.map(({ id }) => id));
  return head(calls, { session: "s", turns, seen: calls.length, ...more });
}
const old = (turns: string, more = {}) => run(turns, { seen: 99, ...more });
const read = (turns: string, after?: number, more = {}) =>
  run(turns, { reading: 1, after: after && time(after), ...more });

/** Each run that counts, as its calls, with `+` and any extras; an old one is in brackets. */
function counting(runs) {
  return [...settleOverlaps(runs).counted.values()].map(({ run, extras }) => {
    const calls = [run.calls, ...extras.map((extra) => extra.calls)].map((ids) => ids.join(""));
    return run.reading ? calls.join("+") : `[${calls.join("+")}]`;
  }).sort().join(" ");
}

const CASES = {
  "a better reading with fewer turns": ["abc", old("1a 2b 3c"), read("1ab 3c")],
  "a turn that it drops": ["ac", old("1a 2b 3c"), read("1a 3c")],
  "a run that it drops": ["a c", old("1a"), old("2b"), old("3c"), read("1a"), read("3c", 1)],
  "a call that it drops": ["ac", old("1ab 2c"), read("1a 2c")],
  "other ids for the same turn": ["x c", old("1a"), read("1x"), read("2c", 1)],
  "a subagent's file that is gone": ["ac+B", old("1aBc"), read("1ac")],
  "a copy that ends within a turn": ["ab+c", old("1a 2bc"), read("1a 2b")],
  "a copy that ends before a turn": ["[abc]", old("1a 2b 3c"), read("1a 2b")],
  "a copy that ends before a run": ["[c] a", old("1a"), old("3c"), read("1a")],
  "a copy that lacks the beginning": ["[a] c", old("1a"), old("3c"), read("3c")],
  "a person's recut": ["[a] [b]", old("1a", { recut: 1 }), old("2b", { recut: 1 }), read("1a 2b")],
  "a turn that is rewound later": ["ad", read("1a 2bc"), read("1a 3d")],
  "runs that are rewound later": ["a d", read("1a"), read("2b", 1), read("3c", 2), read("4d", 1)],
  "a return to the first branch": [
    "a b d",
    read("1a"),
    read("2b", 1),
    read("3c", 1),
    read("4d", 2),
  ],
  "a session that was cleared": ["a b", read("1a"), read("2b")],
  "a turn with the hook's time": ["abc", read("1a 9b"), read("1a 2b 3c")],
  "a clock that went back": ["abc d", read("2a 5b 2c"), read("6d", 5)],
};

for (const [name, [expected, ...runs]] of Object.entries(CASES)) {
  Deno.test(`what counts, in any order and once laid out: ${name}`, () => {
    const laidOut = layOutRuns(runs, () => false);
    for (const each of [runs, runs.toReversed(), laidOut]) {
      assertEquals(counting(each), expected.split(" ").sort().join(" "));
    }
  });
}

Deno.test("a poorer version is removed once it adds nothing", () => {
  const kept = (...runs) => layOutRuns(runs, () => false).map((run) => run.reading ?? 0);
  assertEquals(kept(old("1a 2b 3c"), read("1a 3c")), [1]);
  assertEquals(kept(old("1a 2bc"), read("1a 2b")), [1, 0]);
});
