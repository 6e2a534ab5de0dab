/** Serves the review page and its API on loopback. @module */
import { UserError } from "../system/errors.ts";
import type { Host } from "../system/host.ts";
import { assetAt, IS_BUNDLED, PAGE } from "./assets.ts";
import { Fields } from "./call.ts";
import { failureOf } from "./failure.ts";
import { checkSource, checkToken, newToken, readBody, SAFETY_HEADERS } from "./guards.ts";
import { LedgerReader } from "./ledger_reader.ts";
import { routeFor } from "./routes.ts";
import { runBeside } from "./work/beside.ts";
import { Jobs, type Reporter } from "./work/jobs.ts";

interface Site {
  reader: LedgerReader;
  jobs: Jobs;
  token: string;
  port: number;
}

function reply(status: number, type: string, text: string): Response {
  const headers = { ...SAFETY_HEADERS, "content-type": `${type}; charset=utf-8` };
  return new Response(text, { status, headers });
}

async function resultOf(request: Request, { reader, jobs }: Site): Promise<unknown> {
  const { host, warn } = reader;
  const { pathname: path, searchParams } = new URL(request.url);
  const method = isRead(request) ? "GET" : request.method;
  const { route, id } = routeFor(method, path);
  const fields = isRead(request) ? Object.fromEntries(searchParams) : await readBody(request);
  if (!("task" in route)) return route({ host, reader, jobs, id, fields: new Fields(fields) });
  const order = { method, path, fields };
  if (!route.job) return runBeside(host, order, { progress() {}, warn });
  const work = async (reporter: Reporter, signal: AbortSignal): Promise<string> => {
    try {
      return await runBeside<string>(host, order, reporter, signal);
    } finally {
      // Opening the ledger for writing finishes a commit that the cancel cut short.
      if (signal.aborted) reader.change(() => {}).catch(() => {});
    }
  };
  return jobs.start(route.job(host, id), work);
}

function isRead({ method }: Request): boolean {
  return method === "GET" || method === "HEAD";
}

async function answer(request: Request, site: Site): Promise<Response> {
  checkSource(request, site.port);
  const { pathname } = new URL(request.url);
  if (isRead(request) && !pathname.startsWith("/api/")) {
    const asset = assetAt(pathname);
    return asset ? reply(200, asset.type, asset.text) : reply(404, PAGE.type, PAGE.text);
  }
  checkToken(request, site.token);
  return reply(200, "application/json", JSON.stringify(await resultOf(request, site) ?? {}));
}

function failure(error: unknown, { reader }: Site): Response {
  const { status, text } = failureOf(error, reader.host);
  if (status === 500) reader.warn(text);
  return reply(status, "application/json", JSON.stringify({ error: text }));
}

function listenError(error: unknown, port: number): unknown {
  const fix = "choose another with --port N, or any free one with --port 0.";
  if (error instanceof Deno.errors.AddrInUse) {
    return new UserError(`Port ${port} is in use, perhaps by another \`skill-ledger web\`; ${fix}`);
  }
  return error instanceof Deno.errors.PermissionDenied
    ? new UserError(`You may not listen on port ${port}; ${fix}`)
    : error;
}

/** Resolves once it listens. The token is in the URL's fragment, which browsers never send. */
export async function serve(
  host: Host,
  port: number,
  warn: (text: string) => void,
): Promise<{ url: string; finished: Promise<void> }> {
  if (!IS_BUNDLED) {
    throw new UserError(
      "The page is bundled at build time; run scripts/build, and use its binary.",
    );
  }
  const warned = new Set<string>();
  const reader = new LedgerReader(
    host,
    (text) => warned.has(text) || (warned.add(text), warn(text)),
  );
  const site = { reader, jobs: new Jobs(), token: newToken(), port };
  const listening = Promise.withResolvers<{ port: number }>();
  try {
    const { finished } = Deno.serve(
      { hostname: "127.0.0.1", port, onListen: listening.resolve },
      (request) => answer(request, site).catch((error) => failure(error, site)),
    );
    site.port = (await listening.promise).port;
    return { url: `http://127.0.0.1:${site.port}/#token=${site.token}`, finished };
  } catch (error) {
    throw listenError(error, port);
  }
}
