/** Serves the review page and its API on loopback. @module */
import { NoVerdict } from "../detect/engine.ts";
import { messageOf, UsageError, UserError } from "../system/errors.ts";
import type { Host } from "../system/host.ts";
import { assetAt, IS_BUNDLED } from "./assets.ts";
import { Fields } from "./call.ts";
import { LedgerReader } from "./ledger_reader.ts";
import { checkSource, checkToken, newToken, readBody, Refusal, SAFETY_HEADERS } from "./guards.ts";
import { Jobs } from "./jobs.ts";
import { routeFor } from "./routes.ts";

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

async function answer(request: Request, { reader, jobs, token, port }: Site): Promise<Response> {
  checkSource(request, port);
  const { pathname, searchParams } = new URL(request.url);
  const reads = request.method === "GET" || request.method === "HEAD";
  const asset = reads && assetAt(pathname);
  if (asset) return reply(200, asset.type, asset.text);
  checkToken(request, token);
  const { handle, id } = routeFor(reads ? "GET" : request.method, pathname);
  const fields = new Fields(reads ? Object.fromEntries(searchParams) : await readBody(request));
  const result = await handle({ host: reader.host, reader, jobs, id, fields });
  return reply(200, "application/json", JSON.stringify(result ?? {}));
}

function statusOf(error: unknown): number {
  if (error instanceof Refusal) return error.status;
  if (error instanceof UsageError) return 400;
  return error instanceof UserError || error instanceof NoVerdict ? 422 : 500;
}

function failure(error: unknown, { reader }: Site): Response {
  const status = statusOf(error);
  const text = status === 500
    ? `${messageOf(error).split("\n", 1)[0]}; run \`skill-ledger doctor\`.`
    : messageOf(error);
  if (status === 500) {
    reader.warn(reader.host.env.SKILL_LEDGER_DEBUG ? String((error as Error)?.stack) : text);
  }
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
