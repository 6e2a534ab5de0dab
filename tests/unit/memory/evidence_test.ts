import { assert, assertEquals } from "@std/assert";
import { memoryOf, pinsOf } from "../../../src/memory/extract.ts";
import { moodOf } from "../../../src/memory/statement/mood.ts";
import { shell, talk, texts, turn } from "./talk.ts";

const edit = (text) => ({ ...shell(text), tool: "Edit", kind: "edit" });
const said = (turns) => {
  const { constraints, corrections, rejected } = pinsOf(turns);
  return texts([...constraints, ...corrections, ...rejected]);
};

Deno.test("a rule with no cue is pinned for its grammar, and kept out of drafts", () => {
  const turns = talk("Add a cart.", "Database access goes through the repository layer.");
  assertEquals(texts(pinsOf(turns).constraints), [turns[1].prompt]);
  assertEquals(memoryOf(turns).constraints, []);
});

Deno.test("a plain fact or a leading question corrects, once the agent has spoken", () => {
  for (const prompt of ["That endpoint returns a list.", "Won't that run on every request?"]) {
    assertEquals(texts(pinsOf(talk("Add a cart.", prompt)).corrections), [prompt]);
    assertEquals(pinsOf(talk(prompt)).corrections, []);
  }
});

Deno.test("the same question is pinned when the agent concedes, and not when it answers", () => {
  const prompt = "Does that handle an empty list?";
  const after = (reply) => said([turn("Add a cart."), turn(prompt, { reply })]);
  assertEquals(after("You're right, it does not."), [prompt]);
  assertEquals(after("Yes, it returns zero."), []);
});

Deno.test("weak words are pinned only when the session bears them out", () => {
  const prompt = "the cache is not per tenant";
  const after = (more) => said([turn("Add a cart."), turn(prompt, more)]);
  assertEquals(after({ steps: [edit("cart.ts")] }), []);
  assertEquals(after({ steps: [edit("cart.ts")], reply: "Good point, one key is enough." }), [
    prompt,
  ]);
  assertEquals(after({ steps: [shell("git restore cart.ts")] }), [prompt]);
});

Deno.test("news of a fault, a single check and pasted output are not pinned", () => {
  const prompts = [
    "hm, the upload is still failing",
    "make sure the page loads",
    "build script failed, must exit now",
    "dev@laptop shop % never-run --always",
    'shorten this: """\nWe must never overclaim.\n""""',
    'shorten this: "We thank you.\nWe must never overclaim." thanks',
  ];
  for (const prompt of prompts) {
    assertEquals(said([turn("Start."), turn(prompt, { steps: [edit("a.ts")] })]), [], prompt);
  }
});

