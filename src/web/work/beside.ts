/**
 * Has a second process answer a slow request. The server then stays free however busy the work is,
 * and a cancel ends it at any point, which the ledger is built to survive.
 *
 * @module
 */
import { stop } from "../../model/agent/process.ts";
import { removeIfThere } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import { Refusal } from "../guards.ts";
import type { Reporter } from "./jobs.ts";
import { lineOf, messagesIn, type Order, type Report } from "./messages.ts";

/** Read at the start, since an upgrade replaces the file that this process was started from. */
const PROGRAM = Deno.execPath();

export async function runBeside<T>(
  { env, cwd, root }: Host,
  order: Order,
  { progress, warn }: Reporter,
  signal?: AbortSignal,
): Promise<T> {
  // A worker that is ended cannot clear away its own temporary files.
  const scratch = Deno.makeTempDirSync({ prefix: "skill-ledger-web-" });
  try {
    const worker = new Deno.Command(PROGRAM, {
      args: ["web", "--worker", "--root", root],
      cwd,
      clearEnv: true,
      env: { ...env as Record<string, string>, TMPDIR: scratch },
      stdin: "piped",
      stdout: "piped",
    }).spawn();
    let stopped: Promise<void> | undefined;
    const end = (): void => void (stopped = stop(worker));
    signal?.addEventListener("abort", end);
    const orders = worker.stdin.getWriter();
    orders.write(lineOf(order)).catch(() => {});
    let last: Report | undefined;
    for await (const report of messagesIn<Report>(worker.stdout)) {
      if ("progress" in report) progress(report.progress, report.share);
      else if ("warning" in report) warn(report.warning);
      else last = report;
    }
    const status = await worker.status;
    signal?.removeEventListener("abort", end);
    await Promise.all([stopped, orders.close().catch(() => {})]);
    if (last && "result" in last) return last.result as T;
    if (last && "failure" in last) throw new Refusal(last.failure.status, last.failure.text);
    throw new Error(`The work was ended early (${status.signal ?? `exit code ${status.code}`})`);
  } finally {
    removeIfThere(scratch);
  }
}
