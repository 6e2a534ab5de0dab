/** Finds a session's git remotes in what its commands printed, for when its folder is gone. @module */
import { detached } from "../text/shorten.ts";

const TALKS_TO_REMOTE =
  /\bgit (?:-c \S{1,300} )?(?:push|pull|fetch|remote|config)\b|\bgh pr create\b/;
/** Such a line may be talking about another repository. */
const GOES_ELSEWHERE = /(?:^|[\s(;&|])(?:cd|pushd|-C|--repo|-R)[\s=]/;
const REMOTE_LINE =
  /^(?:(?:To|From) (\S{1,500})|[\w-]{1,60}\s(\S{1,500}) \((?:fetch|push)\)|(\S{1,500}(?:\.git|\/pull\/\d+)))\r?$/gm;
/** How servers, and git itself, say that a repository has a new address. */
const REDIRECT =
  /^(?:warning: redirecting to|remote:.{0,200}\b(?:moved|renamed)\b.{0,200}(?:\r?\nremote:[^/\n]{0,200}){0,6}?) {1,12}((?:[a-z+]{2,10}:\/\/|[\w.-]{1,60}@)\S{1,500})/gm;
const MOVED = "#moved";
const ADDRESS =
  /^(?:[a-z+]{2,10}:\/\/(?:[^/]*@)?([\w.-]+)(?::\d+)?\/|(?:[\w.-]+@)?([\w-]+\.[\w.-]+):\/?)([\w.~/-]+)$/;

/** A remote or pull request as `https://host/path`, with no user or password. `null` for a folder. */
export function remoteOf(address: string): string | null {
  const [, urlHost, scpHost, path] = ADDRESS.exec(address.slice(0, 500)) ?? [];
  if (!path) return null;
  const repository = path.replace(/(?:\.git|\/pull\/\d+|\/-\/merge_requests\/\d+)?\/?$/, "");
  return detached(`https://${(urlHost ?? scpHost).toLowerCase()}/${repository}`);
}

/** The new address of a repository that has moved is marked, as `isNewAddress` tells. */
export function remotesIn(command: string, output: string): string[] {
  return GOES_ELSEWHERE.test(command) ? [] : remotesPrinted(command, output);
}

/** As `remotesIn`, whichever repository the command was about. */
export function remotesPrinted(command: string, output: string): string[] {
  if (!TALKS_TO_REMOTE.test(command)) return [];
  const text = output.slice(0, 20_000);
  const used = [...text.matchAll(REMOTE_LINE)]
    .flatMap((line) => remoteOf(line[1] ?? line[2] ?? line[3]) ?? []);
  const moved = [...text.matchAll(REDIRECT)]
    .flatMap(([, address]) => remoteOf(address.replace(/\/$/, "")) ?? []);
  return [...new Set([...used, ...moved.map((remote) => remote + MOVED)])];
}

export function isNewAddress(remote: string): boolean {
  return remote.endsWith(MOVED);
}

/** Each remote once, the most used first. */
export function byUse(remotes: readonly string[]): string[] {
  const uses = new Map<string, number>();
  for (const remote of remotes) uses.set(remote, (uses.get(remote) ?? 0) + 1);
  return [...uses].sort(([, a], [, b]) => b - a).map(([remote]) => remote);
}
