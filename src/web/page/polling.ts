/** Keeps the page current, by asking whether anything has changed. @module */
import type { PollReply } from "../api/overview.ts";
import type { Job } from "../work/jobs.ts";
import { SharedValue } from "./shared_value.ts";
import { notify } from "./notices.ts";
import { get, post } from "./requests.ts";

/** Goes up whenever what is shown may be out of date. */
export const reloadCount = new SharedValue(0);
export const jobs = new SharedValue<Job[]>([]);

const IDLE_MS = 1500;
const BUSY_MS = 400;
const watched = new Set<number>();
let version: string | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

/** On its own view, a failure and a result with warnings are shown in place. */
function announce(all: Job[]): void {
  for (const { id, state, text, title, view, warnings } of all) {
    if (state === "running") watched.add(id);
    else if (!watched.delete(id)) continue;
    else if (state === "cancelled") notify({ text: `${title} was cancelled.` });
    else if (view !== location.pathname) {
      const next = { label: "See it", href: view };
      notify(
        state === "done"
          ? { text, next }
          : { text: `${title} failed. ${text}`, failed: true, next },
      );
    } else if (state === "done" && warnings.length === 0) notify({ text });
  }
}

/** With `changed`, the views load again even if the server has no news. */
export async function poll(changed = false): Promise<void> {
  const reply = await get<PollReply>("pulse").catch(() => null);
  if (reply) {
    if (changed || (version && version !== reply.version)) reloadCount.set(reloadCount.value + 1);
    version = reply.version;
    if (JSON.stringify(reply.jobs) !== JSON.stringify(jobs.value)) jobs.set(reply.jobs);
    announce(reply.jobs);
  } else version = "unknown";
  clearTimeout(timer);
  if (!document.hidden) timer = setTimeout(poll, reply && watched.size > 0 ? BUSY_MS : IDLE_MS);
}

export function startPolling(): void {
  poll();
  document.addEventListener("visibilitychange", () => document.hidden || poll());
  // Skills are edited outside the ledger, most often in another window.
  addEventListener("focus", () => poll(true));
}

/** Changes something, and has the views load again. */
export async function act<T>(path: string, body: object = {}): Promise<T> {
  try {
    return await post<T>(path, body);
  } finally {
    await poll(true);
  }
}

export async function startJob(path: string, body: object = {}): Promise<void> {
  watched.add((await post<Job>(path, body)).id);
  await poll();
}
