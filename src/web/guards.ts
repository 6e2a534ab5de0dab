/**
 * Checks each request's host, origin, token and size. Any web page can send a request to a loopback
 * port.
 *
 * @module
 */
import { timingSafeEqual } from "node:crypto";
import { UserError } from "../system/errors.ts";

export const MOST_BODY_BYTES = 64 * 1024;

export const SAFETY_HEADERS: Readonly<Record<string, string>> = {
  "content-security-policy": [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ].join("; "),
  "x-content-type-options": "nosniff",
  "x-dns-prefetch-control": "off",
  "referrer-policy": "no-referrer",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "cache-control": "no-store",
};

/** A request that is turned away, with the HTTP status that says why. */
export class Refusal extends UserError {
  constructor(readonly status: number, message: string) {
    super(message);
  }
}

export function newToken(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Host stops a site whose name was pointed at this machine; Origin stops any other site. */
export function checkSource({ headers }: Request, port: number): void {
  const [host, origin] = [headers.get("host")?.toLowerCase(), headers.get("origin")];
  const own = ["127.0.0.1", "localhost"].map((name) => new URL(`http://${name}:${port}`).host);
  if (!host || !own.includes(host)) {
    throw new Refusal(403, `This page is served only as http://127.0.0.1:${port}.`);
  }
  if (origin !== null && origin !== `http://${host}`) {
    throw new Refusal(403, "Requests from other sites are refused.");
  }
}

export function checkToken({ headers }: Request, token: string): void {
  const [given, wanted] = [headers.get("authorization") ?? "", `Bearer ${token}`]
    .map((text) => new TextEncoder().encode(text));
  if (given.length === wanted.length && timingSafeEqual(given, wanted)) return;
  throw new Refusal(
    401,
    "The token is missing or old; open the URL that `skill-ledger web` printed.",
  );
}

/** The size is counted as it arrives, since a request need not declare it. */
export async function readBody(request: Request): Promise<Record<string, unknown>> {
  const tooLarge = new Refusal(413, `A request may have ${MOST_BODY_BYTES / 1024} KiB; send less.`);
  if (Number(request.headers.get("content-length")) > MOST_BODY_BYTES) throw tooLarge;
  const decoder = new TextDecoder();
  let [text, size] = ["", 0];
  for await (const chunk of request.body ?? []) {
    if ((size += chunk.length) > MOST_BODY_BYTES) throw tooLarge;
    text += decoder.decode(chunk, { stream: true });
  }
  if (!/^application\/json\s*(?:;|$)/i.test(request.headers.get("content-type") ?? "")) {
    throw new Refusal(415, "Send the body as application/json.");
  }
  try {
    const body = JSON.parse(text);
    if (typeof body === "object" && body !== null && !Array.isArray(body)) return body;
  } catch {
    // Refused below, like any other body that is no object.
  }
  throw new Refusal(400, "The body must be a JSON object.");
}
