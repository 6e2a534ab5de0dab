/** Takes people's account names out of paths, however a path is spelt. @module */
import { raw } from "./rule.ts";
import { markerOf } from "./scrub.ts";
import { SHARED_ACCOUNT } from "./values.ts";

const MARKER = markerOf("user");
/** Either slash, as it is or escaped. */
const SLASH = raw`(?:\\{1,4}|\\?\/)`;
const NAME_CHARACTER = raw`\w\u00c0-\u1fff\u3040-\ud7af`;

/** Where a path may begin: not inside another, but after an escaped line end. */
export const PATH_START = raw`(?:(?<![\w.~/\\-])|(?<=\\[nt]))`;
export const PATH_END = raw`(?![${NAME_CHARACTER}-]|\.\w)`;
/** An option that takes its value with no space between, as `-I` does, or a variable's default. */
export const AFTER_OPTION = raw`(?<=(?:^|[\s"'=,])-[A-Za-z]{1,9}|:-)`;
export const AFTER_FILE_URL = raw`(?<=file:\/\/(?:localhost)?)`;

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

export function isWindowsPath(path: string): boolean {
  return /^[a-z]:[\\/]/i.test(path);
}

/** A pattern for the folder between two others. A Windows drive may be spelt as any shell does. */
export function folderPattern(before: string, folder: string, after: string): RegExp {
  const [top, ...names] = folder.replace(/[\\/]+$/, "").split(
    isWindowsPath(folder) ? /[\\/]+/ : "/",
  );
  const below = names.map((name) => literal(name).replaceAll(" ", raw`(?:\\? |%20)`));
  if (!isWindowsPath(folder)) {
    return new RegExp(before + [literal(top), ...below].join(raw`\\?\/`) + after, "g");
  }
  const drive = raw`(?:\/?${top[0]}(?::|%3A)|(?:\/mnt|\/cygdrive)?\/${top[0]})`;
  return new RegExp(before + [drive, ...below].join(SLASH) + after, "gi");
}

const NAME = `[${NAME_CHARACTER}](?:[${NAME_CHARACTER}.@-]{0,60}[${NAME_CHARACTER}])?`;
/** What may stand before a home folder without making it part of another path. */
const MOUNT = raw`(?<=\/(?:mnt\/[a-z]|cygdrive\/[a-z]|var|@fs|Volumes\/[\w -]{1,30}|host_mnt)|` +
  raw`(?:^|[\s"'=(])(?:\/[a-z]|[ab]|\.\.(?:\/\.\.){0,12})|:\/\/file|:\/\/|\.{3}|wsl[$.]\w{0,9}\\{1,2}[\w.-]{1,30})`;

/** Each has two groups: what leads up to a name, and the name. */
const HOMES = [
  raw`(\b[A-Za-z]:${SLASH}[Uu]sers${SLASH})(${NAME}(?:(?: ${NAME}){1,2}(?=[\\/]))?(?:~\d)?)`,
  raw`((?:${PATH_START}|${AFTER_OPTION}|${MOUNT})${SLASH}(?:Users|home)${SLASH})(${NAME})`,
  raw`((?<!\w(?<!%2F|%3A))%(?:2F|5C)(?:Users|home)%(?:2F|5C))(${NAME})`,
  raw`(\bpytest-of-|\/run\/media\/)(${NAME})`,
].map((source) => new RegExp(source, "g"));

/**
 * Agents name a project's folder after its path, with dashes for slashes. Nothing shows where an
 * unknown name ends in it, so all of it goes.
 */
const DASHED = new RegExp(
  raw`(?:(?<=[\\/])(?:[A-Za-z]-|-|-var|-mnt-[a-z])?-(?:Users|home)|(?<=(?:projects|tmp)\/)(?:[a-z]-)?Users|` +
    raw`(?<=\.cursor\/projects\/)home|(?<![\w-])(?:[A-Za-z]-|-)?-Users|(?<![\w-])-home(?=-\w{1,40}-))` +
    raw`-([${NAME_CHARACTER}][${NAME_CHARACTER}.-]{0,255})`,
  "g",
);
const NO_PERSON =
  /^(?:Shared|Public|Default|All Users|user(?:name)?|you|me|USER(?:NAME)?|\d+)$|\.(?:html?|[jt]sx?|php)$/;

function isPerson(name: string): boolean {
  return !SHARED_ACCOUNT.test(name) && !NO_PERSON.test(name);
}

function withoutOtherNames(text: string): string {
  if (!/[Uu]sers|home|pytest-of|media/.test(text)) return text;
  for (const home of HOMES) {
    text = text.replace(home, (match, lead, name) => isPerson(name) ? lead + MARKER : match);
  }
  return text.replace(DASHED, (match, rest) => isPerson(rest.split("-")[0]) ? MARKER : match);
}

export type PathRewrite = (text: string, isCommand?: boolean) => string;

function withoutOwnName(home: string): PathRewrite {
  const plain = folderPattern(PATH_START, home, PATH_END);
  const attached = folderPattern(`(?:${AFTER_OPTION}|${AFTER_FILE_URL})`, home, PATH_END);
  const names = home.split(/[\\/:]+/).filter(Boolean);
  const [parent, name] = names.slice(-2).map(literal);
  const dashes = names.join("/").replace(/[^A-Za-z\d]/g, "[^A-Za-z\\d/\\\\]{1,2}");
  const dashed = new RegExp(
    raw`(?<![A-Za-z\d])${isWindowsPath(home) ? "" : "[-_]{1,2}"}${dashes}(?![A-Za-z\d]|\.\w)`,
    "gi",
  );
  const within = new RegExp(
    raw`(${SLASH}(?:${parent}|media)${SLASH}|(?<![\w~])~(?=${name}\/))${name}${PATH_END}`,
    "g",
  );
  // A short or common name, such as `dev`, is more often just a folder.
  const folder = /^(?!admin$|guest$|build$).{5}/.test(name ?? "") && isPerson(names.at(-1)!) &&
    new RegExp(
      raw`(?<=(?:^|[\s"'\x60=(])(?:~|\$HOME)?(?:\/[\w.-]{1,60}){1,8}\/)${name}(?![\w.@-])`,
      "g",
    );
  return (text, isCommand) => {
    // A shell expands `~` only at the start of a word.
    const short = text.replace(attached, () => isCommand ? "$HOME" : "~").replace(plain, "~");
    if (names.length < 2) return short;
    const rest = short.replace(dashed, "~")
      .replace(within, (_, lead) => lead === "~" ? lead : lead + MARKER);
    return folder && rest.includes(names.at(-1)!) ? rest.replace(folder, () => "$USER") : rest;
  };
}

/** The `home` folder becomes `~`. In anyone else's, the name becomes `[REDACTED:user]`. */
export function userNameRemover(home: string): PathRewrite {
  const own = home.length > 1 ? withoutOwnName(home) : undefined;
  return (text, isCommand) => withoutOtherNames(own?.(text, isCommand) ?? text);
}
