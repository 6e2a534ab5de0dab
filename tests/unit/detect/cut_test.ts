import { assertEquals } from "@std/assert";
import { cutSession } from "../../../src/detect/cut/cut.ts";
import { walkGaps } from "../../../src/detect/cut/walk.ts";
import { MODEL } from "../../../src/detect/cut/weights.ts";
import type { Turn } from "../../../src/session/types.ts";
import { coding, edit, read, release, session, turn } from "./work.ts";

const cuts = (...turns: Turn[]) =>
  cutSession(session(...turns)).filter((gap) => gap.cut).map((gap) => gap.turn);
const cart = () => coding("Add coupons to the cart", "cart");

Deno.test("finished work followed by other work is cut, in any language", () => {
  assertEquals(cuts(cart(), coding("Show the avatar on profile pages", "avatar")), [1]);
  assertEquals(cuts(cart(), coding("Zeige das Bild auf der Profilseite", "avatar")), [1]);
  assertEquals(cuts(cart(), coding("プロフィール画面に画像を表示して", "avatar")), [1]);
});

Deno.test("a commit in mid-task does not cut", () => {
  assertEquals(cuts(cart(), coding("Reject expired vouchers during checkout", "cart")), []);
  assertEquals(cuts(cart(), turn("Push and open a pull request", "git push", "gh pr create")), []);
  assertEquals(cuts(cart(), turn("That broke the invoice totals", edit("src/invoice.ts"))), []);
});

Deno.test("a procedure that starts over is a new task", () => {
  assertEquals(cuts(release("1.0.0"), release("1.0.1", "Now do it again for 1.0.1")), [1]);
});

Deno.test("two different procedures of commands are two tasks", () => {
  const rotate = turn("Rotate the staging certificate", "certbot renew", "systemctl reload nginx");
  assertEquals(cuts(release("1.0.0"), rotate), [1]);
});

Deno.test("exploring and then fixing is one task", () => {
  const look = turn("Why is login slow?", read("src/login.ts"), read("src/pool.ts"));
  assertEquals(cuts(look, coding("Raise the limit in pool.ts", "pool")), []);
});

Deno.test("an announcement cuts, but not in mid-turn", () => {
  const other = coding("Something else: show avatars", "avatar");
  const open = turn("Add coupons", edit("src/cart.ts"));
  assertEquals(cuts(open, other), [1]);
  assertEquals(cuts(open, { ...other, origin: "queued" }), []);
});

Deno.test("only a clause of its own announces other work", () => {
  const after = (prompt: string) => cuts(cart(), turn(prompt, edit("src/cart.ts")));
  for (const prompt of ["Okay, on to something else. Round totals", "New task: round totals"]) {
    assertEquals(after(prompt), [1], prompt);
  }
  for (
    const prompt of [
      "Call the field something else.",
      "Let's try something else: round the total",
      "Do something different for empty carts",
      "That warning is unrelated, ignore it",
      "Do the next task of the plan",
    ]
  ) assertEquals(after(prompt), [], prompt);
});

Deno.test("a request for a proposal is judged by the work that follows it", () => {
  const ask = turn("Suggest a way to resize uploaded profile pictures, without editing yet");
  assertEquals(cuts(cart(), ask, coding("Go ahead", "avatar")), [1]);
  assertEquals(cuts(cart(), ask, coding("Go ahead", "cart")), []);
});

Deno.test("running a procedure again after a fix is no repeat", () => {
  const ship = ["docker build -t shop .", "docker push shop", "scripts/deploy shop"];
  const first = () => turn("Make the banner blue and ship", edit("src/banner.ts"), ...ship);
  assertEquals(cuts(first(), turn("A darker shade please", edit("src/banner.ts"), ...ship)), []);
  assertEquals(cuts(first(), turn("The rollout failed, retry", ...ship)), []);
});

Deno.test("checking a text against another source stays in its task", () => {
  const write = turn("Summarise talk.md into digest.md", read("talk.md"), edit("digest.md"));
  assertEquals(cuts(write, turn("Compare the dates with agenda.md", read("agenda.md"))), []);
});

Deno.test("every gap gets one verdict with a reason, whatever the turns hold", () => {
  assertEquals(cutSession(session()), []);
  const odd = [turn(""), turn("a.".repeat(4000)), { ...turn("/", ""), at: "never" }, cart()];
  const gaps = cutSession(session(cart(), ...odd));
  assertEquals(gaps.map((gap) => [gap.turn, gap.why !== ""]), [1, 2, 3, 4].map((n) => [n, true]));
});

Deno.test("a correction never cuts, even when the procedure then starts over", () => {
  const corrections = [
    "No, the version should be a patch.",
    "Wait, you forgot the changelog.",
    "Please never skip the changelog",
    "Use a patch version, not a major one.",
  ];
  for (const prompt of corrections) {
    assertEquals(cuts(release("2.0.0"), release("1.0.1", prompt)), [], prompt);
  }
  assertEquals(cuts(cart(), coding("Never mind. New task: show the avatar", "avatar")), [1]);
});

Deno.test("work that goes on with the value first asked for is the same task", () => {
  const tagged = turn("Release 2.0.0", "npm version 2.0.0", "npm run build", "git tag v2.0.0");
  const rest = ["git push origin v2.0.0", "npm publish", "gh release create v2.0.0"];
  assertEquals(
    cuts(tagged, turn("Looks good, publish and create the GitHub release", ...rest)),
    [],
  );
});

const NAMES = ["login", "invoice", "coupon", "avatar", "export", "locale", "refund"];
const REQUESTS = [
  "Throttle repeated attempts at",
  "Round totals on each",
  "Reject an expired",
  "Crop and resize the",
  "Stream large files in",
  "Fall back to English for unknown",
  "Email customers about their",
];
const JOBS = [
  (_: string, at: number) =>
    turn(`Release 1.${at}.0 to npm`, edit("CHANGELOG.md"), ...release(`1.${at}.0`).steps),
  (name: string) =>
    turn(
      `Add a database migration for ${name}`,
      `alembic revision -m add_${name}`,
      edit(`migrations/${name}.py`),
      "alembic upgrade head",
    ),
  (name: string) =>
    turn(`Deploy the ${name} service to staging`, `docker push ${name}`, `helm upgrade ${name} c`),
];
const jobs = (count: number) =>
  Array.from({ length: count }, (_, at) => JOBS[at % 3](NAMES[at % NAMES.length], at));

Deno.test("a hundred tasks of three kinds are a hundred", () => {
  assertEquals(cuts(...jobs(100)).length, 99);
});

Deno.test("one missed cut does not cause the next", () => {
  const features = NAMES.map((name, at) => coding(`${REQUESTS[at]} ${name}`, name));
  for (const all of [jobs(12), features]) {
    for (const missed of all.keys()) {
      const gaps = walkGaps(all, (signs, turn) => {
        const sum = signs.reduce((sum, sign) => sum + (MODEL.weights[sign] ?? 0), 0);
        return { cut: turn !== missed && sum >= MODEL.enough, why: "" };
      });
      assertEquals(gaps.filter(({ cut, turn }) => !cut && turn !== missed), []);
    }
  }
});
