/** Calls to the server, each with the token. @module */
import { SharedValue } from "./shared_value.ts";
import { recall, remember } from "./storage.ts";

export const connection = new SharedValue<"open" | "lost" | "locked">("open");
let token = "";

/**
 * Moves the token out of the address bar, so that a copied link does not carry it. All tabs share
 * the stored one, so it is replaced only by one that the server accepts.
 */
export async function takeToken(): Promise<boolean> {
  const given = /^#token=(\w+)$/.exec(location.hash)?.[1];
  if (!given) return false;
  history.replaceState(null, "", location.pathname + location.search);
  const headers = { authorization: `Bearer ${given}` };
  const isAccepted = await fetch("/api/pulse", { headers }).then(({ ok }) => ok, () => false);
  if (isAccepted) remember("token", token = given);
  return isAccepted;
}

async function call<T>(path: string, body?: object): Promise<T> {
  const response = await fetch(`/api/${path}`, {
    method: body ? "POST" : "GET",
    headers: {
      // A restarted server's new token may have arrived in another tab.
      authorization: `Bearer ${recall("token") ?? token}`,
      ...body && { "content-type": "application/json" },
    },
    body: body && JSON.stringify(body),
  }).catch(() => {
    connection.set("lost");
    throw new Error("The server does not answer; start it again with `skill-ledger web`.");
  });
  connection.set(response.status === 401 ? "locked" : "open");
  const result = await response.json();
  if (!response.ok) throw new Error(result.error);
  return result;
}

export function get<T>(path: string): Promise<T> {
  return call(path);
}

export function post<T>(path: string, body: object = {}): Promise<T> {
  return call(path, body);
}

export type Query = Record<string, string | number | null | undefined>;

/** Empty values are left out. */
export function withQuery(path: string, query: Query): string {
  const pairs = Object.entries(query).flatMap(([name, value]) => value ? [[name, `${value}`]] : []);
  return pairs.length > 0 ? `${path}?${new URLSearchParams(pairs)}` : path;
}
