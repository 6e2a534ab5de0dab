/** Gathers the clues to a session's repository from what its steps did and printed. @module */
import { clueOf, shortClueOf } from "../session/clues.ts";
import { remotesPrinted } from "../session/remotes.ts";
import { stepsOf } from "../session/run.ts";
import { operandsAfterOptions } from "../session/shell/verb.ts";
import { operandsOf } from "../session/shell/words.ts";
import type { Session, Step, Turn } from "../session/types.ts";
import type { Host } from "../system/host.ts";
import { folderClues, folderHash, remoteClues } from "./folder_clues.ts";
import { foldersUp, isInside } from "./git_checkout.ts";
import { locateProject, type Project } from "./locate.ts";
import { normaliseRemote, placeInPath } from "./remote.ts";
import { pathFrom, placeCommands, type PlacedCommand, UNKNOWN_FOLDER } from "./step_folders.ts";
import { fromWindows } from "./windows_path.ts";

/** Of each kind, in one run. A project's runs add up, and each file stays small. */
const MOST_CLUES = 24;

/** The lines of `commit`, `log`, `show`, `reset`, `checkout` and `rev-parse`. */
const COMMIT_LINE =
  /^(?:\[.{1,200}? |[*|\\/ ]{1,20}|commit |HEAD is now at )?([0-9a-f]{7,40})\]?(?: +(?:\([^)]*\) )?(.*))?$/gm;
