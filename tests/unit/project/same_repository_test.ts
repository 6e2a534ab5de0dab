import { assertEquals } from "@std/assert";
import { filingOf } from "../../../src/capture/fold/to_runs.ts";
import { deriveProjects } from "../../../src/ledger/derive/projects.ts";
import { remotesIn } from "../../../src/session/remotes.ts";
import { Random } from "../../support/random.ts";
import { sandboxTest } from "../../support/sandbox.ts";

const sh = (text: string, output = "") => ({ kind: "shell", text, output, outcome: "ok" });
const push = (repository: string) => sh("git push", `To example.com:${repository}.git`);
const log = sh("git log --oneline", "4be91c0 Round prices to cents");
const edits = (count: number, folder = "src") =>
  Array.from({ length: count }, (_, n) => ({ kind: "edit", text: `${folder}/f${n}.ts` }));
const at = (cwd: string, ...steps) => ({ cwd: cwd.replace(/^~/, "/home/dev"), steps });

/** Sessions come a day apart. Gives a letter for each, the same where they are one project. */
async function projectsOf(box, sessions, seed: number) {
  const runs = [];
  for (const [day, { cwd, steps }] of sessions.entries()) {
    const remotes = steps.flatMap((step) => remotesIn(step.text, step.output ?? ""));
    const turns = [{ steps }];
    const filing = await filingOf(box.host, { agent: "claude-code", cwd, remotes, turns });
    runs.push({ ...filing, at: `2026-03-0${day + 1}`, clues: filing.cluesOf(turns) });
  }
  const projects = deriveProjects(new Random(seed).shuffled(runs), []);
  const distinct = [...new Set(runs.map(projects.of))];
  const letters = runs.map((run) => "abcdef"[distinct.indexOf(projects.of(run))]).join("");
  return letters + "?".repeat(projects.alike().length);
}

