import { assert, assertEquals } from "@std/assert";
import { titleOf } from "../../../src/detect/title/title.ts";
import { coding, turn, work } from "./work.ts";
import { pickTitle } from "../../../src/detect/title/typical.ts";
import { requestedTitle } from "../../../src/detect/title/mined.ts";

Deno.test("a title is the request, without what surrounds it", () => {
  for (
    const [prompt, title] of [
      ["ok, can you please release 1.2.0? Thanks", "Release 1.2.0"],
      ["Okay, now something else. Write the release notes.", "Write the release notes"],
      ["Implement the following plan:\n\n# Plan: Cache avatars\n\nText", "Cache avatars"],
      ["```\nTypeError: x is null\n```\nfix the login crash", "Fix the login crash"],
      ["yes", "Change cart"],
      ["Error: cannot open the socket", "Change cart"],
    ]
  ) assertEquals(titleOf(work(coding(prompt, "cart"))), title);
});

Deno.test("with no request and no commit, a title says what was done", () => {
  assertEquals(
    titleOf(work(turn("yes", "git tag v1", "npm publish"))),
    "Run git tag, run npm publish",
  );
});

Deno.test("a title is one well-formed line of at most 80 characters", () => {
  for (const prompt of ["move every widget\n".repeat(40), `draw icons ${"😀".repeat(90)}`, ""]) {
    const title = titleOf(work(turn(prompt)));
    assert(title.length > 0 && title.length <= 80 && !title.includes("\n") && title.isWellFormed());
  }
});

Deno.test("a candidate takes its most typical title, and the oldest among equals", () => {
  for (
    const [title, ...titles] of [
      ["Release 1.1", "Tag it", "Release 1.1", "Ship 1.2"],
      ["Release 1.1", "/ship", "/ship", "Release 1.1"],
      ["/ship", "/ship", "/ship"],
      ["Rebase on main", "Rebase it again", "Rebase on main"],
      ["Deploy to ec2", "Deploy to s3", "Deploy to ec2", "Deploy to ec2"],
      [""],
    ]
  ) assertEquals(pickTitle(titles), title);
});

Deno.test("a mined procedure takes the typical request, if the requests have anything in common", () => {
  assertEquals(requestedTitle(["tag it", "release 1.1", "ship 1.2", ""]), "Release 1.1");
  assertEquals(requestedTitle(["tag the login fix", "push the docs"]), undefined);
});
