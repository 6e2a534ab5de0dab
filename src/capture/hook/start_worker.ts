/** Starts the worker so that it outlives the agent, and without the agent's API keys. @module */
import { statOf } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import { readSettings } from "../../system/settings.ts";

const PASSED_ON =
  /^(?:SKILL_(?:LEDGER|PLUS_PLUS)_\w+|HOME|USER|PATH|TMPDIR|TZ|LANG|OLLAMA_(?:HOST|API_KEY)|XDG_CONFIG_HOME|GIT_CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM)|GNUPGHOME|SSL_CERT_(?:FILE|DIR)|DENO_CERT|DENO_TLS_CA_STORE)$/;

/** What a sync needs: git and ssh logins, the keyring of a credential helper, and proxies. */
const FOR_SYNC =
  /^(?:SSH_AUTH_SOCK|GIT_SSH(?:_COMMAND)?|GIT_SSL_CAINFO|(?:GH|GITHUB|GITLAB)_TOKEN|DBUS_SESSION_BUS_ADDRESS|XDG_RUNTIME_DIR|(?:HTTPS?|ALL|NO)_PROXY|(?:https?|all|no)_proxy)$/;

function syncsByItself(host: Host): boolean {
  try {
    return readSettings(host).auto_sync > 0;
  } catch {
    // The worker reports the broken setting, and does not get as far as a sync.
    return false;
  }
}

export function workerEnvironment(host: Host): Record<string, string> {
  const wanted = syncsByItself(host) ? [PASSED_ON, FOR_SYNC] : [PASSED_ON];
  const kept = Object.entries(host.env)
    .filter(([name, value]) => value && wanted.some((pattern) => pattern.test(name)));
  return { ...Object.fromEntries(kept), SKILL_LEDGER_ROOT: host.root };
}

/**
 * The words that, put before a command, start it in the background and return. `setsid` takes it
 * out of the agent's process group. macOS has none, but there bash's job control does the same.
 */
export function launcher(exists = (path: string) => statOf(path) !== null): string[] {
  const background = '"$@" &';
  const setsid = ["/usr/bin/setsid", "/bin/setsid"].find(exists);
  if (setsid) return [setsid, "/bin/sh", "-c", background, "sh"];
  if (exists("/bin/bash")) return ["/bin/bash", "--norc", "-c", `set -m; ${background}`, "bash"];
  return ["/bin/sh", "-c", background, "sh"];
}

export async function spawnWorker(host: Host): Promise<void> {
  const [program, ...args] = [...launcher(), Deno.execPath(), "fold-pending"];
  // The launcher returns within milliseconds, and only then is the worker out of the group.
  await new Deno.Command(program, {
    args,
    cwd: "/",
    clearEnv: true,
    env: workerEnvironment(host),
    stdin: "null",
    stdout: "null",
    stderr: "null",
  }).spawn().status;
}