/** The lines of `push`, `fetch` and `pull`. A diff's `index` line names files, not commits. */
const COMMIT_RANGE = /^(?:Updating |\+ )?([0-9a-f]{7,40})\.\.\.?([0-9a-f]{7,40})\b/gm;
const LISTED_WORKTREE =
  /^(?:worktree (.+)|((?:\/|[a-z]:).*?) +(?:[0-9a-f]{7,40} [[(]|\(bare\)))/gim;
/** These print other repositories' commits, or hashes of files, which repositories may share. */
const NOT_OWN_HISTORY = /^(?:clone|submodule|subtree|ls-remote|ls-tree|hash-object)$/;
/** Tools and packages put the same files into unrelated repositories. */
const COMMON_FOLDER = /(?:^|\/)(?:\.|node_modules\/|vendor\/)/;

function commitClues(output: string): string[] {
  const lines = [...output.matchAll(COMMIT_LINE)].flatMap(([, hash, subject = ""]) => [
    hash.slice(0, 7),
    ...subject ? [`${hash.slice(0, 7)} ${subject.slice(0, 20)}`] : [],
    ...hash.length === 40 ? [hash] : [],
  ]);
  const ranges = [...output.matchAll(COMMIT_RANGE)].flatMap((found) => found.slice(1));
  return [...lines, ...ranges.map((hash) => hash.slice(0, 7))]
    .filter((text) => !text.startsWith("0000000")).map((text) => shortClueOf("commit", text));
}

/** Windows ignores case. */
function comparable(path: string): string {
  return fromWindows(path)?.toLowerCase() ?? path;
}

function gitCommands(commands: readonly PlacedCommand[]): PlacedCommand[] {
  return commands.filter(({ program }) => program === "git" || program === "gh");
}

type Steps = Map<Step, PlacedCommand[]>;

/** For each step that printed remotes: which, and whether it ran at the checkout's top or outside it. */
function remotesByStep(
  steps: Steps,
  { folder, home }: Project,
): { remotes: string[]; isHere: boolean; isAway: boolean }[] {
  const top = comparable(pathFrom("/", folder, home));
  return [...steps].flatMap(([step, commands]) => {
    const folders = gitCommands(commands).map((command) => comparable(command.folder));
    const remotes = folders.length > 0 ? remotesPrinted(step.text, step.output ?? "") : [];
    const isHere = folders.every((each) => each === top);
    const isAway = folders.every((each) => each !== UNKNOWN_FOLDER && !isInside(each, top));
    return remotes.length > 0 ? [{ remotes, isHere, isAway }] : [];
  });
}

/** The remotes that the session used in its own checkout, the most used first. */
function ownRemotes(session: Session, steps: Steps, project: Project): string[] {
  const printed = remotesByStep(steps, project);
  const here = printed.flatMap(({ remotes, isHere }) => isHere ? remotes : []);
  const away = printed.flatMap(({ remotes, isAway }) => isAway ? remotes : []);
  // A worktree outside the folder has the folder's own remote.
  const isOwn = (remote: string): boolean =>
    here.includes(remote) || !away.includes(remote) || placeInPath(remote, session.cwd) >= 0;
  return [...new Set([...session.remotes.filter(isOwn), ...here])];
}

class SessionClues {
  readonly #top: string;
  readonly #starts: string[];
  /** Whether git worked in the top folder, which is then no mere parent of repositories. */
  readonly #isRepository: boolean;

  constructor(private readonly project: Project, cwd: string, private readonly steps: Steps) {
    this.#top = comparable(pathFrom("/", project.folder, project.home));
    this.#starts = [this.#top, comparable(pathFrom("/", cwd, project.home))];
    this.#isRepository = [...steps.keys()].some((step) =>
      step.outcome === "ok" && !step.output?.includes("not a git repository") &&
      this.#ownGit(step).some((command) =>
        /^(?:status|log|diff|commit|push|pull)$/.test(operandsAfterOptions(command)[0])
      )
    );
  }

  /** The step's git commands, if all of them are about the session's own checkout. */
  #ownGit(step: Step): PlacedCommand[] {
    const git = (this.steps.get(step) ?? []).filter(({ program }) => program === "git");
    const isOwn = (command: PlacedCommand): boolean =>
      this.#starts.includes(comparable(command.folder)) &&
      !NOT_OWN_HISTORY.test(operandsAfterOptions(command)[0]);
    return git.every(isOwn) ? git : [];
  }

  #folder(kind: "path" | "part", from: string, path = ""): string[] {
    const { home } = this.project;
    const folder = pathFrom(from, path, home);
    const isOther = path && folder !== UNKNOWN_FOLDER && comparable(folder) !== this.#top;
    return isOther && !isInside(home, folder) ? [clueOf(kind, folderHash(folder, home))] : [];
  }

  #foldersNamedBy(command: PlacedCommand, { output = "" }: Step): string[] {
    const [verb, action] = operandsAfterOptions(command);
    if (verb === "rev-parse" && command.args.includes("--show-toplevel")) {
      return output.split("\n").filter((line) => isInside(this.#top, comparable(line)))
        .flatMap((line) => this.#folder("path", "/", line));
    }
    if (verb !== "worktree") return [];
    if (action === "list") {
      return [...output.matchAll(LISTED_WORKTREE)]
        .flatMap((line) => this.#folder("part", "/", line[1] ?? line[2]));
    }
    const after = command.args.slice(command.args.indexOf(action) + 1);
    const paths = operandsOf(after, "-b -B --reason").slice(0, action === "move" ? 2 : 1);
    return paths.flatMap((path) => this.#folder("part", command.folder, path));
  }

  /** Where `mv` took the checkout, if that is a new name beside the old one. */
  #renamedBy({ program, args, folder }: PlacedCommand): string[] {
    const [from, to, ...more] = operandsOf(args);
    if (program !== "mv" || !to || more.length > 0 || to.endsWith("/")) return [];
    const [source, target] = [from, to].map((path) => pathFrom(folder, path, this.project.home));
    const isRename = comparable(source) === this.#top &&
      foldersUp(source)[1] === foldersUp(target)[1];
    return isRename ? this.#folder("part", "/", target) : [];
  }

  /** The path in the checkout of the file that a step read or changed. */
  #fileOf({ kind, text, outcome }: Step): string[] {
    if (outcome === "failed" || !["read", "edit", "write"].includes(kind)) return [];
    const path = comparable(pathFrom(this.#starts[1], text, this.project.home));
    const file = path.startsWith(`${this.#top}/`) ? path.slice(this.#top.length + 1) : "";
    return file.includes("/") && !COMMON_FOLDER.test(file) ? [file] : [];
  }

  of(turns: readonly Turn[]): string[] {
    const steps = stepsOf({ turns });
    const done = steps.filter(({ outcome }) => outcome !== "failed");
    const commits = steps.filter((step) => this.#ownGit(step).length > 0)
      .flatMap(({ output = "" }) => commitClues(output));
    const named = done.flatMap((step) => [
      ...this.#ownGit(step).flatMap((command) => this.#foldersNamedBy(command, step)),
      ...this.steps.get(step)?.flatMap((command) => this.#renamedBy(command)) ?? [],
    ]);
    const files = steps.flatMap((step) => this.#fileOf(step))
      .map((file) => shortClueOf("file", file.toLowerCase()));
    const subfolders = steps.filter(({ kind }) => this.#isRepository && kind !== "read")
      .flatMap((step) => this.#fileOf(step))
      .flatMap((file) => foldersUp(file).slice(1).slice(-2))
      .flatMap((folder) => this.#folder("part", "/", this.#top + folder));
    return [commits, [...named, ...subfolders], files]
      .flatMap((clues) => [...new Set(clues)].slice(0, MOST_CLUES));
  }
}

/** The remote that a command gave the checkout in place of `main`, which git does not print. */
function remoteSetBy(command: PlacedCommand, main: string): string[] {
  const [verb, action, first, second] = operandsAfterOptions(command);
  const line = `${command.program} ${verb} ${action}`;
  if (line === "git remote set-url") return second ? [second] : [];
  return line === "gh repo rename" && first ? [main.replace(/[^/]+$/, () => first)] : [];
}

/** The checkout's main remote, then those that were listed beside it or took its place. */
function configuredRemotes(steps: Steps, project: Project): string[] {
  const [main] = project.remotes;
  if (!main) return [];
  const normal = (urls: string[]): string[] => urls.flatMap((url) => normaliseRemote(url) ?? []);
  const listed = remotesByStep(steps, project)
    .map(({ remotes, isHere }) => isHere ? normal(remotes) : [])
    .filter((remotes) => remotes.includes(main));
  const top = comparable(pathFrom("/", project.folder, project.home));
  const set = [...steps.values()].flat().filter(({ folder }) => comparable(folder) === top)
    .flatMap((command) => remoteSetBy(command, main));
  return [...project.remotes, ...listed.flat(), ...normal(set)];
}

export interface Examined {
  project: Project;
  /** The clues of a task, given some of the session's own turns, joined by spaces. */
  cluesOf(turns: readonly Turn[]): string;
}

export async function examineSession(host: Host, session: Session): Promise<Examined> {
  const first = await locateProject(host, session);
  if (!session.cwd.startsWith("/") && !fromWindows(session.cwd)) {
    return { project: first, cluesOf: () => "" };
  }
  const steps = placeCommands(session, first.home);
  const remotes = ownRemotes(session, steps, first);
  const project = await locateProject(host, { cwd: session.cwd, remotes });
  const constant = [
    ...folderClues(project),
    ...remoteClues(configuredRemotes(steps, project), remotes),
  ];
  const clues = new SessionClues(project, session.cwd, steps);
  return { project, cluesOf: (turns) => [...new Set([...constant, ...clues.of(turns)])].join(" ") };
}
