/** The logins to try on an HTTPS remote. This program only ever holds them in memory. @module */
import { UserError } from "../../system/errors.ts";
import type { Login } from "./address.ts";
import { type Link, runGitFor } from "./run_git.ts";

/** A service's own variable is sent to that service alone. */
const SERVICE_TOKENS: ReadonlyMap<string, string[]> = new Map([
  ["github.com", ["GH_TOKEN", "GITHUB_TOKEN"]],
  ["gitlab.com", ["GITLAB_TOKEN"]],
]);

interface Offer {
  login: Login;
  /** What git's credential helper gave, while it has not yet heard whether that worked. */
  filled?: string;
}

async function fromHelper(link: Link): Promise<Offer | undefined> {
  const { url, login } = link.remote;
  const user = login?.username && !login.password ? `username=${login.username}\n` : "";
  const result = await runGitFor(link, ["credential", "fill"], `url=${url}\n${user}\n`);
  if (!result?.success) return;
  const field = (name: string): string | undefined =>
    result.stdout.split("\n").find((line) => line.startsWith(`${name}=`))?.slice(name.length + 1);
  return {
    login: { username: field("username"), password: field("password") },
    filled: result.stdout,
  };
}

/** In order: the address's own, the environment's, and git's credential helper's. */
async function* offers(link: Link, isAsGiven: boolean): AsyncGenerator<Offer, undefined> {
  const { url, login } = link.remote;
  const { protocol, hostname } = new URL(url);
  if (protocol === "http:" && !/^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname)) {
    throw new UserError(`${url} asks for a login, which http:// would expose; use https://.`);
  }
  if (login?.password) yield { login };
  const own = isAsGiven ? ["SKILL_LEDGER_TOKEN"] : [];
  for (const name of [...own, ...SERVICE_TOKENS.get(hostname) ?? []]) {
    const [, user, password] = /^(?:([^:]*):)?(.+)$/.exec(link.host.env[name]?.trim() ?? "") ?? [];
    const username = user ?? (login?.username || "x-access-token");
    if (password) yield { login: { username, password } };
  }
  const helped = await fromHelper(link);
  if (helped) yield helped;
  // Some services take a token in the place of the user's name.
  if (login && !login.password) yield { login };
}

export class Logins {
  readonly #link: Link;
  readonly #offers: AsyncGenerator<Offer, undefined>;
  #current?: Offer;

  /** `url` is where the remote now is. What was given for one server is never sent to another. */
  constructor(link: Link, url: string) {
    const isAsGiven = new URL(url).host === new URL(link.remote.url).host;
    const login = isAsGiven ? link.remote.login : undefined;
    this.#link = { ...link, remote: { ...link.remote, url, login } };
    this.#offers = offers(this.#link, isAsGiven);
  }

  async current(): Promise<Login | undefined> {
    return (this.#current ??= (await this.#offers.next()).value)?.login;
  }

  async #tellHelper(verdict: "approve" | "reject"): Promise<void> {
    const filled = this.#current?.filled;
    if (!filled) return;
    delete this.#current!.filled;
    await runGitFor(this.#link, ["credential", verdict], `${filled}\n`);
  }

  accepted(): Promise<void> {
    return this.#tellHelper("approve");
  }

  /** Gives the next one to try. */
  async refused(): Promise<Login | undefined> {
    await this.#tellHelper("reject");
    this.#current = undefined;
    return this.current();
  }

  /** A server's words may repeat the login. */
  hideIn(text: string): string {
    const { username = "", password = "" } = this.#current?.login ?? {};
    const basic = btoa(String.fromCharCode(...new TextEncoder().encode(`${username}:${password}`)));
    const secret = password || username;
    return secret ? text.replaceAll(basic, "***").replaceAll(secret, "***") : text;
  }
}
