/** Commands that remove or overwrite what may not be had again, each with the reason. @module */
import { methodOf, SQL_CLIENTS } from "./read_only.ts";
import { hasOption, operandsOf } from "../shell/words.ts";
import { verbOf } from "../shell/verb.ts";

type Rule = [verb: RegExp, why: string, when?: (args: string[], program: string) => boolean];

const given = (options: string) => (args: string[]) => hasOption(args, options);
const DISCARDS = "discards uncommitted changes";
const REMOTE = "deletes a remote resource";

const RULES: readonly Rule[] = [
  [/^(?:rm|unlink|shred|rimraf|npx rimraf)$/, "deletes files"],
  [/^(?:Remove-Item|del|erase|rd)$/i, "deletes files"],
  [/^Clear-Content$/i, "empties a file"],
  [/^(?:Stop-Process|taskkill)$/i, "ends processes"],
  [/^git (?:rebase|cherry-pick|am)$/, "drops a commit", given("--skip")],
  [/^find$/, "deletes files", given("-delete")],
  [/^rsync$/, "deletes files", (args) => args.some((arg) => arg.startsWith("--delete"))],
  [/^truncate$/, "empties a file"],
  [
    /^dd$/,
    "overwrites a file or disk",
    (args) => args.some((arg) => /^of=(?!\/dev\/null)/.test(arg)),
  ],
  [/^(?:mkfs(?:\.\w+)?|wipefs)$/, "erases a disk"],
  [/^(?:kill|pkill|killall)$/, "ends processes", (args) => !/^-[0l]$/.test(args[0] ?? "")],
  [/^crontab$/, "deletes scheduled jobs", given("-r")],
  [
    /^git push$/,
    "overwrites remote history",
    (args) =>
      hasOption(args, "-f --force --force-with-lease --mirror") ||
      args.some((arg) => arg[0] === "+"),
  ],
  [
    /^git push$/,
    "deletes a remote branch or tag",
    (args) => hasOption(args, "-d --delete --prune") || args.some((arg) => arg[0] === ":"),
  ],
  [/^git reset$/, DISCARDS, given("--hard")],
  [
    /^git checkout$/,
    DISCARDS,
    (args) => hasOption(args, "-f --force") || args.includes("--") || args.at(-1) === ".",
  ],
  [/^git switch$/, DISCARDS, given("-f --force --discard-changes")],
  [
    /^git restore$/,
    DISCARDS,
    (args) => !hasOption(args, "-S --staged") || hasOption(args, "-W --worktree"),
  ],
  [/^git clean$/, "deletes untracked files"],
  [/^git rm$/, "deletes files", (args) => !hasOption(args, "--cached")],
  [/^git branch$/, "deletes a branch", given("-d -D --delete")],
  [/^git (?:tag|update-ref)$/, "deletes a tag or ref", given("-d --delete")],
  [/^git stash (?:drop|clear)$/, "deletes stashed changes"],
  [/^git worktree remove$/, "deletes a worktree"],
  [/^git (?:filter-branch|filter-repo|reflog (?:expire|delete)|prune)$/, "rewrites history"],
  [/^(?:gh|glab) \S+ (?:delete|delete-asset)$/, REMOTE],
  [/^(?:gh api|glab api|curl)$/, REMOTE, (args, program) => methodOf(program, args) === "DELETE"],
  [/^(?:kubectl|oc) (?:delete|drain)$|^helm (?:uninstall|delete)$/, "deletes cluster resources"],
  [/^(?:docker|podman)(?: \S+)? (?:rm|rmi|prune)$/, "deletes containers, images or volumes"],
  [/^(?:docker|podman)[ -]compose down$/, "deletes volumes", given("-v --volumes")],
  [/^(?:terraform|tofu|pulumi) (?:destroy|state rm)$/, "destroys infrastructure"],
  [/^(?:terraform|tofu) apply$/, "destroys infrastructure", given("-destroy")],
  [/^(?:terraform|tofu) plan$/, "plans to destroy infrastructure", given("-destroy")],
  [/^aws \S+ (?:rm|rb|(?:delete|terminate)-\S+)$/, REMOTE],
  [/^aws s3 sync$/, REMOTE, given("--delete")],
  [/^(?:az|gcloud)\b/, REMOTE, (args) => operandsOf(args).includes("delete")],
  [/^(?:npm unpublish|cargo yank|gem yank)$/, "withdraws a published package"],
  [/^(?:dropdb|(?:rails db:|mix ecto\.)(?:drop|reset))$/, "deletes data"],
  [/^(?:npx )?prisma\b/, "deletes data", (args) => args.includes("reset")],
  [
    /^redis-cli$/,
    "deletes data",
    (args) => args.some((arg) => /^(?:flush(?:all|db)|del)$/i.test(arg)),
  ],
];

export const DELETING_SQL = /\b(?:drop (?:table|database|schema|column)|truncate|delete from)\b/i;

export function whyDestructive(program: string, args: string[]): string | null {
  if (args.some((arg) => /^--dry-run(?:=client|=server)?$/.test(arg))) return null;
  if (SQL_CLIENTS.has(program) && args.some((arg) => DELETING_SQL.test(arg))) return "deletes data";
  const verb = verbOf({ program, args });
  return RULES.find(([name, , when]) => name.test(verb) && (when?.(args, program) ?? true))?.[1] ??
    null;
}
