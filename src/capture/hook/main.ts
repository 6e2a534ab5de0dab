/**
 * The `hook` command: appends one event to its session's buffer, and leaves the rest to the worker.
 *
 * The agent waits for this after every tool call, and reads its output and exit code as orders.
 * So it loads no library, prints nothing and never throws.
 *
 * @module
 */
import type { HookEvent } from "../../agents/agent.ts";
import { hookAgent } from "../../agents/hooks.ts";
import { makeScrub } from "../../session/scrub/scrub.ts";
import { messageOf } from "../../system/errors.ts";
import { entriesOf, statOf } from "../../system/files.ts";
import { type Host, hostOf } from "../../system/host.ts";
import type { Privacy } from "../../system/settings_values.ts";
import { appendEvent, bufferPath, keyOf, sessionsFolder } from "../buffer/append.ts";
import { isCaptured } from "../folder_filter.ts";
import { awaitEarlierHooks } from "./earlier_hooks.ts";
import { noteEventTime } from "./last_event.ts";
import { readHookInput } from "./input.ts";
import { hookPrivacy } from "./privacy.ts";

/** The log and the worker read the settings through a library, so they load only when needed. */
async function logFault(host: Host, text: string): Promise<void> {
  (await import("../../system/log.ts")).logFault(host, text);
}

function flagValue(args: string[], flag: string): string | undefined {
  const joined = args.find((word) => word.startsWith(`${flag}=`));
  if (joined) return joined.slice(flag.length + 1);
  return args.includes(flag) ? args[args.indexOf(flag) + 1] : undefined;
}

function currentFolder(): string {
  try {
    return Deno.cwd();
  } catch {
    // The session's worktree was removed under it.
    return "/";
  }
}

async function privacyOrNull(host: Host): Promise<Privacy | null> {
  try {
    return await hookPrivacy(host);
  } catch (error) {
    await logFault(host, `hook: recorded no text. ${messageOf(error)}`);
    return null;
  }
}

function hasBacklog(host: Host, ownKey: string): boolean {
  return entriesOf(sessionsFolder(host)).some(({ name }) => name !== `${ownKey}.jsonl`);
}

/** Gives what it did, for `--verbose`. */
async function record(host: Host, args: string[]): Promise<string> {
  const input = readHookInput();
  const internal = host.env.SKILL_LEDGER_INTERNAL || host.env.SKILL_PLUS_PLUS_INTERNAL;
  if (!["", "0", "false"].includes(internal ?? "")) {
    await input.catch(() => {});
    return "skipped: SKILL_LEDGER_INTERNAL is set";
  }
  const payload = await input;
  const agent = await hookAgent(flagValue(args, "--agent"), payload, host.env);
  payload.hook_event_name = flagValue(args, "--event") ?? payload.hook_event_name;

  const privacy = await privacyOrNull(host);
  const startFolder = host.env[agent.startFolderVariable ?? ""];
  const event = agent.readPayload(payload, makeScrub(privacy?.scrub), startFolder);
  if (!event) return "skipped: not an event that is recorded";
  noteEventTime(host, agent.name);

  const { session, cwd, transcript } = event;
  const key = keyOf(session);
  const allows = (folder: string) => isCaptured(folder, privacy ?? { exclude: [], only: [] }, host);
  if (startFolder && !allows(startFolder)) return "skipped: this folder is not captured";
  const isAllowed = allows(cwd);
  // A recorded session that moved to an excluded folder still needs its end event.
  if (!isAllowed && !(event.event === "end" && statOf(bufferPath(host, key)))) {
    return "skipped: this folder is not captured";
  }

  // With no transcript, a step whose hook is killed or comes after the fold has no other source.
  const mayBeLast = event.event === "reply" || event.event === "end";
  if (mayBeLast && agent.hasBackgroundHooks && !(transcript && statOf(transcript))) {
    await awaitEarlierHooks(event.event === "end" ? "end" : "reply");
  }

  // Without the user's patterns no text is safe. Noting where the transcript is loses nothing.
  const pointer: HookEvent = { session, cwd, transcript, event: "start" };
  appendEvent(host, agent.name, privacy || event.event === "end" ? event : pointer);
  if (event.event === "end" || (event.event === "start" && hasBacklog(host, key))) {
    await (await import("./start_worker.ts")).spawnWorker(host);
  }
  return `recorded ${privacy ? event.event : "no text"} in ${bufferPath(host, key)}`;
}

export async function hookMain(args: string[]): Promise<void> {
  let host: Host | undefined;
  let result: string;
  try {
    host = hostOf(Deno.env.toObject(), currentFolder(), flagValue(args, "--root"));
    result = await record(host, args);
  } catch (error) {
    result = `failed: ${messageOf(error)}`;
    if (host) await logFault(host, `hook: ${messageOf(error)}`);
  }
  if (args.includes("--verbose") || args.includes("-v")) console.error(result);
}