/** Each `?` is a join that is proposed. */
const CASES = {
  "git's own redirect": [
    "aa",
    at("~/a", sh("git fetch", "warning: redirecting to https://example.com/new/b.git/")),
    at("~/b", push("new/b")),
  ],
  "a fork that names its upstream": [
    "aa",
    at(
      "~/mine",
      sh(
        "git remote -v",
        "origin\tgit@example.com:dev/shop.git (push)\n" +
          "upstream\thttps://example.com/acme/shop (fetch)",
      ),
    ),
    at("~/theirs", push("acme/shop")),
  ],
  "a new remote in the same folder": [
    "aa",
    at("~/x", push("acme/old"), sh("git remote set-url origin git@example.com:acme/new.git")),
    at("~/x", push("acme/new")),
  ],
  "a new remote, and work on the same files": [
    "aaaa",
    at("~/x", ...edits(12)),
    at("~/x", push("acme/old")),
    at("~/x", push("acme/new")),
    at("~/x", ...edits(12)),
  ],
  "a folder that is used for another repository": [
    "ab?",
    at("~/x", push("acme/shop"), ...edits(4)),
    at("~/x", push("acme/blog"), ...edits(4)),
  ],
  "a repository that the session renamed": [
    "aa",
    at("~/x", push("acme/old"), sh("gh repo rename new --yes")),
    at("~/x", push("acme/new")),
  ],
  "pushes to two repositories from one folder": [
    "ab?",
    at("~/code", push("acme/shop"), push("acme/blog")),
    at("~/code", push("acme/blog")),
  ],
  "a commit seen after a visit to a subfolder": [
    "aa",
    at("~/shop", sh("cd web"), sh("cd web && ls"), sh("cd .."), log),
    at("~/store", log),
  ],
  "one tool's worktrees of two repositories": [
    "aab",
    at("~/.claude-worktrees/shop/one"),
    at("~/.claude-worktrees/shop/two"),
    at("~/.claude-worktrees/blog/three"),
  ],
  "a proxy for the remote": [
    "aa",
    at("/sandbox/r", sh("git push", "To http://127.0.0.1:4000/git/acme/shop")),
    at("~/shop", push("acme/shop")),
  ],
  "a commit that both saw": [
    "aa",
    at("~/shop", sh("git commit -m x", "[main 4be91c0] Round prices to cents")),
    at("~/store", log),
  ],
  "seven digits alone": [
    "ab",
    at("~/shop", sh("git log --oneline", "4be91c0 Add a footer")),
    at("~/blog", log),
  ],
  "a commit of the template that both came from": [
    "ab?",
    at("~/shop", log, push("acme/shop")),
    at("~/blog", log, push("acme/blog")),
  ],
  "a look at another repository": [
    "ab",
    at("~/shop", sh("cd ../blog"), log, push("acme/blog")),
    at("~/blog", log, push("acme/blog")),
  ],
  "a push from the folder that the line names": [
    "aa",
    at("~/x", sh("cd /home/dev/x && git push", "To example.com:acme/shop.git")),
    at("~/y", push("acme/shop")),
  ],
  "a worktree that the checkout added": [
    "aa",
    at("~/shop", sh("git worktree add -b fix ../hotfix main")),
    at("~/hotfix"),
  ],
  "a worktree that lists its checkout": [
    "aa",
    at("/tmp/w", sh("git worktree list", "/home/dev/shop  4be91c0 [main]\n/tmp/w  4be91c0 [w]")),
    at("~/shop"),
  ],
  "one name for the worktrees of two repositories": [
    "abc??",
    at("~/shop", sh("git worktree add ../fix")),
    at("~/blog", sh("git worktree add ../fix")),
    at("~/fix"),
  ],
  "worktrees beside the checkout": ["aa", at("~/shop__worktrees/fix/src"), at("~/shop")],
  "worktrees that a tool keeps": [
    "aab",
    at("~/.cursor/worktrees/shop/one"),
    at("~/.cursor/worktrees/shop/two"),
    at("~/.cursor/worktrees/blog/one2"),
  ],
  "a tool's worktree, and its checkout": [
    "aa",
    at("~/.codex/worktrees/1f2e/shop", ...edits(3)),
    at("~/code/shop", ...edits(5)),
  ],
  "a folder that was renamed": ["aa", at("~/shop", sh("cd .. && mv shop store")), at("~/store")],
  "a session in a subfolder": [
    "aa",
    at("~/shop", sh("git status"), ...edits(1, "packages/web/src")),
    at("~/shop/packages/web"),
  ],
  "a folder that only holds repositories": [
    "ab",
    at("~/code", sh("cd api && git status"), ...edits(1, "api/src")),
    at("~/code/api"),
  ],
  "clones with many files in common": ["aa", at("~/a", ...edits(22)), at("~/b", ...edits(24))],
  "two folders named api": [
    "ab?",
    at("~/work/api", ...edits(12), ...edits(12, ".github")),
    at("~/own/api", ...edits(12), ...edits(12, ".github")),
  ],
  "Windows spellings, and worktrees": [
    "aaaaab?",
    at("C:\\Users\\dev\\Shop"),
    at("\\\\?\\c:\\users\\dev\\shop\\"),
    at("/c/Users/dev/shop"),
    at("/c:/Users/dev/shop"),
    at("C:\\Users\\dev\\shop\\.claude\\worktrees\\fix"),
    at("D:\\shop"),
  ],
};

for (const [name, [expected, ...sessions]] of Object.entries(CASES)) {
  sandboxTest(`projects, in any order: ${name}`, async (box) => {
    for (const seed of [1, 2, 3]) assertEquals(await projectsOf(box, sessions, seed), expected);
  });
}

Deno.test("runs without clues keep the projects that their keys give", () => {
  const keys = { root: "c", path: "p" };
  const [old, renamed] = ["r", "s"].map((remote) => ({ project: "x", keys: { ...keys, remote } }));
  assertEquals(deriveProjects([old, renamed], []).all.length, 2);
  assertEquals(deriveProjects([old, { ...renamed, clues: "n1" }], []).all.length, 1);
});
