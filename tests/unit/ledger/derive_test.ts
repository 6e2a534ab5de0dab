import { assertEquals } from "@std/assert";
import { signatureOf } from "../../../src/ledger/format/candidate_file.ts";
import { derive } from "../../../src/ledger/derive/state.ts";
import { findCandidate } from "../../../src/ledger/lookup.ts";
import { Random } from "../../support/random.ts";
import { decision, head, idOf } from "../../support/records.ts";

const [A, B] = [idOf("a"), idOf("b")];
const status = (name, clock, kind, more = {}) =>
  decision(name, clock, { kind, candidate: A, after: [], ...more });
const statusAfter = (...decisions) => derive([head(["a"])], decisions).candidates.get(A).status;

Deno.test("a person outranks a concurrent automatic decision, but not one that saw theirs", () => {
  const park = { by: "auto", runs: [A] };
  assertEquals(statusAfter(status("p", 1, "promote"), status("k", 9, "park", park)), "promoted");
  const later = status("k", 9, "park", { ...park, after: [idOf("p")] });
  assertEquals(statusAfter(status("p", 1, "reopen"), later), "one-off");
});

Deno.test("opposed decisions go by the logical clock, never by wall time", () => {
  const both = [
    status("p", 2, "promote", { at: "2020" }),
    status("d", 1, "dismiss", { at: "2030" }),
  ];
  const { status: result, opposed } = derive([head(["a"])], both).candidates.get(A);
  assertEquals([result, opposed.map(({ kind }) => kind)], ["promoted", ["dismiss"]]);
});

Deno.test("of overlapping runs one counts, the loser's calls are kept and its id resolves", () => {
  const state = derive([head(["a", "b", "c"], { source: "buffer" }), head(["b", "c"])], []);
  assertEquals([...state.counted.keys()], [B]);
  assertEquals(state.counted.get(B).extras[0].calls, ["a"]);
  assertEquals(findCandidate(state, A).id, B);
});

Deno.test("a fuller view of a session outranks a longer run from an earlier view", () => {
  const runs = [
    head(["a", "x", "b"]),
    head(["a", "x"], { seen: 20 }),
    head(["b", "y"], { seen: 20 }),
  ];
  assertEquals(derive(runs, []).candidates.size, 2);
});

Deno.test("the smallest id leads a merge, and no automatic merge overrides a split", () => {
  const runs = [head(["a"]), head(["b"])];
  const merged = derive(runs, [decision("m", 1, { kind: "merge", candidates: [A, B] })]);
  const [first, second] = [A, B].sort();
  assertEquals(merged.candidates.get(first).members.length, 2);
  assertEquals(merged.candidates.get(second).into, first);

  const into = idOf("half");
  const parted = derive([head(["a"]), head(["b"], { candidate: A })], [
    decision("s", 1, { kind: "split", candidate: A, into: [into], runs: [B] }),
    decision("m", 2, { kind: "merge", by: "auto", candidates: [A, into] }),
  ]);
  assertEquals([...parted.candidates.values()].map(({ members }) => members.length), [1, 1]);
});

Deno.test("sightings are a candidate only in three sessions", () => {
  const seen = (sessions) =>
    derive(
      sessions.map((session, n) => head([`c${n}`], { kind: "sighting", candidate: A, session })),
      [],
    );
  assertEquals(seen(["s", "s", "t"]).candidates.size, 0);
  assertEquals(seen(["s", "t", "u"]).candidates.size, 1);
});

Deno.test("runs that share a key are one project, unless an earlier key differs", () => {
  const projects = (...keys) =>
    derive(keys.map((each, n) => head([`c${n}`], { keys: each })), []).projects.all.length;
  assertEquals(projects({ remote: "r", path: "1" }, { remote: "r", path: "2" }, { path: "2" }), 1);
  assertEquals(projects({ remote: "r", root: "c" }, { remote: "fork", root: "c" }), 2);
  assertEquals(projects({ root: "c", path: "1" }, { root: "d", path: "1" }, { path: "1" }), 2);
});

Deno.test("the state is the same in any order of records", () => {
  const runs = [head(["a", "x"]), head(["a"], { source: "buffer" }), head(["b"]), head(["x", "c"])];
  const decisions = [
    status("p", 1, "promote"),
    status("d", 1, "dismiss"),
    decision("m", 2, { kind: "merge", candidates: [A, B] }),
    decision("r", 2, { kind: "rename", candidate: B, title: "Named" }),
    decision("u", 3, { kind: "undo", decisions: [idOf("d")], runs: [] }),
  ];
  const summary = (state) => [...state.candidates.values()].map(signatureOf).sort();
  for (let seed = 1; seed <= 30; seed++) {
    const random = new Random(seed);
    const shuffled = derive(random.shuffled(runs), random.shuffled(decisions));
    assertEquals(summary(shuffled), summary(derive(runs, decisions)));
  }
});

Deno.test("a run that joined a candidate without knowing of its split is still listed", () => {
  const into = [idOf("first"), idOf("second")];
  const { candidates } = derive([head(["a", "x"]), head(["b"], { candidate: A })], [
    decision("s", 1, { kind: "split", candidate: A, into, step: 1 }),
    ...["a", "x"].map((call, half) =>
      decision(call, 2, {
        kind: "procedure",
        candidate: into[half],
        title: "Half",
        parts: [{ run: A, calls: [call] }],
      })
    ),
  ]);
  assertEquals(into.map((id) => candidates.get(id).members.length), [2, 1]);
});
