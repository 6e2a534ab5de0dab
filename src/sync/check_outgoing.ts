/** Stops a push that would send a secret, or a file that other machines would reject. @module */
import type { CommitObject } from "isomorphic-git";
import { isDerived, short } from "../ledger/format/paths.ts";
import type { Repo } from "../ledger/git/repo.ts";
import { type FileChange, isFile, type Trees, TreesInOrder } from "../ledger/git/trees.ts";
import { readMessage } from "../ledger/identity.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { secretsIn } from "../ledger/format/secrets.ts";
import { objectionTo } from "../ledger/merge/check_incoming.ts";
import { decodeText } from "../system/text_file.ts";
import { shellQuote } from "../text/shell_quote.ts";

/** The files that a commit has from none of its parents. */
async function ownChanges(repo: Repo, trees: Trees, commit: CommitObject): Promise<FileChange[]> {
  let own: FileChange[] | undefined;
  for (const parent of commit.parent) {
    const changes = await trees.diff((await repo.readCommit(parent)).tree, commit.tree);
    const paths = new Set(changes.map(({ path }) => path));
    own = own?.filter(({ path }) => paths.has(path)) ?? changes;
  }
  return own ?? trees.diff(null, commit.tree);
}

/** Where the commit holds a secret, as in `drafts/…/SKILL.md (github-token, line 3)`. */
async function secretIn(
  ledger: Ledger,
  commit: CommitObject,
  changes: FileChange[],
): Promise<string | undefined> {
  const { store, settings: { scrub } } = ledger;
  for (const { path, after } of changes) {
    if (!after || after.mode === "160000") continue;
    const bytes = isFile(after) && store.peek(after.oid, path) ||
      await store.repo.readBlob(after.oid);
    // Deriving joins the lines of scrubbed steps, which can set any word beside a secret's name.
    const isOurs = isDerived(path) && readMessage(commit.message).machine !== undefined;
    const secret = secretsIn(path, decodeText(bytes), scrub)
      .find(({ kind }) => !isOurs || kind !== "credential");
    if (secret) return `${ledger.scrub(path)} (${secret.kind}, line ${secret.line})`;
    const [named] = secretsIn("", path.replaceAll("/", " "), scrub);
    if (named) return `the name of ${ledger.scrub(path)} (${named.kind})`;
  }
  const [secret] = secretsIn("", commit.message, scrub);
  return secret && `its message (${secret.kind})`;
}

/** Why the commits, newest first, must not be pushed, with what to do. `tip` is the remote's. */
export async function reasonNotToPush(
  ledger: Ledger,
  commits: ReadonlyMap<string, CommitObject>,
  tip: string | null,
): Promise<string | null> {
  const { repo, trees, tree } = ledger.store;
  const history = new TreesInOrder(repo);
  for (const [oid, commit] of [...commits].reverse()) {
    const where = await secretIn(ledger, commit, await ownChanges(repo, history, commit));
    if (!where) continue;
    const drop = commit.parent.length > 0
      ? `run \`git -C ${shellQuote(ledger.dir)} reset --soft ${short(commit.parent[0])}\`, which ` +
        "keeps every file, then take the secret out"
      : "take the secret out, then run `skill-ledger forget --purge --apply`";
    return `Nothing was pushed: commit ${short(oid)} holds what looks like a secret in ${where}. ` +
      `To drop that commit, ${drop} and sync again. To redact it wherever it is, and start the ` +
      "history again, run `skill-ledger scrub --purge --apply` instead.";
  }
  for (const { path, after } of await trees.diff(tip && (await repo.readCommit(tip)).tree, tree)) {
    const why = after && await objectionTo(ledger, path, after);
    if (!why) continue;
    return `Nothing was pushed: ${ledger.dir}/${path} ${why}; fix it, or remove it with ` +
      "`git rm` and `git commit`, and sync again.";
  }
  return null;
}
