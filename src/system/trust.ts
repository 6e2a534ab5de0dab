/** Has HTTPS requests trust the system's certificate authorities. @module */
import { statOf } from "./files.ts";

/** Deno trusts only its own list, and reads this variable at the process's first `fetch`. */
export function trustSystemAuthorities(): void {
  const file = Deno.env.get("SSL_CERT_FILE");
  // Deno 1.41 crashes on a system store that it cannot open.
  if (Deno.env.has("DENO_TLS_CA_STORE") || (file !== undefined && !statOf(file)?.isFile)) return;
  Deno.env.set("DENO_TLS_CA_STORE", "mozilla,system");
}
