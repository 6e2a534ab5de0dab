import { assert, assertEquals, assertFalse } from "@std/assert";
import { effectsOf, verbOf } from "../../../src/session/effects/effects.ts";
import { settleOutcome } from "../../../src/session/outcome.ts";
import { parseShell } from "../../../src/session/shell/parse.ts";

const step = (text, output = "") => ({
  id: "1",
  tool: "Bash",
  kind: "shell",
  text,
  outcome: "ok",
  output,
});
const effects = (line) => effectsOf(step(line));
const lines = (text) => text.trim().split("\n").map((line) => line.trim());

Deno.test("a line becomes the commands that it runs", () => {
  const cases = [
    ["echo 'a && b' | wc -l; ls", "echo,wc,ls"],
    ["A=1 sudo -u me env B=2 timeout 5 /usr/bin/git -C x push", "git push"],
    ["git commit -m \"$(cat <<'EOF'\nrm it's\nEOF\n)\"", "cat,git commit"],
    ["for f in $(ls); do if true; then rm $f; fi; done", "ls,true,rm"],
    ["bash -lc 'npm run build && gh pr create -f'", "npm run build,gh pr create"],
    ["docker compose -f a.yml up && python3 -m pytest x", "docker compose up,python3 -m pytest"],
    ['ls && echo "never closed', "ls,echo"],
    ["# a note", ""],
  ];
  for (const [line, verbs] of cases) assertEquals(parseShell(line).map(verbOf).join(), verbs);
});

Deno.test("redirects and pipes are kept apart from arguments", () => {
  const [sort, tee] = parseShell('sort -u <"a b" 2>/dev/null | tee c >>d 2>&1');
  assertEquals([sort.args, sort.reads, sort.writes, sort.piped], [["-u"], ["a b"], [], false]);
  assertEquals([tee.text, tee.writes, tee.piped], ["tee c >>d 2>&1", ["d"], true]);
  assertEquals(effects("sed -i '' s/a/b/ x && { cat y; } > z").writes, ["x", "z"]);
});

Deno.test("deep nesting is survived, and never passes as a look", () => {
  for (const [open, close] of [["$(", ")"], ["( ", " )"], ["{ ", "; }"], ["eval ", ""]]) {
    assertFalse(effects(`${open.repeat(5000)}rm x${close.repeat(5000)}`).readOnly, open);
  }
});

Deno.test("commands that only look", () => {
  for (
    const line of lines(`
      cd x && git -C y log --oneline | head -5 2>/dev/null
      git branch -a; git tag -l 'v*'; git stash list; git remote -v; git config user.name
      gh pr view 1 --json body && gh api repos/a/b/pulls --jq '.[]'
      gh api -X GET search/issues -f q=bug
      gh api graphql -f query='query { viewer { login } }'
      curl -fsSL -o /dev/null https://example.com
      sed -n 1,5p a; awk '$1 > 2 {print}' a
      find . -name '*.ts' -exec grep -l x {} + | xargs wc -l
      kubectl -n shop get pods; docker compose logs; git clean -nd
      echo "rm -rf x > y" $(git rev-parse HEAD)
      psql -c 'select 1'; command -v rm`)
  ) assert(effects(line).readOnly, line);
});

Deno.test("commands that change things without destroying any", () => {
  for (
    const line of lines(`
      cat a > b
      echo a | tee b
      sed -i.bak s/a/b/ c
      git branch topic
      git config user.name Ada
      git stash
      git restore --staged a
      git push -u origin fix
      gh api repos/a/b/issues -f title=x
      gh api graphql -f query='mutation { x }'
      curl -sd a=1 https://example.com
      curl -so out https://example.com
      echo $(npm publish)
      kubectl delete pod a --dry-run=client
      docker run --rm app ls
      docker exec app ls
      docker run ls
      npm version patch
      npm run list
      ./unknown.sh`)
  ) assertEquals([effects(line).readOnly, effects(line).destructive], [false, null], line);
});

Deno.test("commands that destroy", () => {
  for (
    const line of lines(`
      sudo rm -rf build
      find . -name '*.o' -delete
      find . -exec rm {} \\;
      ls | xargs -n 1 rm
      bash -c 'git reset --hard'
      git push --force-with-lease
      git push origin :old
      git checkout -- a
      git branch -D old
      gh api -X DELETE repos/a/b
      curl -XDELETE https://example.com/1
      kubectl -n shop delete pod a
      docker system prune -f
      psql -c 'DROP TABLE carts'`)
  ) assert(effects(line).destructive && !effects(line).readOnly, line);
});

Deno.test("an MCP tool is judged by its verb", () => {
  const mcp = (name, text = "{}") => effectsOf({ kind: "mcp", tool: `mcp__search__${name}`, text });
  for (const name of ["list_issues", "getDiagnostics", "slack_get_post"]) {
    assert(mcp(name).readOnly);
  }
  for (const name of ["create_list", "get_or_create_user", "frob"]) assertFalse(mcp(name).readOnly);
  assert(mcp("delete_issue").destructive);
  assert(mcp("query", '{"sql":"delete from a"}').destructive);
});

Deno.test("a hidden exit status is failed or unknown, never ok", () => {
  const cases = [
    ["go test ./... | tail", "--- FAIL: TestCart (0.1s)", "failed"],
    ["npm test 2>&1 | tail -3", "Tests: 2 failed, 9 passed", "failed"],
    ["pytest | tail -1", "=== 1 failed in 0.2s ===", "failed"],
    ["mise run lint | head", "[lint] cart.go:3:1: unused (unused)", "failed"],
    ["make || true", "make: *** [all] Error 2", "failed"],
    ["npm test | tail", "9 passed, 0 failed", "unknown"],
    ["npm test", "error: expected by this test", "ok"],
    ["grep FAIL log | head", "FAIL cart", "ok"],
    ["git log nope | head", "fatal: bad revision", "failed"],
  ];
  for (const [line, output, outcome] of cases) {
    assertEquals(settleOutcome(step(line, output)).outcome, outcome, line);
  }
  assertEquals(settleOutcome(step("cat notes", "private")).output, undefined);
});
