/** A repository's remote, in one spelling whatever the protocol. @module */
import { checkoutAt, resolveFrom, segmentsOf } from "./git_checkout.ts";
import { readText } from "../system/text_file.ts";

/** `host/owner/name`, with no user, password or port; `null` for a local path. */
export function normaliseRemote(url: string): string | null {
  const found = url.includes("://")
    ? /^(?!file:)[a-z+]+:\/\/([^/]+)\/([^?#]+)/i.exec(url.trim())
    : /^([^/:]+):(.+)/.exec(url.trim()) ?? /^([\w-]+\.[\w.-]+)\/(.+)/.exec(url.trim());
  if (!found) return null;
  const server = found[1].slice(found[1].lastIndexOf("@") + 1).replace(/:\d*$/, "");
  const path = segmentsOf(found[2]).join("/").replace(/\.git$/, "");
  return path ? `${server}/${path}`.toLowerCase() : null;
}

/** How far from its end a path has a folder of the remote's name; -1 if it has none. */
export function placeInPath(remote: string, path: string): number {
  return path.toLowerCase().split(/[\\/]/).reverse().indexOf(
    remote.toLowerCase().split("/").at(-1)!,
  );
}

/** The URL of each remote, that of `origin` first. */
function remoteUrls(gitFolder: string): string[] {
  const config = readText(`${gitFolder}/config`) ?? "";
  const urls = new Map<string, string>();
  let remote: string | undefined;
  for (const line of config.split("\n").map((text) => text.trim())) {
    if (line.startsWith("[")) remote = /^\[remote\s+"([^"]*)"\]/i.exec(line)?.[1];
    const url = /^url\s*=\s*(?:"([^"]*)"|([^#;]+))/i.exec(line);
    if (url && remote && !urls.has(remote)) urls.set(remote, (url[1] ?? url[2]).trim());
  }
  return [...new Set([urls.get("origin") ?? [], ...urls.values()].flat())];
}

export function remotesOf(gitFolder: string): string[] {
  return remoteUrls(gitFolder).flatMap((url) => normaliseRemote(url) ?? []);
}

/** A clone of a local folder has that folder's remote. */
export function originOf(gitFolder: string, hops = 4): string | null {
  const [url] = remoteUrls(gitFolder);
  if (!url) return null;
  const remote = normaliseRemote(url);
  if (remote || hops === 0) return remote;
  const source = resolveFrom(`${gitFolder}/..`, url.replace(/^file:\/\//, ""));
  try {
    return originOf(checkoutAt(source)?.common ?? source, hops - 1);
  } catch {
    return null;
  }
}
