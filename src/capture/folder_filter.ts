/** Decides which folders are recorded, for hooks and import alike. @module */
import { DRAFT_FOLDER_PREFIX, type Host } from "../system/host.ts";
import type { Settings } from "../system/settings.ts";
import { findCheckout, realPathOf, segmentsOf, worktreeByName } from "../project/git_checkout.ts";
import { fromWindows, windowsHome } from "../project/windows_path.ts";

/** `*` stands for any characters. Done without a regular expression, which could backtrack. */
function nameMatches(name: string, pattern: string): boolean {
  const [first, ...pieces] = pattern.split("*");
  const last = pieces.pop();
  if (last === undefined) return name === first;
  if (!name.startsWith(first)) return false;
  let position = first.length;
  for (const piece of pieces) {
    const found = name.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return name.slice(position).endsWith(last);
}

/** Whether the pattern names the folder or one above it. `**` stands for any number of folders. */
function covers(pattern: string, folder: string): boolean {
  const names = segmentsOf(folder.normalize());
  let reached = [0];
  for (const part of segmentsOf(pattern.normalize())) {
    const [least] = reached;
    reached = part === "**"
      ? Array.from({ length: names.length - least + 1 }, (_, index) => least + index)
      : reached.filter((at) => at < names.length && nameMatches(names[at], part))
        .map((at) => at + 1);
    if (reached.length === 0) return false;
  }
  return true;
}

function formsOfPattern(pattern: string, home: string): string[] {
  const expanded = pattern.replace(/^~(?=\/|$)/, () => home);
  return expanded.startsWith("/") ? [expanded, realPathOf(expanded)] : [`**/${expanded}`];
}

/** The folder as given, with links resolved, and at its place in the main checkout. */
function formsOfFolder(folder: string, home: string): string[] {
  if (!folder.startsWith("/")) return [folder];
  const real = realPathOf(folder);
  const checkout = findCheckout(real, home) ?? worktreeByName(real, home);
  return [folder, real, checkout ? checkout.main + real.slice(checkout.top.length) : real];
}

/** Windows ignores case and takes either slash. `~` is the user's folder that the path is in. */
function coversOnWindows(pattern: string, folder: string): boolean {
  const home = windowsHome(folder) ?? "";
  const slashed = pattern.replaceAll("\\", "/").replace(/^~(?=\/|$)/, (tilde) => home || tilde);
  const whole = fromWindows(slashed) ?? (slashed.startsWith("/") ? slashed : `**/${slashed}`);
  const worktree = worktreeByName(folder, home);
  return [folder, ...worktree ? [worktree.main + folder.slice(worktree.top.length)] : []]
    .some((each) => covers(whole.toLowerCase(), each.toLowerCase()));
}

export function isCaptured(
  cwd: string,
  { exclude, only }: Pick<Settings, "exclude" | "only">,
  host: Host,
): boolean {
  const windows = fromWindows(cwd);
  if (segmentsOf(windows ?? cwd).some((name) => name.startsWith(DRAFT_FOLDER_PREFIX))) return false;
  if (exclude.length === 0 && only.length === 0) return true;
  const folders = [...formsOfFolder(cwd, host.home), ...windows ? [windows] : []];
  const matches = (pattern: string): boolean =>
    (windows !== null && coversOnWindows(pattern, windows)) ||
    formsOfPattern(pattern, host.home).some((form) => folders.some((each) => covers(form, each)));
  return !exclude.some(matches) && (only.length === 0 || only.some(matches));
}
