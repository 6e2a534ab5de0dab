/** Reads and moves the ledger's git branch, and restores it when its file is damaged. @module */
import { UserError } from "../../system/errors.ts";
import { entriesOf, statOf } from "../../system/files.ts";
import { replaceLocked } from "./locks.ts";
import type { Person, Repo } from "./repo.ts";
import { readText } from "../../system/text_file.ts";

const OID = /^[0-9a-f]{40}$/;

/** For a lost HEAD: the branch that moved last. */
function latestBranch(repo: Repo): string {
  const folder = repo.path("logs/refs/heads");
  const timeOf = (name: string): number => statOf(`${folder}/${name}`)?.mtime?.getTime() ?? 0;
  const names = entriesOf(folder).filter(({ isFile }) => isFile).map(({ name }) => name);
  return `refs/heads/${names.sort((a, b) => timeOf(b) - timeOf(a))[0] ?? "main"}`;
}

/** The branch that is checked out, as `refs/heads/…`. */
export function branchOf(repo: Repo): string {
  const head = readText(repo.path("HEAD"))?.trim() ?? "";
  if (head.startsWith("ref: refs/heads/")) return head.slice("ref: ".length);
  if (!OID.test(head)) {
    const branch = latestBranch(repo);
    repo.write(repo.path("HEAD"), `ref: ${branch}\n`);
    return branch;
  }
  const rebasing = statOf(repo.path("rebase-merge")) ?? statOf(repo.path("rebase-apply"));
  const fix = rebasing ? "rebase --abort" : "switch -";
  throw new UserError(
    `The ledger is ${rebasing ? "in the middle of a rebase" : "on no branch"}; ` +
      `run \`git -C ${repo.dir} ${fix}\` and try again.`,
  );
}

/** `null` when the branch does not exist, and the empty string when its file is damaged. */
export function storedTip(repo: Repo, branch: string): string | null {
  const loose = readText(repo.path(branch))?.trim();
  if (loose !== undefined) return OID.test(loose) ? loose : "";
  const packed = readText(repo.path("packed-refs"))?.split("\n");
  return packed?.find((line) => line.slice(41) === branch)?.slice(0, 40) ?? null;
}

/** The last commit in the reflog. A line that was cut short may have run into the next one. */
function lastLogged(repo: Repo, branch: string): string | undefined {
  const log = readText(repo.path(`logs/${branch}`)) ?? "";
  return [...log.matchAll(/[0-9a-f]{40} ([0-9a-f]{40}) [^<\n]{0,200}</g)].at(-1)?.[1];
}

function isCommit(repo: Repo, oid: string): Promise<boolean> {
  return repo.readCommit(oid).then(() => true, () => false);
}

/** Whether any commit exists. It may read every object, so call it only if the branch is gone. */
async function holdsCommit(repo: Repo): Promise<boolean> {
  for (const { name: folder } of entriesOf(repo.path("objects"))) {
    for (const { name } of entriesOf(repo.path(`objects/${folder}`))) {
      if (name.endsWith(".pack") || await isCommit(repo, folder + name)) return true;
    }
  }
  return false;
}

/** The branch's commit, or `null` before the first. A lost one comes back from the reflog. */
export async function tipOf(
  repo: Repo,
  lastKnown: string | undefined,
  warn: (text: string) => void,
): Promise<string | null> {
  const branch = branchOf(repo);
  const stored = storedTip(repo, branch);
  if (stored && stored === lastKnown) return stored;
  const logged = lastLogged(repo, branch);
  // Without its own file, a branch falls back to where it was when git last packed it.
  const fellBack = logged !== undefined && logged === lastKnown && !statOf(repo.path(branch));
  if (stored && !fellBack && await isCommit(repo, stored)) return stored;
  for (const found of [logged, lastKnown]) {
    if (!found || !await isCommit(repo, found)) continue;
    await replaceLocked(repo, branch, `${found}\n`);
    warn(`The ledger's branch was lost, and is back at commit ${found.slice(0, 8)}.`);
    return found;
  }
  // The index is first written after the first commit.
  const hadCommits = statOf(repo.path("index")) && await holdsCommit(repo);
  if (stored === null && !hadCommits) return null;
  throw new UserError(
    `${repo.path(branch)} is damaged; delete it, find the last commit with \`git fsck\`, ` +
      `and run \`git update-ref ${branch} COMMIT\` in the ledger.`,
  );
}

/** Moves the branch, unless the user's git moved it meanwhile. */
export async function moveBranch(
  repo: Repo,
  move: { from: string | null; to: string; person: Person; subject: string },
): Promise<void> {
  const branch = branchOf(repo);
  await replaceLocked(repo, branch, `${move.to}\n`, () => {
    if (storedTip(repo, branch) !== move.from) {
      throw new UserError("A git command changed the ledger just now; run this again.");
    }
    const log = repo.path(`logs/${branch}`);
    const who = `${move.person.name} <${move.person.email}> ${Math.floor(Date.now() / 1000)} +0000`;
    Deno.mkdirSync(log.slice(0, log.lastIndexOf("/")), { recursive: true });
    const line = `${move.from ?? "0".repeat(40)} ${move.to} ${who}\tcommit: ${move.subject}\n`;
    Deno.writeTextFileSync(log, line, { append: true });
  });
}
