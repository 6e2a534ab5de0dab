/** The files and folders that the runs keep reading and changing, as steps. @module */
import { extname } from "@std/path";
import { roleOf } from "../../../detect/action/file_role.ts";
import { readsMaterial } from "../../../detect/request/asked.ts";
import { groupBy } from "../../../text/collections.ts";
import { machinePathsIn } from "./portable.ts";
import { hasWorked, runsWith, sessionsWith, type Use } from "./uses.ts";

export interface FileStep {
  /** `code` stands for the edits that differ every time, and its text is where most of them lie. */
  kind: "read" | "edit" | "write" | "code";
  /** A path, or a folder with a `/` at its end. Empty when the runs have none in common. */
  text: string;
  uses: Use[];
}

interface Touch extends Use {
  path: string;
  how: "read" | "edit" | "write";
}

/** A file that is code is a step when half of the runs change it, and any other at this share. */
const SHARE = 0.3;
const NEW_FILE_SHARE = 0.15;

function touchesOf(use: Use): Touch[] {
  const { step, values, purpose, files, verb } = use.action;
  const touches = (how: Touch["how"], paths: string[]): Touch[] =>
    paths.map((path) => ({ ...use, how, path: path.replace(/^\.\//, "") }));
  if (step.kind === "read" || step.kind === "edit" || step.kind === "write") {
    return touches(step.kind, files);
  }
  if (step.kind !== "shell") return [];
  if (purpose === "look") return /^(?:cat|sed|head)$/.test(verb) ? touches("read", files) : [];
  const written = values.filter(({ option }) => option === "file").map(({ text }) => text);
  return verb === "cat" ? touches("write", written) : [];
}

function isLasting({ path }: Touch): boolean {
  return !/^(?:scratch|notes)$/.test(roleOf(path)) && !/^\/|^~\/\.claude\/|[$*]/.test(path) &&
    machinePathsIn(path).length === 0;
}

function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** The deepest folder that holds a file of most of these runs, and of half of all `runs`. */
function usualFolder(touches: readonly Touch[], runs: number): string {
  const within = touches.flatMap((touch) =>
    [...touch.path.matchAll(/\//g)].map(({ index }) => (
      { ...touch, path: touch.path.slice(0, index + 1) }
    ))
  );
  const needed = Math.max(2, runsWith(touches) * 2 / 3, runs / 2);
  return [...groupBy(within, ({ path }) => path)].filter(([, all]) => runsWith(all) >= needed)
    .sort(([a, one], [b, other]) =>
      Number(b.startsWith(a)) - Number(a.startsWith(b)) || other.length - one.length
    )[0]?.[0] ?? "";
}

/** The new files of one folder, with an input for what differs in their names. */
function patternOf(touches: readonly Touch[]): string {
  const [folder, names] = [
    folderOf(touches[0].path),
    touches.map(({ path }) => path.slice(folderOf(path).length)),
  ];
  const date = names.every((name) => name.startsWith("<date>-")) ? "<date>-" : "";
  const ending = [...names[0].matchAll(/\./g)].map(({ index }) => names[0].slice(index))
    .find((end) => names.every((name) => name.endsWith(end))) ?? "";
  return `${folder}${date}<file-name>${ending}`;
}

/** `general` puts a run's inputs into a path. */
export function fileSteps(
  uses: readonly Use[],
  runs: number,
  general: (path: string, run: number) => string,
): FileStep[] {
  const touches = uses.filter(hasWorked).flatMap(touchesOf).filter(isLasting)
    .map((touch) => ({ ...touch, path: general(touch.path, touch.run) }));
  const recurs = (all: readonly Use[], share: number): boolean =>
    runsWith(all) >= Math.max(runs > 1 ? 2 : 1, runs * share) &&
    (runsWith(all) * 2 >= runs || sessionsWith(all) > 1);
  const steps: FileStep[] = [];
  /** Makes a step of each group that recurs, and returns the touches that are left. */
  const take = (
    some: Touch[],
    keyOf: (touch: Touch) => string,
    stepOf: (same: Touch[]) => Omit<FileStep, "uses"> | false,
  ): Touch[] =>
    [...groupBy(some, keyOf).values()].flatMap((same) => {
      const step = stepOf(same);
      if (step) steps.push({ ...step, uses: same });
      return step ? [] : same;
    });
  const shareFor = (path: string): number => /^(?:source|test)$/.test(roleOf(path)) ? 0.5 : SHARE;
  const changed = touches.filter(({ how }) => how !== "read");
  const elsewhere = take(changed, ({ path }) => path, (same) => {
    const written = same.filter(({ how }) => how === "write");
    const kind = runsWith(written) * 2 > runsWith(same) ? "write" : "edit";
    return recurs(same, shareFor(same[0].path)) && { kind, text: same[0].path };
  });
  const code = take(
    elsewhere,
    ({ how, path }) => how === "write" ? folderOf(path) : "",
    (same) =>
      same[0].how === "write" && folderOf(same[0].path) !== "" &&
      same.every(({ how }) => how === "write") &&
      recurs(same, roleOf(same[0].path) === "source" ? 0.5 : NEW_FILE_SHARE) &&
      { kind: "write", text: patternOf(same) },
  );
  if (recurs(code, SHARE)) steps.push({ kind: "code", text: usualFolder(code, runs), uses: code });
  const isChanged = (place: string, run: number): boolean =>
    changed.some((touch) => touch.run === run && touch.path.startsWith(place));
  const unread = take(
    touches.filter(({ how, path, run }) => how === "read" && !isChanged(path, run)),
    ({ path }) => path,
    (same) =>
      recurs(same, shareFor(same[0].path)) && !steps.some(({ text }) => text === same[0].path) &&
      { kind: "read", text: same[0].path },
  );
  // A folder of logs or attachments: each day has files of its own, of a sort that is never changed.
  const isInbox = (same: readonly Touch[]): boolean =>
    new Set(same.map(({ path }) => extname(path))).size <= 2 &&
    sessionsWith(same) >= Math.min(3, runs) &&
    [...groupBy(same, ({ path }) => path).values()].every((reads) => sessionsWith(reads) === 1) &&
    !changed.some(({ path }) => extname(path) === extname(same.at(-1)!.path));
  const loose = take(
    unread,
    ({ path }) => folderOf(path),
    (same) =>
      recurs(same, SHARE) && isInbox(same) &&
      { kind: "read", text: folderOf(same[0].path) },
  );
  const given = loose.filter(({ action, turn }) => readsMaterial(action, [turn]));
  return recurs(given, 0.5) ? [...steps, { kind: "read", text: "", uses: given }] : steps;
}
