/** Has the user's git sign a commit, with whatever key and program it is set up for. @module */
import type { CommitObject } from "isomorphic-git";
import { runGit } from "../../system/git.ts";
import type { Host } from "../../system/host.ts";
import { oneLine } from "../../text/shorten.ts";

/** Long enough to type a passphrase or touch a key. */
const SIGN_SECONDS = 60;
const SETTINGS = ["-c", "i18n.commitEncoding=UTF-8", "-c", "core.fsync=loose-object"];

/** The id of the stored commit, or why there is none. */
export async function signCommit(
  host: Host,
  repo: string,
  { tree, parent, message, author, committer }: CommitObject,
): Promise<{ oid: string } | { failure: string }> {
  const parents = parent.flatMap((oid) => ["-p", oid]);
  const result = await runGit(host, {
    repo,
    args: [...SETTINGS, "commit-tree", "-S", ...parents, tree],
    env: {
      GIT_AUTHOR_NAME: author.name,
      GIT_AUTHOR_EMAIL: author.email,
      GIT_COMMITTER_NAME: committer.name,
      GIT_COMMITTER_EMAIL: committer.email,
    },
    input: message,
    seconds: SIGN_SECONDS,
  });
  if (!result) return { failure: "there is no git on the PATH" };
  const { success, stdout, stderr, timedOut } = result;
  if (success) return { oid: stdout.trim() };
  const said = oneLine(stderr.replace(/^\[GNUPG:\].*/gm, ""), 500);
  return { failure: timedOut ? `no signature came within ${SIGN_SECONDS} s` : said };
}
