import { assertEquals } from "@std/assert";
import { profileOf } from "../../../src/detect/match/profile.ts";
import { rank } from "../../../src/detect/rank/rank.ts";
import { siftProfile } from "../../../src/detect/rank/sift.ts";
import { coding, failed, release, turn, work } from "./work.ts";

const candidate = (id, made, times, hint = null, days = times) => ({
  id,
  project: "shop",
  hint,
  members: Array.from({ length: times }, (_, index) => ({
    profile: profileOf(work(made)),
    at: `2026-03-${10 + index % days}T09:00:00Z`,
    session: `${id}${index}`,
    turns: [`${id}${index}`],
  })),
});

Deno.test("methods come first, routine below them and doubtful work last", () => {
  const ranked = rank([
    candidate("doubtful", release("1.0.0"), 1, "one-off"),
    candidate("once", release("1.0.0"), 1),
    candidate("routine", coding("Fix the bug", "cart"), 15),
    candidate("twice", release("1.0.0"), 2, "one-off"),
  ]);
  assertEquals(ranked.map(({ id }) => id), ["twice", "routine", "once", "doubtful"]);
  assertEquals(ranked.map(({ routine }) => routine), [false, true, false, false]);
});

Deno.test("separate days and being asked for raise a candidate", () => {
  const order = (...items) => rank(items).map(({ id }) => id);
  const made = release("1.0.0");
  assertEquals(order(candidate("a", made, 3, null, 1), candidate("b", made, 3)), ["b", "a"]);
  const [unasked, asked] = ["Finish up", "Publish"].map((prompt) => release("1.0.0", prompt));
  assertEquals(order(candidate("a", unasked, 3), candidate("b", asked, 3)), ["b", "a"]);
});

Deno.test("a large candidate is counted in full, and weighed by its latest occurrences", () => {
  const [old, latest] = ["Finish up", "Publish"]
    .map((prompt, at) => candidate(prompt, release("1.0.0", prompt), [300, 200][at], null, 4));
  const [{ reasons }] = rank([{ ...old, members: [...old.members, ...latest.members] }]);
  assertEquals(reasons, ["done 500 times on 4 days", "asked for in 200 of the latest 200 runs"]);
});

Deno.test("sift doubts plain coding, but never a failure and its fix", () => {
  const hint = (...turns) => siftProfile(profileOf(work(...turns))).hint;
  assertEquals(hint(coding("Fix the cart", "cart")), "one-off");
  assertEquals(hint(turn("Test", failed("npm test")), coding("Fix the cart", "cart")), null);
  assertEquals(hint(turn("Go", failed("fly deploy"), "fly deploy --remote-only")), "method");
  assertEquals(hint(release("1.0.0", "Publish the package")), "method");
});

Deno.test("a project shows one routine, and a particular request is no routine", () => {
  const ranked = rank([
    candidate("lint", coding("Fix lint", "cart"), 9),
    candidate("tests", coding("Fix the tests", "cart"), 15),
    candidate("endpoint", coding("Add an endpoint", "cart"), 3),
    { ...candidate("elsewhere", coding("Fix lint", "cart"), 3), project: "blog" },
  ]);
  assertEquals(ranked.map(({ id, routine, repeats }) => [id, routine, repeats]), [
    ["endpoint", false, undefined],
    ["tests", true, undefined],
    ["elsewhere", true, undefined],
    ["lint", true, "tests"],
  ]);
});

Deno.test("a request with no step of its own ranks as asked for", () => {
  const [first] = rank([
    candidate("routine", coding("Fix lint", "cart"), 15),
    candidate("request", turn("Summarise the week", "git log --since=1.week"), 3),
  ]);
  assertEquals(first.id, "request");
  assertEquals(first.reasons, ["done 3 times on 3 days", "asked for in 3 of 3 runs"]);
});

Deno.test("another form of a procedure goes below the other procedures", () => {
  const rebase = (push) => turn("Rebase", "git rebase main", `git push ${push}`);
  const ranked = rank([
    candidate("forced", rebase("--force"), 9),
    candidate("leased", rebase("--force-with-lease"), 8),
    candidate("release", release("1.0.0"), 3),
  ]);
  assertEquals(ranked.map(({ id }) => id), ["forced", "release", "leased"]);
  assertEquals(ranked[2].repeats, "forced");
});

Deno.test("what is written down ranks lower, and says where", () => {
  const made = release("1.0.0");
  const [first, second] = rank([
    { ...candidate("a", made, 3), written: "CLAUDE.md" },
    { ...candidate("b", made, 3), project: "blog" },
  ]);
  assertEquals([first.id, second.reasons.at(-1)], ["b", "already written down in CLAUDE.md"]);
});

Deno.test("two ways to meet one request are forms of one procedure", () => {
  const way = (prompt, command) => turn(prompt, command, "npm test");
  const ranked = rank([
    candidate("a", way("Reload the cache service", "helm upgrade cache"), 5),
    candidate("b", way("reload our cache service", "helm rollback cache"), 4),
    candidate("c", way("Retire the old queue", "helm uninstall queue"), 3),
  ]);
  assertEquals(ranked.map(({ id, repeats }) => repeats ?? id), ["a", "c", "a"]);
});

Deno.test("steps that mostly lie inside one candidate's runs are a part of it", () => {
  const whole = candidate("whole", release("1.0.0", "Publish"), 6);
  const profile = profileOf(work(turn("", "gh release create v1")));
  const members = whole.members.slice(0, 3).map((member) => ({ ...member, profile }));
  assertEquals(rank([whole, { ...whole, id: "part", members }])[1].repeats, "whole");
});

Deno.test("mined steps with the title of a higher candidate are a form of it", () => {
  const whole = { ...candidate("whole", release("1.0.0"), 6), title: "Release the shop package" };
  const part = (title) => ({ ...candidate("part", turn("", "gh release create v1"), 3), title });
  assertEquals(rank([whole, part("Publish the shop package again")])[1].repeats, "whole");
  assertEquals(rank([whole, part("Write the announcement")])[1].repeats, undefined);
});
