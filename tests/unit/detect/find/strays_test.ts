import { assertEquals } from "@std/assert";
import { straysOf } from "../../../../src/detect/find/strays.ts";

const termsOf = (text) => new Map(text.split(" ").filter(Boolean).map((term) => [term, 1]));

/** Each request is "words | steps", and the first three are the group. */
function strays(...requests) {
  const [words, steps] = [0, 1].map((side) =>
    requests.map((request) => termsOf(request.split("|")[side] ?? ""))
  );
  return straysOf([0, 1, 2], words, steps);
}

const GROUP = [
  "rotate key staging | vault",
  "rotate key billing | vault",
  "rotate key now | vault",
];

Deno.test("a request with two terms that tell a group is its stray", () => {
  assertEquals(strays(...GROUP, "while waiting for deploy rotate key of mailer"), [3]);
  assertEquals(strays(...GROUP, "rotate credentials | vault"), [3]);
});

Deno.test("one term, or steps alone, tell nothing", () => {
  assertEquals(strays(...GROUP, "rotate image", "print key", "list mounts | vault"), []);
});

Deno.test("two terms that most other requests have too tell nothing", () => {
  const others = ["table", "chart", "logo", "map", "form", "menu", "list"].map((thing) =>
    `rotate key of ${thing}`
  );
  assertEquals(strays(...GROUP, ...others), []);
});
