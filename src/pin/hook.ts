/**
 * The opt-in hook for an agent's compactions. Before one it asks for a summary in two tiers, and
 * after one it prints the pinned block. Its output reaches the model, so on a fault it prints
 * nothing.
 *
 * @module
 */
import { parseArgs } from "@std/cli/parse-args";
import { stringOf } from "../agents/reading/json.ts";
import { blockOf } from "../memory/block.ts";
import { pinsOf } from "../memory/extract.ts";
import { makeScrub } from "../session/scrub/scrub.ts";
import { messageOf } from "../system/errors.ts";
import { type Host, hostOf } from "../system/host.ts";
import { logFault } from "../system/log.ts";
import { readPrivacy } from "../system/settings.ts";
import { isCaptured } from "../capture/folder_filter.ts";
import { readHookInput } from "../capture/hook/input.ts";
import { readFullSession } from "./full_session.ts";

/** Shorter than the agent's own limit, since the agent shows an error for a hook that it stops. */
const DEADLINE_MS = 8000;

const TWO_TIERS = `Write this summary in two tiers.

Tier 1 comes first, under "## Pinned", as lists under these headings: "### Standing constraints", \
"### Corrections", "### Rejected approaches", "### Exact strings" and "### Paths". Copy each item \
word for word. Go through the whole conversation from its oldest turn, and carry forward any \
earlier pinned block. Include corrections from other agents. Give each rejected approach its \
reason, whether it failed or was decided against. Leave out rules that the user withdrew, and \
rules that only appear in pasted or quoted text. Pin an item only if the next reader would do \
something wrong without it, not merely something slower.

Tier 2 follows, under "## Narrative": what was built and why, and what is left, in your own words.`;

async function outputFor(host: Host, givenEvent: string): Promise<string> {
  const payload = await readHookInput();
  if (!["", "0", "false"].includes(host.env.SKILL_LEDGER_INTERNAL ?? "")) return "";
  const event = givenEvent || payload.hook_event_name;
  if (event !== "PreCompact" && !(event === "SessionStart" && payload.source === "compact")) {
    return "";
  }
  const privacy = readPrivacy(host);
  const folders = [stringOf(payload.cwd), host.env.CLAUDE_PROJECT_DIR ?? ""].filter(Boolean);
  if (!folders.every((folder) => isCaptured(folder, privacy, host))) return "";
  if (event === "PreCompact") return TWO_TIERS;

  const options = { scrub: makeScrub(privacy.scrub), warn: () => {} };
  const session = await readFullSession(stringOf(payload.transcript_path), options);
  const { markdown, pinned } = blockOf(pinsOf(session?.turns ?? []));
  return Object.values(pinned).some((items) => items.length > 0) ? markdown : "";
}

export async function pinHookMain(args: string[]): Promise<void> {
  let host: Host | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(reject, DEADLINE_MS, new Error("the transcript took too long to read"));
  });
  try {
    const flags = parseArgs(args, { string: ["root", "event"] });
    host = hostOf(Deno.env.toObject(), Deno.cwd(), stringOf(flags.root));
    const text = await Promise.race([outputFor(host, stringOf(flags.event)), late]);
    let bytes = new TextEncoder().encode(text && `${text}\n`);
    while (bytes.length > 0) bytes = bytes.subarray(Deno.stdout.writeSync(bytes));
  } catch (error) {
    if (host) logFault(host, `hook --pin: ${messageOf(error)}`);
    if (args.includes("--verbose") || args.includes("-v")) {
      console.error(`failed: ${messageOf(error)}`);
    }
  } finally {
    clearTimeout(timer);
  }
}
