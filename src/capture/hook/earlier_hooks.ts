/**
 * Waits for the hooks of tool calls that the agent started in the background before this one. An
 * agent that exits kills them, but not before the hook of its reply has returned.
 *
 * @module
 */
import { isEarlierProcess } from "../buffer/order.ts";

/** Codex gives the hook of a session's end three seconds. */
const MOST_WAIT_MS = { reply: 5000, end: 2000 } as const;
const PAUSE_MS = 20;
const HOOK_COMMAND = /skill-ledger[^\s/]*['"]? hook(?: |$)/;

interface Process {
  pid: number;
  parent: number;
  group: number;
  line: string;
}

async function listProcesses(): Promise<Process[]> {
  const args = ["-A", "-ww", ...["pid=", "ppid=", "pgid=", "args="].flatMap((key) => ["-o", key])];
  const { stdout } = await new Deno.Command("/bin/ps", { args, clearEnv: true }).output();
  return new TextDecoder().decode(stdout).split("\n").map((line) => {
    const [pid, parent, group] = line.trim().split(/\s+/, 3).map(Number);
    return { pid, parent, group, line };
  });
}

/** The agent starts each hook, or its shell, as the leader of a new process group. */
function hasEarlierHook(processes: Process[]): boolean {
  const own = processes.find(({ pid }) => pid === Deno.pid);
  const leader = processes.find(({ pid }) => pid === own?.group);
  return !!leader &&
    processes.some(({ pid, parent, group, line }) =>
      parent === leader.parent && pid === group && isEarlierProcess(pid, leader.pid) &&
      HOOK_COMMAND.test(line)
    );
}

export async function awaitEarlierHooks(event: "reply" | "end"): Promise<void> {
  const deadline = Date.now() + MOST_WAIT_MS[event];
  // Without `ps` the event must still be recorded.
  while (hasEarlierHook(await listProcesses().catch(() => [])) && Date.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}
