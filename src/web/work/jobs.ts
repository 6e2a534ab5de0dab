/** Keeps track of long work, such as an import or a draft, while the page polls. @module */
import { messageOf } from "../../system/errors.ts";
import { Refusal } from "../guards.ts";
import { changedAt } from "../ledger_reader.ts";

export interface Job {
  id: number;
  /** The path of the view that it belongs to. Each has one job at a time. */
  view: string;
  title: string;
  started: string;
  state: "running" | "done" | "failed" | "cancelled";
  /** What it is doing now; at the end, its result or the cause of its failure. */
  text: string;
  /** From 0 to 1, where the work knows how far it is. */
  share?: number;
  warnings: string[];
}

export interface JobKind extends Pick<Job, "view" | "title"> {
  /** A file that changes when the same work is done elsewhere, which outdates a failure here. */
  outdatedBy: string;
}

export interface Reporter {
  /** `share` goes from 0 to 1. */
  progress(text: string, share?: number): void;
  warn(text: string): void;
}

interface Tracked {
  job: Job;
  stop: AbortController;
  ended: Promise<void>;
  isOutdated?(): boolean;
}

const MOST_WARNINGS = 20;
const WAIT = /^Waiting for /;

export class Jobs {
  readonly #byView = new Map<string, Tracked>();
  #count = 0;

  get all(): Job[] {
    return [...this.#byView.values()].filter(({ isOutdated }) => !isOutdated?.())
      .map(({ job }) => job);
  }

  /**
   * `work` gives a sentence that says what came of it. This resolves once it first reports, so an
   * error before that is the request's own, and leaves no job behind.
   */
  start(
    { view, title, outdatedBy }: JobKind,
    work: (reporter: Reporter, signal: AbortSignal) => Promise<string>,
  ): Promise<Job> {
    const earlier = this.#byView.get(view)?.job;
    if (earlier?.state === "running") {
      throw new Refusal(409, `"${earlier.title}" is still running; cancel it, or wait for it.`);
    }
    const [id, started] = [++this.#count, new Date().toISOString()];
    const job: Job = { id, view, title, started, state: "running", text: "", warnings: [] };
    const [stop, begun] = [new AbortController(), Promise.withResolvers<Job>()];
    let hasReported = false;
    const update = (facts: Partial<Job>): void => {
      hasReported = true;
      begun.resolve(Object.assign(job, facts));
    };
    const progress = (text: string, share?: number): void => update({ text, share });
    // A wait is over by the end, so it is not kept among the warnings.
    const warn = (text: string): void =>
      WAIT.test(text)
        ? progress(text)
        : update({ warnings: [...new Set([...job.warnings, text])].slice(0, MOST_WARNINGS) });
    const fail = (error: unknown): void => {
      if (stop.signal.aborted) return update({ state: "cancelled", text: "" });
      if (!hasReported) {
        this.#byView.delete(view);
        return begun.reject(error);
      }
      const stamp = changedAt(outdatedBy);
      tracked.isOutdated = () => changedAt(outdatedBy) !== stamp;
      update({ state: "failed", text: messageOf(error) });
    };
    const ended = work({ progress, warn }, stop.signal)
      .then((text) => update({ state: "done", text }), fail);
    const tracked: Tracked = { job, stop, ended };
    this.#byView.set(view, tracked);
    return begun.promise;
  }

  #find(id: string): Tracked | undefined {
    return [...this.#byView.values()].find(({ job }) => `${job.id}` === id);
  }

  /** Resolves once the work has ended. */
  async cancel(id: string): Promise<void> {
    const tracked = this.#find(id);
    tracked?.stop.abort();
    await tracked?.ended;
  }

  /** Forgets an ended job, whose result has been read. */
  close(id: string): void {
    const job = this.#find(id)?.job;
    if (job && job.state !== "running") this.#byView.delete(job.view);
  }
}
