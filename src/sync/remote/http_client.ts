/** The requests of an HTTPS remote, with git's rules for redirects and certificates. @module */
import type { HttpClient } from "isomorphic-git";
import { UserError } from "../../system/errors.ts";
import { readUtf8 } from "../../system/files.ts";
import { trustSystemAuthorities } from "../../system/trust.ts";
import { otherHash } from "./refusal.ts";
import { type Link, runGitFor } from "./run_git.ts";

/** The repository has moved to `url`. */
export class Moved extends Error {
  constructor(readonly url: string) {
    super("moved");
  }
}

/** The authorities that git is told to trust for this remote, besides the system's. */
async function authoritiesFor(link: Link): Promise<string[]> {
  const setting = ["config", "--type=path", "--get-urlmatch", "http.sslCAInfo", link.remote.url];
  const file = link.host.env.GIT_SSL_CAINFO || (await runGitFor(link, setting))?.stdout.trim();
  if (!file) return [];
  const text = readUtf8(file);
  if (text?.includes("-----BEGIN CERTIFICATE-----")) return [text];
  throw new UserError(`${file} holds no certificate; correct http.sslCAInfo or GIT_SSL_CAINFO.`);
}

/** As with git, only the request for the list of refs may be sent elsewhere. */
function movedTo(from: string, location: string): Moved | UserError {
  const [old, { protocol, origin, pathname }] = [new URL(from), new URL(location, from)];
  if (protocol !== "https:" && protocol !== old.protocol) {
    return new UserError(
      `${old.origin} redirects to ${origin}, which is not HTTPS; check the address.`,
    );
  }
  if ([old.pathname, pathname].every((path) => path.endsWith("/info/refs"))) {
    return new Moved(origin + pathname.slice(0, -"/info/refs".length));
  }
  return new UserError(
    `${old.origin} redirects to ${origin}${pathname}, which is no git repository; check the address.`,
  );
}

async function whole(body: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<Blob> {
  return new Blob(await Array.fromAsync(body) as BlobPart[]);
}

/** Close it after use. `signal` ends whatever it is doing. */
export async function httpClient(
  link: Link,
  signal: AbortSignal,
): Promise<HttpClient & { close(): void }> {
  trustSystemAuthorities();
  const caCerts = link.remote.url.startsWith("https:") ? await authoritiesFor(link) : [];
  const client = caCerts.length > 0 ? Deno.createHttpClient({ caCerts }) : undefined;
  const options = { redirect: "manual", signal, client } as const;
  return {
    close: () => client?.close(),
    async request({ url, method = "GET", headers, body }) {
      const sent = { method, headers, body: body && await whole(body) };
      let response = await fetch(url, { ...sent, ...options });
      const { status, statusText, headers: answered } = response;
      const location = status >= 300 && status < 400 && answered.get("location");
      if (location) throw movedTo(url, location);
      if (method === "GET") {
        const refs = await response.blob();
        if (/\bobject-format=sha256/.test(await refs.text())) throw otherHash(link.remote.url);
        response = new Response(refs);
      }
      return {
        url,
        method,
        statusCode: status,
        statusMessage: statusText,
        headers: Object.fromEntries(answered),
        body: response.body?.values(),
      };
    },
  };
}
