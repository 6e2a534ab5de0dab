import { assertEquals } from "@std/assert";
import { actionsOf } from "../../../src/detect/action/action.ts";
import { keyOf } from "../../../src/detect/action/same_step.ts";
import { edit, step } from "./work.ts";

const actions = (line: string) => actionsOf(step("shell", line));
const keys = (line: string) => actions(line).map(keyOf);

Deno.test("a shell line is its commands, without filters, cd or echo", () => {
  const line = "cd web && echo start && npm run build 2>&1 | grep -v warn | tail -5; git tag v1";
  assertEquals(keys(line), ["npm run build", "git tag"]);
  assertEquals(actions(line)[0].text.startsWith("cd web && npm run build"), true);
});

Deno.test("a command keeps the input that is piped to it", () => {
  assertEquals(
    actions("cat app.yaml | kubectl apply -f -").at(-1)?.text,
    "cat app.yaml | kubectl apply -f -",
  );
});

Deno.test("an API call is its effective method and URL template", () => {
  for (
    const [line, key] of [
      ["gh api repos/a/b/pulls/12/comments --jq '.[]'", "GET repos/*/*/pulls/*/comments"],
      ["gh api -f body=hi /repos/c/d/pulls/7/comments", "POST repos/*/*/pulls/*/comments"],
      ["gh api -X GET search/issues -f q=bug", "GET search/issues"],
      ["gh api graphql -f query='query { viewer { id } }'", "GET graphql"],
      ["gh api graphql -f query='mutation { addStar(x: 1) { id } }'", "POST graphql/addStar"],
      ["curl -s -d a=1 https://shop.example/v2/orders/81?x=1", "POST shop.example/v2/orders/*"],
      ["curl -XDELETE https://shop.example/v2/orders/9", "DELETE shop.example/v2/orders/*"],
    ]
  ) assertEquals(keys(line), [key]);
});

Deno.test("words of safety are kept apart from values", () => {
  const [push] = actions("git push -f origin topic");
  assertEquals(push.modifiers, ["--force"]);
  assertEquals(push.values.map((value) => value.text), ["origin", "topic"]);
  assertEquals(keys("git commit --no-verify -m x"), ["git commit --no-verify"]);
  assertEquals(actions("kubectl apply -f app.yaml")[0].modifiers, []);
});

Deno.test("a launcher does not change what a command is", () => {
  for (const line of ["pytest -q", "python3 -m pytest", "uv run --with pytest pytest tests/"]) {
    assertEquals(actions(line).map((one) => [one.verb, one.purpose]), [["pytest", "check"]]);
  }
});

Deno.test("a file step is its operation and the file's role", () => {
  const paths = ["src/a.go", "src/a_test.go", "CHANGELOG.md", "~/.claude/plans/x.md"];
  assertEquals(paths.flatMap((path) => actionsOf(edit(path)).map(keyOf)), [
    "edit source",
    "edit test",
    "edit doc changelog.md",
  ]);
});

Deno.test("an unknown program's subcommand is no value, but a script's environment is", () => {
  assertEquals(keys("acme migrate; ./deploy.sh staging; ./db.sh restore"), [
    "acme migrate",
    "./deploy.sh",
    "./db.sh restore",
  ]);
});

Deno.test("a command keeps its heredoc and its variables", () => {
  for (const line of ["psql <<EOF\nvacuum;\nEOF", "V=1; git tag $V"]) {
    assertEquals(actions(line).map((action) => action.text), [line]);
  }
});

Deno.test("a trial in a temporary folder and saved output are no steps of a procedure", () => {
  const purposes = (line) => actions(line).map((action) => action.purpose);
  assertEquals(purposes("git init"), ["change"]);
  assertEquals(purposes("cd /tmp/try && git init"), ["upkeep"]);
  assertEquals(purposes("head -5 a.log > b.log"), ["upkeep"]);
});

Deno.test("a step's key holds its operation and its words of safety, and no input", () => {
  for (
    const [command, key] of [
      ["python billing.py refund --month 4", "python billing.py refund"],
      ["./deploy.sh staging", "./deploy.sh"],
      ["ssh web1 'sudo systemctl stop nginx'", "ssh stop"],
      ["psql shop -c 'UPDATE users SET a = 1'", "psql update"],
      ["pg_dump shop -f a.sql", "pg_dump"],
      ["git push origin +topic", "git push --force"],
      ["terraform apply -destroy", "terraform apply --destroy"],
      ["HUSKY=0 git commit -m x", "git commit --no-verify"],
      ["http example.com/users/ann name=a", "POST example.com/users/ann"],
      ["curl -X DELETE https://example.com/users/ann", "DELETE example.com/users/*"],
    ]
  ) assertEquals(actionsOf(step("shell", command)).map(keyOf), [key]);
});
