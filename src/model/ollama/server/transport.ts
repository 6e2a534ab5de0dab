/**
 * HTTP requests to Ollama, with a time limit. The `ollama` package has none, and prints to stdout
 * when an error is not JSON, so failures are caught here and reach it only as exceptions.
 *
 * @module
 */
import { oneLine } from "../../../text/shorten.ts";

export class TimedOut extends Error {}
export class Unreachable extends Error {}

export class HttpError extends Error {
  constructor(readonly status: number, message: string) {
    super(message);
  }
}

/**
 * The limit covers the whole reply, and `signal` ends the request sooner. A redirect is an error,
 * so text goes only where it was sent.
 */
export function timedFetch(seconds: number, signal?: AbortSignal): typeof fetch {
  return async (input, init) => {
    const controller = new AbortController();
    const abort = (): void => controller.abort();
    const timer = setTimeout(abort, milliseconds(seconds));
    signal?.addEventListener("abort", abort);
    let response: Response, body: string;
    try {
      response = await fetch(input, { ...init, redirect: "manual", signal: controller.signal });
      body = await response.text();
    } catch (cause) {
      throw controller.signal.aborted ? new TimedOut() : new Unreachable("", { cause });
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
    if (!response.ok) throw failureOf(response, body);
    return new Response(body);
  };
}

/** Posts a request whose reply is lines of JSON. Here the limit is on silence, not on the whole. */
export async function readLines(
  url: string,
  init: RequestInit,
  seconds: number,
  onLine: (line: string) => void,
): Promise<void> {
  const controller = new AbortController();
  const wait = () => setTimeout(() => controller.abort(), milliseconds(seconds));
  let timer = wait();
  try {
    const response = await fetch(url, { ...init, redirect: "manual", signal: controller.signal });
    if (!response.ok) throw failureOf(response, await response.text());
    let rest = "";
    for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
      clearTimeout(timer);
      timer = wait();
      const lines = (rest + text).split("\n");
      rest = lines.pop()!;
      lines.filter((line) => line.trim()).forEach(onLine);
    }
    if (rest.trim()) onLine(rest);
  } catch (cause) {
    if (cause instanceof HttpError || cause instanceof SyntaxError) throw cause;
    throw controller.signal.aborted ? new TimedOut() : new Unreachable("", { cause });
  } finally {
    clearTimeout(timer);
  }
}

function milliseconds(seconds: number): number {
  return Math.min(seconds * 1000, 2 ** 31 - 1);
}

function failureOf(response: Response, body: string): HttpError {
  return new HttpError(response.status, errorIn(body) || response.statusText);
}

function errorIn(body: string): string {
  try {
    const { error } = JSON.parse(body);
    if (typeof error === "string") return oneLine(error, 240);
  } catch {
    // A proxy's error page is no JSON; it is quoted as it is.
  }
  return oneLine(body, 240);
}

/**
 * Deno sends even loopback requests through `HTTP_PROXY`, which would take captured text off the
 * machine. It reads `NO_PROXY` at the process's first `fetch`.
 */
export function bypassProxy(url: string): void {
  const host = new URL(url).hostname.replace(/[[\]]/g, "");
  const listed = Deno.env.get("NO_PROXY") ?? Deno.env.get("no_proxy") ?? "";
  if (listed.split(",").includes(host)) return;
  Deno.env.set("NO_PROXY", listed ? `${listed},${host}` : host);
}
