import { assert, assertEquals } from "@std/assert";
import { generalise } from "../../../src/detect/generalise/template.ts";
import { verify } from "../../../src/detect/generalise/verify.ts";
import { compare } from "../../../src/detect/match/compare.ts";
import { ProfileIndex } from "../../../src/detect/match/index.ts";
import { profileOf } from "../../../src/detect/match/profile.ts";
import { trim } from "../../../src/detect/cut/trim.ts";
import { edit, failed, turn } from "./work.ts";

const profile = (turns) => profileOf(trim([turns].flat()));
const same = (one, other) => compare(profile(one), profile(other)) !== null;
const BUILD = "cargo build --release";
const SEND = ["cargo publish", "git push --follow-tags"];
const prepare = (prompt, version, ...detour) =>
  turn(prompt, edit("Cargo.toml"), ...detour, BUILD, "git commit -am x", `git tag v${version}`);
const release = (prompt, version, ...detour) => [
  prepare(prompt, version, ...detour),
  turn("go on", ...SEND),
];
const corrected = (...steps) => [
  prepare("cut a new version, 1.5.0", "1.5.0"),
  turn("No, always sign the tags.", ...steps, ...SEND),
];
const SIGN = "git tag -s v1.5.0 -m v1.5.0";
const FIXES = [
  ["sudo apt-get install -y build-essential"],
  ["rustup update", "git clean -fdx"],
  [edit("src/a.rs"), edit("src/b.rs"), edit("src/c.rs"), edit("src/d.rs"), edit("src/e.rs")],
];
const CORRECTIONS = [
  ["git tag -d v1.5.0", SIGN],
  ["git tag -f -s v1.5.0 -m v1.5.0"],
  ["git tag -d v1.5.0", "git commit --amend -m y", SIGN],
  ["git tag -d v1.5.0", "git reset --soft HEAD~1", "git commit -am y", SIGN],
];
const RELEASES = [
  release("ship 2.0.0 please", "2.0.0"),
  ...FIXES.map((fix) => release("Release the crate", "1.4.0", failed(BUILD), ...fix)),
  ...CORRECTIONS.map((steps) => corrected(...steps)),
];

Deno.test("releases are one procedure, whatever was fixed or redone on the way", async () => {
  const known = RELEASES.map((turns, at) => ({ id: `${at}`, profile: profile(turns) }));
  const index = new ProfileIndex(known);
  for (const run of [...known, ...known]) {
    assertEquals((await index.find(run)).length, known.length - 1, run.id);
  }
});

Deno.test("a fix may be a plain step of another run, or missing from it", () => {
  const [start, migrate] = ["docker compose up -d db", "bin/rails db:migrate"];
  const mended = turn("Spalte hinzufügen", failed(migrate), start, migrate);
  assert(same(mended, turn("New column", start, migrate)));
  assert(same(mended, turn("New column", migrate, "bin/rails test")));
});

Deno.test("a deletion that takes back nothing of the run's own stays a step", () => {
  assert(!same(RELEASES[0], corrected("git tag -d v0.9.0", SIGN)));
  assert(!same(RELEASES[0], corrected("git tag -d v1.5.0")));
  assert(!same(RELEASES[0], corrected("git push --force")));
});

Deno.test("code that was written to pass a test is the work, and no fix", () => {
  const mend = (prompt, name) =>
    turn(prompt, failed("npm test"), edit(`src/${name}.ts`), "npm test", "gh pr create");
  assert(!same(mend("Coupons count twice", "cart"), mend("Login is slow", "login")));
});

Deno.test("a template has only the last try of a step that was redone", () => {
  const { steps } = generalise([trim(corrected("git tag -d v1.5.0", SIGN))]);
  assertEquals(steps.map(({ text }) => text).filter((text) => text.startsWith("git tag")), [
    "git tag -s v<version> -m v<version>",
  ]);
});

Deno.test("a folder or a variable that one call sets for the next is a step", () => {
  const steps = ["cd ios", "export LANG=C", "pod install", "cd ../android", "./gradlew bundle"];
  const run = () => trim([turn("Build", "cd /tmp", failed("cd iso"), ...steps, "cd ..")]);
  const template = generalise([run(), run()]);
  assertEquals(template.steps.map(({ text }) => text), steps);
  assertEquals(verify(template), []);
});

Deno.test("a variable that is exported on a command's line stays with it", () => {
  const line = "export JAVA_HOME=/opt/jdk && mvn deploy";
  assertEquals(generalise([trim([turn("Send", line, "git tag a")])]).steps[0].text, line);
});
