/** Checks what a sync fetched before it is merged: format, file names, sizes, records. @module */
import { UserError } from "../../system/errors.ts";
import { CONFLICT_MARKER } from "../format/front_matter.ts";
import { isDerived, isRecord, README } from "../format/paths.ts";
import { checkFormat } from "../format/readme_file.ts";
import { type Entry, isFile } from "../git/trees.ts";
import { MOST_FILE_BYTES } from "../git/worktree.ts";
import type { Ledger } from "../ledger.ts";
import { decodeText } from "../../system/text_file.ts";

/** What a hosting service puts in a new repository. */
const STARTER_FILE = /^(?:readme|licen[sc]e|copying|\.git(?:ignore|attributes|keep))[^/]*$/i;
const OWN_FOLDER =
  /^(?:(?:runs|decisions|candidates)(?:\/[0-9a-f]{2})?|drafts(?:\/[0-9a-f]{16})?)$/;
const BELOW_A_FILE = /\.md\/|^\.git(?:ignore|attributes)\//;
// deno-lint-ignore no-control-regex
const ODD_NAME = /(?:^|\/)(?:\.{0,2}|\.git)(?:\/|$)|[\x00-\x1f\\\ufffd]/i;

function isUsable(path: string): boolean {
  const sizes = path.split("/").map((name) => new TextEncoder().encode(name).length);
  return sizes.every((size) => size <= 240) && sizes.reduce((a, b) => a + b + 1) <= 700 &&
    !ODD_NAME.test(path) && !OWN_FOLDER.test(path) && !BELOW_A_FILE.test(path);
}

/** Why a file may not pass between machines, if it may not. It completes "the file …". */
export async function objectionTo(
  ledger: Ledger,
  path: string,
  entry: Entry,
): Promise<string | undefined> {
  if (!isFile(entry)) return "is a link or a submodule";
  if (!isUsable(path)) return "has a name that no ledger file may have";
  if (isRecord(path)) return (await ledger.records.check(path, entry.oid)).problem;
  if (isDerived(path)) return;
  const bytes = await ledger.store.read(entry.oid, path);
  if (bytes.length > MOST_FILE_BYTES) return "is larger than 16 MiB";
  if (CONFLICT_MARKER.test(decodeText(bytes))) return "holds conflict markers";
}

/** Refuses a newer format, and a repository that holds something other than a ledger. */
export async function checkRemote({ store }: Ledger, tip: string, url: string): Promise<void> {
  const { tree } = await store.repo.readCommit(tip);
  const changes = await store.trees.diff(store.tree, tree).catch((error) => {
    if (error.code !== "UnsafeFilepathError") throw error;
    throw new UserError(
      `${url} holds a path that leads outside the ledger's files, so nothing was taken from it; ` +
        "remove that commit from the remote.",
    );
  });
  const files = new Map(store.files);
  for (const { path, after } of changes) {
    if (after) files.set(path, after);
    else files.delete(path);
  }
  const entry = files.get(README);
  const readme = entry && isFile(entry) ? decodeText(await store.read(entry.oid, README)) : "";
  checkFormat(readme, url);
  const paths = [...files.keys()];
  const isLedger = /^format: /m.test(readme) || paths.some((path) => /^runs\/\w\w\//.test(path));
  const foreign = paths.find((path) => !STARTER_FILE.test(path));
  if (isLedger || !foreign) return;
  throw new UserError(
    `${url} is not a ledger: it holds files such as ${foreign}. Use an empty repository.`,
  );
}
