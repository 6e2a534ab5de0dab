import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { derive } from "../../../src/ledger/derive/state.ts";
import { writeCandidate } from "../../../src/ledger/format/candidate_file.ts";
import { writeDecision } from "../../../src/ledger/format/decision_file.ts";
import { readDocument, writeDocument } from "../../../src/ledger/format/front_matter.ts";
import { writeReadme } from "../../../src/ledger/format/readme_file.ts";
import { NO_LINES } from "../../../src/ledger/format/readme_lists.ts";
import { writeRun } from "../../../src/ledger/format/run_file.ts";
import { parseFile } from "../../../src/ledger/records/records.ts";
import { forSeeds, garbled, ODD_TEXT, textFrom } from "../../support/fuzz.ts";
import { decision, head, idOf, runOf } from "../../support/records.ts";

const [a, b] = [idOf("a"), idOf("b")];
const HEADS = [head(["a", "a2"]), head(["b"])];
const DECISIONS = [
  { kind: "park", candidate: a, after: [], runs: [a] },
  { kind: "merge", candidates: [a, b] },
  { kind: "split", candidate: a, into: [idOf("c")], runs: [a] },
  { kind: "procedure", candidate: idOf("p"), title: "P", parts: [{ run: a, calls: ["a2"] }] },
  { kind: "rename", candidate: a, title: "T", description: "D" },
  { kind: "annotate", candidate: a, fields: { owner: "ops" }, note: "Why" },
  { kind: "alias", projects: ["path:p"], name: "N" },
  { kind: "undo", decisions: [idOf("d1")], runs: [] },
  { kind: "forget", calls: [], sessions: [], projects: [] },
].map((facts, clock) => decision(`d${clock}`, clock, facts));
const candidate = derive(HEADS, []).candidates.get(a)!;
const CANDIDATE = writeCandidate(candidate, []);
const FILES = [
  ["runs/x.md", writeRun(runOf(["r", "r2"]))],
  ["candidates/x.md", CANDIDATE],
  ...DECISIONS.map((each) => ["decisions/x.md", writeDecision(each)]),
];
const YAML = [
  "&x [*x]",
  "&x {a: *x}",
  "{toString: 1}",
  "[{toString: 1}]",
  "!!binary aGk=",
  "!!set {a}",
  "[".repeat(5000) + "]".repeat(5000),
  ...`~ [] {} [~] .inf .nan -1 1e99 2026-03-02 | *x "" constructor ["${a}"] "${a}"`.split(" "),
];

const parse = (path: string, text: string) => parseFile(path, "0", new TextEncoder().encode(text));

Deno.test("a damaged ledger file is read or named, and what is read can be derived", async () => {
  const seen = { read: 0, named: 0 };
  await forSeeds(1200, 60_000, (random) => {
    const [path, text] = random.pick(FILES);
    const [line, name] = random.pick([...text.matchAll(/^(\w+): .*/gm)]);
    const field = random.pick([name, name, `${line}\nmine`, `${line}\n__proto__`]);
    const changed = random.below(2)
      ? garbled(text, random)
      : text.replace(line, () => `${field}: ${random.pick(YAML)}`);
    // The cache holds what was parsed as JSON.
    const parsed = JSON.parse(JSON.stringify(parse(path, changed)));
    seen[parsed.problem ? "named" : "read"]++;
    const state = derive(HEADS.concat(parsed.run ?? []), [parsed.decision ?? []].flat());
    writeReadme(state, { elsewhere: NO_LINES, hasFile: () => true, readRun: () => runOf(["a"]) });
    for (const each of state.candidates.values()) {
      const written = parse("candidates/x.md", writeCandidate(each, []));
      assertEquals([written.problem, written.candidate?.edit], [undefined, undefined]);
    }
  });
  assert(seen.read > 100 && seen.named > 100);
});

Deno.test("no title, note or field makes a candidate's file look edited", () =>
  forSeeds(300, 20_000, (random) => {
    const text = () => textFrom(random, ODD_TEXT, 6);
    const odd = { ...candidate, title: text(), note: text(), fields: { [text()]: [text()] } };
    const steps = [{ id: "a", tool: text(), kind: "mcp", text: text(), outcome: "ok" }];
    const run = runOf(["a"], { turns: [{ prompt: text(), origin: "typed", steps, reply: "" }] });
    const runs = Array(1 + text().length % 2).fill(run);
    const { problem, candidate: file } = parse("candidates/x.md", writeCandidate(odd, runs));
    assertEquals([problem, file?.edit], [undefined, undefined]);
  }));

Deno.test("front matter past a limit is refused by that limit", () => {
  const withField = (yaml: string) =>
    parse("candidates/x.md", CANDIDATE.replace("---\n", `---\n${yaml}\n`));
  const nested = (depth: number) => `mine: ${"[".repeat(depth)}${"]".repeat(depth)}`;
  const fields = (count: number) =>
    Array.from({ length: count }, (_, n) => `Field${n}: 1`).join("\n");
  for (const fits of [nested(31), fields(900)]) {
    const facts = { kind: "annotate", candidate: a, ...withField(fits).candidate!.edit };
    assert(parse("decisions/x.md", writeDecision(decision("d", 1, facts))).decision);
  }
  for (const deep of [nested(32), nested(100_000), "mine: &x [*x]"]) {
    assertStringIncludes(withField(deep).problem!, "32 levels");
  }
  assertStringIncludes(withField(fields(100_000)).problem!, "64 KiB");
  const long = { ...candidate, note: "A long note. ".repeat(100_000) };
  assertEquals(parse("candidates/x.md", writeCandidate(long, [])).problem, undefined);
});

Deno.test("front matter reads the same with and without the YAML parser", () =>
  forSeeds(300, 20_000, (random) => {
    const text = () => textFrom(random, [...ODD_TEXT, "yes", "true", "a-b"], 3);
    const fields = { [text()]: text(), list: [text(), 1, null], map: { [text()]: false } };
    const written = writeDocument(fields, "");
    assertEquals(readDocument(written).fields, fields);
    assertEquals(readDocument(written.replace("\n", "\n# a comment\n")).fields, fields);
  }));

Deno.test("a turn with an empty time is written as it is read, with none", () => {
  const timeless = runOf(["a"]);
  const turns = [{ ...timeless.turns[0], at: "" }];
  assertEquals(writeRun({ ...timeless, turns }), writeRun(timeless));
});

Deno.test("a date or a time without quotes is read as the text that it is", () => {
  const text = "---\nat: 2026-03-02T09:00:00+01:00\ndue: [2026-03-02]\n---\n\n";
  assertEquals(readDocument(text).fields, { at: "2026-03-02T09:00:00+01:00", due: ["2026-03-02"] });
});
