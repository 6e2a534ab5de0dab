/** Finds a session's git remotes in what its commands printed, for when its folder is gone. @module */
import { detached } from "../text/shorten.ts";

const TALKS_TO_REMOTE =
  /\bgit (?:-c \S{1,300} )?(?:push|pull|fetch|remote|config)\b|\bgh pr create\b/;
/** Such a line may be talking about another repository. */
const GOES_ELSEWHERE = /(?:^|[\s(;&|])(?:cd|pushd|-C|--repo|-R)[\s=]/;
const REMOTE_LINE =
  /^(?:(?:To|From) (\S{1,500})|[\w-]{1,60}\s(\S{1,500}) \((?:fetch|push)\)|(\S{1,500}(?:\.git|\/pull\/\d+)))\r?$/gm;
const ADDRESS =
  /^(?:[a-z+]{2,10}:\/\/(?:[^/]*@)?([\w.-]+)(?::\d+)?\/|(?:[\w.-]+@)?([\w-]+\.[\w.-]+):\/?)([\w.~/-]+)$/;

/** A remote or pull request as `https://host/path`, with no user or password. `null` for a folder. */
export function remoteOf(address: string): string | null {
  const [, urlHost, scpHost, path] = ADDRESS.exec(address.slice(0, 500)) ?? [];
  if (!path) return null;
  const repository = path.replace(/(?:\.git|\/pull\/\d+|\/-\/merge_requests\/\d+)?\/?$/, "");
  return detached(`https://${(urlHost ?? scpHost).toLowerCase()}/${repository}`);
}

export function remotesIn(command: string, output: string): string[] {
  if (!TALKS_TO_REMOTE.test(command) || GOES_ELSEWHERE.test(command)) return [];
  const lines = [...output.slice(0, 20_000).matchAll(REMOTE_LINE)];
  return [...new Set(lines.flatMap((line) => remoteOf(line[1] ?? line[2] ?? line[3]) ?? []))];
}

/** Each remote once, the most used first. */
export function byUse(remotes: readonly string[]): string[] {
  const uses = new Map<string, number>();
  for (const remote of remotes) uses.set(remote, (uses.get(remote) ?? 0) + 1);
  return [...uses].sort(([, a], [, b]) => b - a).map(([remote]) => remote);
}
