/** The logins to try on an HTTPS remote. They are only ever held in memory. @module */
import { UserError } from "../../system/errors.ts";
import type { Login } from "./address.ts";
import { type Link, runGit } from "./run_git.ts";

/** A service's own variable is sent to that service alone. */
const SERVICE_TOKENS: ReadonlyMap<string, string[]> = new Map([
  ["github.com", ["GH_TOKEN", "GITHUB_TOKEN"]],
  ["gitlab.com", ["GITLAB_TOKEN"]],
]);

async function fromHelper(link: Link): Promise<Login | undefined> {
  const { url, login } = link.remote;
  const user = login?.username && !login.password ? `username=${login.username}\n` : "";
  const result = await runGit(link, ["credential", "fill"], `url=${url}\n${user}\n`);
  const field = (name: string): string | undefined =>
    result?.stdout.split("\n").find((line) => line.startsWith(`${name}=`))?.slice(name.length + 1);
  if (result?.success) return { username: field("username"), password: field("password") };
}

/** In order: the address's own, the environment's, and git's credential helper's. */
export async function* loginsFor(link: Link): AsyncGenerator<Login, undefined> {
  const { url, login } = link.remote;
  const { protocol, hostname } = new URL(url);
  if (protocol === "http:" && !/^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname)) {
    throw new UserError(`${url} asks for a login, which http:// would expose; use https://.`);
  }
  if (login?.password) yield login;
  for (const name of ["SKILL_LEDGER_TOKEN", ...SERVICE_TOKENS.get(hostname) ?? []]) {
    const [, user, password] = /^(?:([^:]*):)?(.+)$/.exec(link.host.env[name]?.trim() ?? "") ?? [];
    if (password) yield { username: user ?? (login?.username || "x-access-token"), password };
  }
  const helped = await fromHelper(link);
  if (helped) yield helped;
  // Some services take a token in the place of the user's name.
  if (login && !login.password) yield login;
}
