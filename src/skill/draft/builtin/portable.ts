/** Takes what belongs to one machine out of a command or a path. @module */

const FOLDER = String.raw`(?:~|/Users|/home|/private|/var/folders|/tmp)/[^\s"'\`;&|)]{0,300}`;
const LEADING_CD = new RegExp(String.raw`^cd (["']?)(?:${FOLDER}|\./?)\1 ?(?:&&|;|\n)\s*`);
const GIT_FOLDER = new RegExp(String.raw`\bgit -C (["']?)(?:${FOLDER}|\./?)\1 `, "g");
/** A dot folder in the home folder is in the same place for everyone, and so is `host:/path`. */
const LOCAL_PATH =
  /(?<![\w.:/~>-])(?:~\/(?!\.)|\/Users\/|(?:\/private)?\/var\/folders\/|\/private\/tmp\/|\/tmp\/(?=[\w./-]{0,200}[\da-f]{8}-))[^\s"'`;&|)]{1,300}/g;

export function machinePathsIn(text: string): string[] {
  return text.match(LOCAL_PATH) ?? [];
}

/** Paths in the project are relative already. Any other folder becomes the input `<folder>`. */
export function portable(text: string): string {
  return text.replace(LEADING_CD, "").replace(GIT_FOLDER, "git ").replace(LOCAL_PATH, (path) => {
    const name = path.slice(path.lastIndexOf("/"));
    return name.includes(".") ? `<folder>${name}` : "<folder>";
  });
}

/** For someone's words, which change as little as they can. */
export function withoutHome(text: string): string {
  return text.replace(/(?<![\w.:/~-])\/Users\/[\w.-]{1,60}/g, "~");
}
