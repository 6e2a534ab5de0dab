/** Reads the server's address in every form that Ollama itself takes in `OLLAMA_HOST`. @module */

export interface Address {
  /** Without credentials, so it may be shown. */
  url: string;
  headers: Record<string, string>;
  loopback: boolean;
}

const DEFAULT_PORT = "11434";
/** A server listens on these; a client has to dial loopback. */
const WILDCARDS = new Map([["0.0.0.0", "127.0.0.1"], ["[::]", "[::1]"]]);

/** Ollama's own service, which runs its cloud models. */
export const CLOUD = "https://ollama.com";

/** Gives `null` for a text that is no HTTP address. `apiKey` goes to Ollama's own service alone. */
export function parseAddress(raw: string, apiKey?: string): Address | null {
  const text = raw.trim().replace(/^(["'])(.*)\1$/, "$2").trim();
  try {
    const url = new URL(text.includes("://") ? text : completed(text));
    if (url.protocol !== "http:" && url.protocol !== "https:") return null;
    url.hostname = WILDCARDS.get(url.hostname) ?? url.hostname;
    const bearer = url.origin === CLOUD && apiKey && `Bearer ${apiKey}`;
    const authorization = url.username ? basicAuthorization(url) : bearer;
    return {
      url: url.origin + url.pathname.split("/").filter(Boolean).map((part) => `/${part}`).join(""),
      headers: authorization ? { Authorization: authorization } : {},
      loopback: /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname),
    };
  } catch {
    return null;
  }
}

/** Only an address without a scheme gets Ollama's port; `https://host` means 443. */
function completed(text: string): string {
  if (text === "ollama.com") return CLOUD;
  const [authority, ...path] = text.split("/");
  const bareIpv6 = /^[\da-f:]+$/i.test(authority) && authority.split(":").length > 2;
  const host = bareIpv6 ? `[${authority}]` : authority.replace(/^(?=:|$)/, "127.0.0.1");
  return `http://${/:\d+$/.test(host) ? host : `${host}:${DEFAULT_PORT}`}/${path.join("/")}`;
}

function basicAuthorization({ username, password }: URL): string {
  const bytes = new TextEncoder().encode(decodeURIComponent(`${username}:${password}`));
  return `Basic ${btoa(String.fromCharCode(...bytes))}`;
}