Deno.test("most made-up items are pinned with no help from the session, and few of the rest", () => {
  const file = new URL("../../../fixtures/labels/pins_written.txt", import.meta.url);
  for (const section of Deno.readTextFileSync(file).split(/^# /m).slice(1)) {
    const [kind, ...lines] = section.trim().split("\n");
    const share = lines.map((line) => line.split(" => "))
      .filter(([text, reply = ""]) => said([turn("Start."), turn(text, { reply })]).length > 0)
      .length / lines.length;
    assert(kind === "none" ? share < 0.07 : share > 0.66, `${kind}: ${share}`);
  }
});

Deno.test("an inferred rule can be withdrawn, and takes no withdrawal from a plain one", () => {
  const inferred = "Dates are stored in UTC.";
  const plain = "Never print UTC offsets in reports.";
  assertEquals(said(talk("Start.", inferred, plain)), [inferred, plain]);
  const withdrawal = "Forget what I said about UTC.";
  assertEquals(said(talk("Start.", inferred, plain, "Go on.", withdrawal)), [withdrawal]);
});

Deno.test("a dead end in the agent's prose is pinned, and a bug that it mends is not", () => {
  const deadEnds = [
    "I tried a file lock first. It hung on NFS, so the code uses a lease now.",
    "Raising the timeout only hid the race.",
    "Batching the inserts made things worse: each batch locks the table.",
    "The streaming parser can't handle comments, so I'm switching to the DOM one.",
    "Mocking the clock had no effect because the library reads it natively.",
    "sharp won't build on Alpine. I'll use jimp instead.",
    "My first attempt, a recursive CTE, timed out on the full data set.",
    "That didn't help. Let me try a different approach.",
    "Pinning urllib3 is not an option, since botocore needs 2.x.",
    "The index turned out not to matter; the planner ignores it.",
    "I considered a trigger, but it would fire on bulk imports too.",
    "Symlinks don't survive the Docker build, so I copied the files instead.",
    "Caching the token failed: it rotates on every request.",
    "The API doesn't support bulk deletes, so I fell back to one call each.",
    "I've backed out the worker pool since it reordered the events.",
    "Parallelising the tests broke the shared fixtures, so they stay serial.",
    "WebSockets are blocked by the proxy, so I went with long polling.",
    "Downgrading to 4.2 gave the same error.",
    "Using sed for this is too fragile; the file has multi-line values.",
    "No luck with the --legacy-peer-deps flag, the build still fails.",
    "I abandoned the regex and wrote a small tokenizer.",
    "An in-memory cache isn't going to work with three replicas.",
    "Switching to esbuild looked promising, but it drops decorators.",
    "We can't use the native driver here because the image has no compiler.",
  ];
  const work = [
    "The test failed because the fixture was missing. I added it.",
    "Running the tests now.",
    "Parsing fails on empty input, which is the bug you reported.",
    "I added retries so that it doesn't fail on a timeout.",
    "The login doesn't work when the cookie is missing.",
    "Users can't log in after the reset. Let me look at the handler.",
    "I tested it and nothing broke.",
    "Adding the index fixed the slow query.",
    "The build failed. Let me check the log.",
    "Everything works, and the old flags won't break.",
    "I used a map instead of a list.",
    "This approach won't break existing callers.",
  ];
  const isPinned = (reply) => pinsOf([turn("Go on.", { reply })]).rejected.length > 0;
  assertEquals(deadEnds.filter((reply) => !isPinned(reply)), []);
  assertEquals(work.filter(isPinned), []);
});

Deno.test("the person's indented words are theirs, and indented output is not", () => {
  const rule = "Never write to the source folder.";
  const own = [
    `Build the importer.\n\n    ${rule}`,
    `A few things:\n\t${rule}`,
    `Notes\n-   ${rule}`,
    `Two things\n  1. add tests\n      ${rule}\n  2. commit`,
  ];
  const pasted = [
    `I got this:\n    ${rule}`,
    `npm WARN old\n    ${rule}`,
    `def f():\n    # ${rule}`,
  ];
  for (const prompt of own) assert(said(talk(prompt)).includes(rule), prompt);
  for (const prompt of pasted) assert(!said(talk(prompt)).join().includes(rule), prompt);
});

Deno.test("a review tool's finding is no rule, though a formal rule about code is", () => {
  const finding = "The parseUser function is exported from user.ts but never called anywhere. " +
    "This causes confusion, and it should be removed before the release.";
  const rule = "Never call parseUser from a handler.";
  assertEquals(said(talk("Start.", finding, `any ideas: ${finding}`)), []);
  assertEquals(said(talk("Start.", `${finding}\n${rule}`)), [rule]);
  const formal =
    `${rule} It silently drops the tenant, and this causes leaks between the accounts of customers.`;
  assert(said(talk("Start.", formal)).includes(rule));
});

Deno.test("a rule between two short quotations is not taken for a quotation", () => {
  const rule = 'Read "count" as before, but always write "steps".';
  assertEquals(texts(memoryOf(talk(rule)).constraints), [rule]);
});

Deno.test("a stale error and a much edited file are left out, and a wrong flag and a plan are kept", () => {
  const steps = [
    shell("make docs", "failed", "Error: the theme is missing"),
    shell("gh pr diff --stat", "failed", "unknown flag: --stat"),
    shell("gh pr diff"),
    edit("src/cart.ts"),
    edit("src/cart.ts"),
    edit("docs/plans/cart.md"),
  ];
  const pins = pinsOf([turn("Fix src/cart.ts.", { steps }), ...talk("Go on.", "Go on.")]);
  assertEquals(texts(Object.values(pins).flat()), ["gh pr diff --stat", "docs/plans/cart.md"]);
});

Deno.test("a failed command is a dead end when another way worked, not when a mend did", () => {
  const deadEnds = (...steps) =>
    pinsOf([turn("Go on.", { steps })]).rejected.map(({ text, worked }) => [text, worked]);
  const failed = (text) => shell(text, "failed", "Error: the peer versions are in conflict");
  assertEquals(deadEnds(failed("npm install"), shell("npm install --force")), [
    ["npm install", "npm install --force"],
  ]);
  assertEquals(deadEnds(shell("docker ps", "failed", "sh: docker: command not found")).length, 1);
  assertEquals(deadEnds(failed("npm install"), edit("package.json"), shell("npm install -s")), []);
  assertEquals(deadEnds(failed("npm install a"), shell("npm install b")), []);
  const flag = shell("tool send -P x", "failed", "error: unknown option '-P'");
  assertEquals(deadEnds(flag, shell("tool send --help")), []);
  assertEquals(deadEnds(flag, shell("tool send x")), [["tool send -P x", "tool send x"]]);
});

Deno.test("a short correction is pinned whole, and a long requirement is no rule", () => {
  const correction = "No, the limit is per user. Guests share one.";
  assertEquals(said(talk("Start.", correction)), [correction]);
  const wish =
    "Make sure that the button in the top corner of the basket page opens the list of coupons.";
  assertEquals(pinsOf(talk(wish)).constraints, []);
});

Deno.test("another agent's long report corrects nothing", () => {
  const heard = (text) =>
    pinsOf([turn("Add a cart.", { extraTexts: [{ from: "peer", text }] })]).corrections.length;
  const objection = "That's wrong, the column is user_id.";
  assertEquals(heard(objection), 1);
  assertEquals(heard(`${"The cart module has one table. ".repeat(20)}${objection}`), 0);
});

Deno.test("a command that found a fault in the code is no dead end", () => {
  const deadEnds = (error) =>
    pinsOf([turn("Go on.", { steps: [shell("tsc -b", "failed", error), shell("tsc")] })]).rejected;
  assertEquals(texts(deadEnds("error: -b needs a project")), ["tsc -b"]);
  assertEquals(deadEnds("src/cart.ts:3:1: error: -b is no name"), []);
});

Deno.test("a string goes once a call has used it, a plan once the work is committed", () => {
  const strings = (...later) => {
    const { identifiers, paths } = pinsOf([
      turn("Release 1.4.2 as docs/release.md says, from port 5433.", {
        steps: [edit("docs/plans/cart.md")],
      }),
      ...talk("Error: the theme is missing", ...later.map(() => "Go on.")).map((one, at) => (
        { ...one, steps: at > 0 ? [shell(later[at - 1])] : [] }
      )),
    ]);
    return texts([...identifiers, ...paths]);
  };
  assertEquals(strings(), [
    "5433",
    "Error: the theme is missing",
    "docs/release.md",
    "docs/plans/cart.md",
  ]);
  assertEquals(strings("cat docs/release.md", "git commit -m cart"), ["5433"]);
});

Deno.test("a question is known by a wide question mark, or by its first word alone", () => {
  for (const bare of ["這個一定要保持嗎？", "would windows need it", "does caching help here"]) {
    assertEquals(moodOf(bare), "question", bare);
  }
  assertEquals(moodOf("should be in utc"), "statement");
});

Deno.test("a rule that runs on is pinned, and kept out of drafts", () => {
  const turns = talk(
    "ok that went well so go on with the basket page and then the coupons page and when you get " +
      "to those make sure you regenerate the client like we did last week",
  );
  assertEquals(texts(pinsOf(turns).constraints), [turns[0].prompt]);
  assertEquals(memoryOf(turns).constraints, []);
});

Deno.test("a correction is never joined across a rule that stands between its sentences", () => {
  const [wrong, rule] = ["No, the limit is per user.", "Never share a counter."];
  assertEquals(said(talk("Start.", `${wrong} ${rule} That is all.`)), [rule, wrong]);
});

Deno.test("a model's review pasted below a line is not the person's, and their own brief is", () => {
  const rule = "Never return an empty order.";
  const below = (heading) =>
    `---\n## ${heading}\n${"The text reads well. ".repeat(40)}\n${rule}\nFine.`;
  assertEquals(said(talk(`It was read again\n${below("Findings")}`)), []);
  assertEquals(said(talk(`Build the shop\n${below("Requirements")}`)), [rule]);
});
