import { assertEquals } from "@std/assert";
import { shownValue } from "../../../src/detect/generalise/past_values.ts";
import { generalise } from "../../../src/detect/generalise/template.ts";
import { verify } from "../../../src/detect/generalise/verify.ts";
import { failed, release, step, turn, work } from "./work.ts";

const texts = (...turns) => generalise(turns.map((one) => work(one))).steps.map(({ text }) => text);

Deno.test("one value is one input, and a step of one run only is left out", () => {
  const odd = release("1.1.0");
  odd.steps.unshift(failed("npm run biuld"), step("shell", "npm login"));
  assertEquals(texts(release("1.0.0"), odd, release("2.0.0")), [
    "npm version <version> --no-git-tag-version",
    "npm run build",
    "git tag v<version>",
    "npm publish --access public",
  ]);
});

Deno.test("inputs are named for what they are, and quotes stay balanced", () => {
  const one = (name, number) =>
    turn(
      "Go",
      `git checkout -b ${name}`,
      `git commit -m "$(cat <<'EOF'\nAdd ${name.toUpperCase()}\n\nMore\nEOF\n)"`,
      `git push origin ${name}`,
      `gh api repos/a/b/issues/${number}/comments -f body="see ${name.toUpperCase()} now"`,
    );
  assertEquals(texts(one("cart", 1), one("login", 22)), [
    "git checkout -b <branch>",
    'git commit -m "<message>"',
    "git push origin <branch>",
    'gh api repos/a/b/issues/<issue-number>/comments -f body="<body>"',
  ]);
});

Deno.test("a message is shown without its heredoc, and other values as they are", () => {
  assertEquals(shownValue("$(cat <<'EOF'\nAdd the cart\n\nMore\nEOF\n)"), "Add the cart\n\nMore");
  assertEquals(shownValue("$(cat <<-END\n\tFix it\n\tEND\n  )"), "\tFix it");
  for (const value of ["main", "$(cat notes.md)", "$(cat <<EOF\nv1\nEOF\n) and more"]) {
    assertEquals(shownValue(value), value);
  }
});

Deno.test("an MCP call keeps its constant arguments", () => {
  const file = (title) =>
    turn("File", step("mcp", JSON.stringify({ team: "Web", title }), { tool: "mcp__t__create" }));
  assertEquals(texts(file("One"), file("Two")), ['{"team":"Web","title":"<title>"}']);
});

Deno.test("a word of safety is never an input", () => {
  const push = (flag) => turn("Go", `git push ${flag}origin main`);
  assertEquals(texts(push(""), push(""), push("--force ")), ["git push origin main"]);
});

Deno.test("one API call made for many items is one step", () => {
  const close = (...ids) =>
    turn("Go", ...ids.map((id) => `gh api -X PATCH repos/a/b/issues/${id}`));
  assertEquals(texts(close(1, 2, 3), close(4, 5)), [
    "gh api -X PATCH repos/a/b/issues/<issue-number>",
  ]);
});

Deno.test("the document that the person gave is a step, and other reading is not", () => {
  const sum = (name) =>
    turn(`Sum up ${name}`, step("read", "TODO.md"), step("read", name), step("write", "out.md"));
  assertEquals(texts(sum("monday.md"), sum("friday.md")), ["<doc-name>.md", "out.md"]);
});

const templateOf = (...runs) => generalise(runs.map((steps) => work(turn("Go", ...steps))));
const lines = (...runs) => templateOf(...runs).steps.map(({ text }) => text);

Deno.test("a value inside a longer one is the same parameter", () => {
  const bump = (name, version) => [
    `git checkout -b bump-${name}`,
    `npm install ${name}@${version}`,
    `git commit -am "Bump ${name} to ${version}"`,
  ];
  const { steps, parameters } = templateOf(bump("zod", "3.1.0"), bump("vite", "5.0.2"));
  assertEquals(steps.map(({ text }) => text), bump("<package>", "<version>"));
  assertEquals(parameters, [
    { name: "package", values: ["zod", "vite"] },
    { name: "version", values: ["3.1.0", "5.0.2"] },
  ]);
});

Deno.test("steps keep their order when one run does much else first", () => {
  const steps = ["vault login", "helm upgrade web chart", "notify team"];
  const late = [..."abcdefghi"].map((letter) => `./${letter}.sh`);
  assertEquals(lines([...late, ...steps], [...steps, ...late.map((one) => `${one}x`)]), steps);
});

