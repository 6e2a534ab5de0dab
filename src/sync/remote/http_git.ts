/** HTTPS remotes, through isomorphic-git, so that they need no git on the machine. @module */
import git, { type GitAuth, type HttpClient } from "isomorphic-git";
import web from "isomorphic-git/http/web";
import { oneLine } from "../../text/shorten.ts";
import { messageOf, UserError } from "../../system/errors.ts";
import { removeIfThere } from "../../system/files.ts";
import { loginsFor } from "./credentials.ts";
import type { Login } from "./address.ts";
import type { Link } from "./run_git.ts";
import { type Branches, type Transport, within } from "./transport.ts";

interface Call {
  url: string;
  http: HttpClient;
  onAuth(): Promise<GitAuth | undefined>;
  onAuthFailure(): Promise<GitAuth | undefined>;
}

/** Asks, in version 2 of git's protocol, for a default branch that has no commit yet. */
const UNBORN_REQUEST = "0014command=ls-refs\n0001000csymrefs\n000bunborn\n0000";

/** A server's own words are left out where they could repeat the login. */
function explain(url: string, error: unknown): UserError {
  if (error instanceof UserError) return error;
  const { code, data } = error as { code?: string; data?: { statusCode?: number } };
  const status = data?.statusCode;
  const login = "set SKILL_LEDGER_TOKEN to a token that may read and write it, or log in " +
    "through git's credential helper";
  if (status === 401 || status === 403 || status === 203) {
    return new UserError(`${url} refused access (HTTP ${status}); ${login}.`);
  }
  if (status === 404 || code === "SmartHttpError") {
    return new UserError(`There is no git repository at ${url}; check the address, or make one.`);
  }
  const fix = code === "GitPushError"
    ? "check that you may push to that branch"
    : "check the connection and run `skill-ledger sync` again";
  return new UserError(`Cannot sync with ${url} (${oneLine(messageOf(error), 300)}); ${fix}.`);
}

export function httpGit(link: Link): Transport {
  const { scratch, seconds, remote: { url } } = link;
  const logins = loginsFor(link);
  let login: Login | undefined;
  let authorization: string | undefined;
  const nextLogin = async (): Promise<Login | undefined> => login = (await logins.next()).value;

  function call<T>(work: (options: Call) => Promise<T>): Promise<T> {
    const abort = new AbortController();
    const http: HttpClient = {
      request(request) {
        authorization = request.headers?.Authorization;
        return web.request({ ...request, signal: abort.signal });
      },
    };
    const onAuth = async (): Promise<Login | undefined> => login ?? await nextLogin();
    return within({ seconds, url }, work({ url, http, onAuth, onAuthFailure: nextLogin }), () => {})
      .catch((error) => Promise.reject(explain(url, error))).finally(() => abort.abort());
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
        await scratch.readCommit(fetchHead!);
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
