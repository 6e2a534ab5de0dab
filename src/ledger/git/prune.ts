/** Deletes the git objects that the branch no longer reaches, for `forget --purge`. @module */
import { entriesOf, removeIfThere } from "../../system/files.ts";
import { branchOf } from "./branch.ts";
import { oldHistories, type Repo } from "./repo.ts";
import { readText } from "../../system/text_file.ts";

const TRACES = [
  "refs/remotes",
  "packed-refs",
  "logs",
  "ORIG_HEAD",
  "FETCH_HEAD",
  "REBASE_HEAD",
  "COMMIT_EDITMSG",
  "shallow",
  "rr-cache",
  "info/refs",
  "objects/info",
];

/** The user's other branches, tags and stash, which keep old history alive. */
export function otherRefs(repo: Repo): string[] {
  const below = (folder: string): string[] =>
    entriesOf(repo.path(folder)).flatMap(({ name, isDirectory }) =>
      isDirectory ? below(`${folder}/${name}`) : [`${folder}/${name}`]
    );
  const packed = readText(repo.path("packed-refs"))?.match(/refs\/.*/g) ?? [];
  const own = branchOf(repo);
  return [...new Set([...below("refs"), ...packed])]
    .filter((ref) => ref !== own && !ref.startsWith("refs/remotes/"));
}

/** What still holds the history after a purge that came from another machine, each with its fix. */
export function purgeWarnings(repo: Repo): string[] {
  const kept = "keeps the purged history here; delete it";
  return [
    ...otherRefs(repo).slice(0, 1).map((ref) => `${ref} ${kept} and run \`git gc\`.`),
    ...oldHistories(repo.dir).map((folder) => `${folder} ${kept}.`),
  ];
}

async function reachableFrom(repo: Repo, head: string): Promise<Set<string>> {
  const commits = new Set([head]);
  const objects = new Set<string>();
  const addTree = async (oid: string): Promise<void> => {
    if (objects.has(oid)) return;
    objects.add(oid);
    for (const entry of await repo.readTree(oid)) {
      if (entry.type === "tree") await addTree(entry.oid);
      else if (entry.type === "blob") objects.add(entry.oid);
    }
  };
  for (const oid of commits) {
    const { tree, parent } = await repo.readCommit(oid);
    objects.add(oid);
    await addTree(tree);
    for (const each of parent) commits.add(each);
  }
  return objects;
}

/** Safe to run again after a kill. It deletes nothing while there are `otherRefs`. */
export async function pruneHistory(repo: Repo, head: string): Promise<void> {
  if (otherRefs(repo).length > 0) return;
  const kept = await reachableFrom(repo, head);
  for (const oid of kept) await repo.loosen(oid);
  repo.unflushed.add(repo.path(branchOf(repo)), `${head}\n`);
  await repo.unflushed.flush();
  for (const name of TRACES) removeIfThere(repo.path(name));
  // An index goes before its pack, or a kill would leave one that points at nothing.
  for (const { name } of entriesOf(repo.path("objects/pack"))) {
    removeIfThere(repo.path(`objects/pack/${name}`));
  }
  for (const { name: folder } of entriesOf(repo.path("objects"))) {
    for (const { name } of entriesOf(repo.path(`objects/${folder}`))) {
      if (!kept.has(folder + name)) removeIfThere(repo.path(`objects/${folder}/${name}`));
    }
  }
}
