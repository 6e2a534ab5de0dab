/** HTTPS remotes, through isomorphic-git, so that they need no git on the machine. @module */
import git, { type GitAuth, type HttpClient } from "isomorphic-git";
import { messageOf, UserError } from "../../system/errors.ts";
import { removeIfThere } from "../../system/files.ts";
import { Logins } from "./credentials.ts";
import { httpClient, Moved } from "./http_client.ts";
import { plainWords, refusedPush } from "./refusal.ts";
import type { Link } from "./run_git.ts";
import { type Branches, RemoteTimeout, type Transport } from "./transport.ts";

interface Call {
  url: string;
  http: HttpClient;
  onAuth(): Promise<GitAuth | undefined>;
  onAuthFailure(): Promise<GitAuth | undefined>;
  onAuthSuccess(): Promise<void>;
  onMessage(text: string): void;
}

interface Failure {
  code?: string;
  data?: { statusCode?: number; response?: string; prettyDetails?: string };
}

/** Asks, in version 2 of git's protocol, for a default branch that has no commit yet. */
const UNBORN_REQUEST = "0014command=ls-refs\n0001000csymrefs\n000bunborn\n0000";
const MOST_REDIRECTS = 10;

/** Deno's words for a failed connection, and what to do about it. */
const FIXES: readonly [RegExp, string][] = [
  [
    /CaUsedAsEndEntity/,
    "the server shows an authority's certificate as its own, which git allows and this client " +
    "cannot: issue it with basicConstraints=CA:FALSE, or sync over SSH",
  ],
  [
    /certificate/i,
    "check the server's certificate, and add its authority to the system's or to http.sslCAInfo",
  ],
];

/** Deno 2 says only "fetch failed", and has the reason in `cause`. */
function reasonOf(error: unknown): string {
  return error instanceof Error && error.cause ? reasonOf(error.cause) : messageOf(error);
}

/** `said` is what the server sent beside its answer, as its hooks do. */
function explain(url: string, error: unknown, said: string, logins: Logins): UserError {
  if (error instanceof UserError) return error;
  const { code, data: { statusCode: status, response = "", prettyDetails = "" } = {} } =
    error as Failure;
  if (code === "GitPushError") return refusedPush(url, logins.hideIn(`${said}\n${prettyDetails}`));
  if (status === 401 || status === 403 || status === 203) {
    const words = /^\s*</.test(response) ? "" : plainWords(logins.hideIn(response));
    return new UserError(
      `${url} refused access (HTTP ${status}${words && `: ${words}`}); set SKILL_LEDGER_TOKEN to ` +
        "a token that may read and write it, or log in through git's credential helper.",
    );
  }
  if (status === 404 || code === "SmartHttpError") {
    return new UserError(`There is no git repository at ${url}; check the address, or make one.`);
  }
  const reason = plainWords(logins.hideIn(reasonOf(error)))
    .replace(/^error sending request for url \S*:/, "").trim();
  const fix = FIXES.find(([words]) => words.test(reason))?.[1] ??
    "check the connection and run `skill-ledger sync` again";
  return new UserError(`Cannot sync with ${url} (${reason}); ${fix}.`);
}

export function httpGit(link: Link): Transport {
  const { scratch, seconds } = link;
  let { url } = link.remote;
  let logins = new Logins(link, url);
  let authorization: string | undefined;

  async function call<T>(work: (options: Call) => Promise<T>, redirects = 0): Promise<T> {
    const abort = new AbortController();
    const client = await httpClient({ ...link, remote: { ...link.remote, url } }, abort.signal);
    let timer: ReturnType<typeof setTimeout> | undefined;
    const expired = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new RemoteTimeout(url, seconds)), seconds * 1000);
    });
    let said = "";
    try {
      const working = work({
        url,
        http: {
          request(request) {
            authorization = request.headers?.Authorization;
            return client.request(request);
          },
        },
        onAuth: () => logins.current(),
        onAuthFailure: () => logins.refused(),
        onAuthSuccess: () => logins.accepted(),
        onMessage: (text) => void (said += text),
      });
      return await Promise.race([working, expired]);
    } catch (error) {
      // isomorphic-git is still handing on the server's last lines.
      await new Promise((resolve) => setTimeout(resolve));
      if (!(error instanceof Moved)) throw explain(url, error, said, logins);
      if (redirects === MOST_REDIRECTS) {
        throw new UserError(`${link.remote.url} redirects in a circle; check the address.`);
      }
      url = error.url;
      logins = new Logins(link, url);
    } finally {
      clearTimeout(timer);
      abort.abort();
      client.close();
    }
    return call(work, redirects + 1);
  }

  async function unbornHead({ http }: Call): Promise<string | undefined> {
    const headers = {
      "Git-Protocol": "version=2",
      "Content-Type": "application/x-git-upload-pack-request",
      ...authorization && { Authorization: authorization },
    };
    const body = new Blob([UNBORN_REQUEST]).stream().values();
    const reply = await http.request({
      url: `${url}/git-upload-pack`,
      method: "POST",
      headers,
      body,
    });
    let text = "";
    for await (const chunk of reply.body ?? []) text += new TextDecoder().decode(chunk);
    return /unborn HEAD symref-target:refs\/heads\/(\S+)/.exec(text)?.[1];
  }

  return {
    list: (): Promise<Branches> =>
      call(async (options) => {
        const refs = await git.listServerRefs({ ...options, protocolVersion: 1, symrefs: true });
        const nameOf = (ref?: string): string | undefined =>
          /^refs\/heads\/(.*)/.exec(ref ?? "")?.[1];
        const tips = new Map(
          refs.flatMap(({ ref, oid }) => nameOf(ref) ? [[nameOf(ref)!, oid]] : []),
        );
        if (tips.size === 0) {
          return {
            tips,
            head: await unbornHead(options).catch(() => undefined),
          };
        }
        return { tips, head: nameOf(refs.find(({ ref }) => ref === "HEAD")?.target) };
      }),
    fetch: (branch, have) =>
      call(async (options) => {
        // isomorphic-git offers the remote only a commit that it finds in the scratch itself.
        if (have) await scratch.loosen(have);
        const wanted = {
          ref: have ?? "HEAD",
          remoteRef: `refs/heads/${branch}`,
          singleBranch: true,
        };
        const { fetchHead } = await git.fetch({ ...scratch.git, ...options, ...wanted });
        await git.readCommit({ ...scratch.git, oid: fetchHead! });
        return fetchHead!;
      }),
    push: (commit, branch, edge) =>
      call(async (options) => {
        // Without this it would read the whole history to learn what the remote has.
        scratch.write(scratch.path("shallow"), edge.map((oid) => `${oid}\n`).join(""));
        const refs = { ref: commit, remoteRef: `refs/heads/${branch}` };
        await git.push({ ...scratch.git, ...options, ...refs })
          .finally(() => removeIfThere(scratch.path("shallow")));
      }),
  };
}