Deno.test("a step that one run did at another point is still one step", () => {
  const [first, second, third] = ["vault login", "helm upgrade web chart", "notify team"];
  const { steps } = templateOf([first, second, third], [third, first, second], [
    first,
    second,
    third,
  ]);
  assertEquals(steps.map(({ text, runs }) => [text, runs]), [[first, 3], [second, 3], [third, 3]]);
});

Deno.test("where variants divide by date, the recent one leads", () => {
  const old = ["npm test", "fly deploy"];
  const recent = ["pnpm test", "fly deploy --remote-only"];
  assertEquals(lines(old, old, old, recent, recent), recent);
  assertEquals(lines(old, recent, old, recent, old), old);
});

Deno.test("any number of files is one parameter", () => {
  assertEquals(lines(["git add a.ts"], ["git add b.ts c.md d.ts"]), ["git add <files>"]);
});

Deno.test("a template reproduces its runs, and a wrong one does not", () => {
  const one = (
    name,
  ) => [`git tag ${name} -m "It's ${name.toUpperCase()}"`, `git push origin ${name}`];
  const template = () => templateOf(one("alpha"), one("beta"));
  assertEquals(verify(template()), []);

  const misbound = template();
  for (const name of misbound.bindings[0].keys()) misbound.bindings[0].set(name, "other");
  assertEquals(verify(misbound).map(({ run, step }) => [run, step]), [[0, 0], [0, 1]]);

  for (const place of [0, 1]) {
    const forced = template();
    forced.steps[place].text += " --force";
    assertEquals(verify(forced).map(({ why }) => why), ["has other effects", "has other effects"]);
  }
});

Deno.test("a known value is seen beside one that varies by itself", () => {
  const one = (
    stamp,
    name,
  ) => [`prisma migrate dev --name ${name}`, step("write", `db/${stamp}_${name}.sql`)];
  const [, file] = lines(one(101, "coupons"), one(245, "badges"));
  assertEquals(file, "db/<db-number>_<name>.sql");
});

Deno.test("a statement that deletes is not a value of one that selects", () => {
  const sql = (text) => [`psql -c "${text}"`];
  const [selects, deletes] = ["select * from", "delete from"].map((verb) =>
    ["carts", "users where old"].map((rest) => sql(`${verb} ${rest}`))
  );
  const mixed = templateOf(deletes[0], ...selects);
  assertEquals(mixed.steps.map(({ runs, destructive }) => [runs, destructive]), [[2, null]]);
  assertEquals(verify(templateOf(...deletes)), []);
});

const tenants = (steps) => ["acme", "globex"].map((name, at) => turn("Go", ...steps(name, at)));

Deno.test("a value is an input in the folder and the variables of a command too", () => {
  const turns = tenants((name) => [
    `cd infra/${name} && terraform init`,
    `AWS_PROFILE=${name}-dev aws s3 mb s3://${name}-assets`,
  ]);
  assertEquals(texts(...turns).join("\n").match(/acme|globex/), null);
  assertEquals(verify(generalise(turns.map((one) => work(one)))), []);
});

Deno.test("a pipeline is one step, with its inputs all along it", () => {
  const turns = tenants((name) => [`pg_dump --dbname ${name} | gzip > dumps/${name}.gz`]);
  assertEquals(texts(...turns), ["pg_dump --dbname <dbname> | gzip > dumps/<dbname>.gz"]);
  assertEquals(verify(generalise(turns.map((one) => work(one)))), []);
});

Deno.test("an object among a call's arguments stays an object", () => {
  const turns = tenants((id, at) => [
    step("mcp", JSON.stringify({ page: { id, size: at + 5, open: true } }), {
      tool: "mcp__wiki__create_page",
    }),
  ]);
  assertEquals(texts(...turns), ['{"page":{"id":"<id>","size":<size>,"open":true}}']);
  assertEquals(verify(generalise(turns.map((one) => work(one)))), []);
});

Deno.test("no input is named for one run's value", () => {
  const turns = tenants((name, at) => [`helm rollback ${name} ${at + 3}`]);
  assertEquals(texts(...turns), ["helm rollback <release> <rollback-number>"]);
});
