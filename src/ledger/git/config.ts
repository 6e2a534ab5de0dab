/** The settings that the user's git would use in the ledger. @module */
import { dirname, resolve } from "@std/path";
import { askGit } from "../../system/git.ts";
import type { Host } from "../../system/host.ts";
import { readText } from "../../system/text_file.ts";

/** By name, with section and key in lower case, as in `commit.gpgsign`. The last value stands. */
export type GitConfig = ReadonlyMap<string, string>;

/** Git's own limit. */
const MOST_NESTED = 10;

/** Where there is no git to ask. It follows `[include]`, but not `[includeIf]`. */
function entriesIn(host: Host, file: string, depth = 0): [string, string][] {
  const sections = (readText(file) ?? "").split(/^\s*\[/m);
  return sections.flatMap((text) => {
    const [, section, body = ""] = /^(\w+)\](.*)/s.exec(text) ?? [];
    const lines = body.matchAll(/^\s*(\w+)[ \t]*(?:=((?:"[^"\n]*"|[^"#;\n])*))?/gm);
    return [...lines].flatMap(([, key, written = "true"]): [string, string][] => {
      const [name, value] = [`${section}.${key}`.toLowerCase(), written.trim().replaceAll('"', "")];
      if (name !== "include.path" || depth === MOST_NESTED) return [[name, value]];
      const path = resolve(dirname(file), value.replace(/^~(?=\/)/, () => host.home));
      return entriesIn(host, path, depth + 1);
    });
  });
}

export function readGitConfig(host: Host, repo: string): GitConfig {
  const listing = askGit(host, { repo, args: ["config", "--list", "-z"] });
  if (listing?.success) {
    const entries = listing.stdout.matchAll(/([^\n\0]+)(?:\n([^\0]*))?\0/g);
    return new Map([...entries].map(([, name, value = "true"]) => [name, value]));
  }
  const xdg = host.env.XDG_CONFIG_HOME || `${host.home}/.config`;
  const files = [`${xdg}/git/config`, `${host.home}/.gitconfig`, `${repo}/.git/config`];
  return new Map(files.flatMap((file) => entriesIn(host, file)));
}

export function isOn(config: GitConfig, name: string): boolean {
  return /^(?:true|yes|on|-?0*[1-9]\d*)$/i.test(config.get(name) ?? "");
}
