/** The environment that a command runs in, passed around so that tests can make their own. @module */
import { UserError } from "./errors.ts";

export interface Host {
  env: Readonly<Record<string, string | undefined>>;
  cwd: string;
  home: string;
  /** The data folder. It may not exist yet. */
  root: string;
  /** Reaches the person even from work that keeps its other warnings to itself. */
  warn?(text: string): void;
}

/** The hook calls this too, so paths are joined by hand: a path library costs it milliseconds. */
export function hostOf(env: Host["env"], cwd: string, rootFlag?: string): Host {
  const home = env.HOME ?? "";
  const data = env.XDG_DATA_HOME?.startsWith("/")
    ? env.XDG_DATA_HOME
    : home && `${home}/.local/share`;
  const root = rootFlag || env.SKILL_LEDGER_ROOT || (data && `${data}/skill-ledger`);
  if (!root) {
    throw new UserError("Cannot tell where to keep data: HOME is not set; set SKILL_LEDGER_ROOT.");
  }
  const expanded = home ? root.replace(/^~(?=\/|$)/, () => home) : root;
  return { env, cwd, home, root: expanded.startsWith("/") ? expanded : `${cwd}/${expanded}` };
}

/** Makes the data folder, or a folder in it, readable by its owner alone, and gives its path. */
export function dataFolder(host: Host, name = ""): string {
  const path = name ? `${host.root}/${name}` : host.root;
  Deno.mkdirSync(path, { recursive: true, mode: 0o700 });
  return path;
}

/** An agent that writes a draft runs in a folder named like this, and is never recorded. */
export const DRAFT_FOLDER_PREFIX = "skill-ledger-draft-";
