/** Runs slow work, such as a draft or a sync, in the background while the page polls. @module */
import { messageOf } from "../system/errors.ts";
import { Refusal } from "./guards.ts";

export interface Job {
  id: number;
  /** The path of the view that it belongs to. Each has one job at a time. */
  view: string;
  title: string;
  started: string;
  state: "running" | "done" | "failed";
  /** What it is doing now; at the end, its result or the cause of its failure. */
  text: string;
  warnings: string[];
}

export interface Reporter {
  progress(text: string): void;
  warn(text: string): void;
}

const MOST_WARNINGS = 20;

export class Jobs {
  readonly #latest = new Map<string, Job>();
  #count = 0;

  get all(): Job[] {
    return [...this.#latest.values()];
  }

  /** `work` gives a sentence that says what came of it. */
  start(view: string, title: string, work: (reporter: Reporter) => Promise<string>): Job {
    const earlier = this.#latest.get(view);
    if (earlier?.state === "running") {
      throw new Refusal(409, `"${earlier.title}" is still running; wait for it to end.`);
    }
    const [id, started] = [++this.#count, new Date().toISOString()];
    const job: Job = { id, view, title, started, state: "running", text: "", warnings: [] };
    this.#latest.set(view, job);
    work({
      progress: (text) => job.text = text,
      warn: (text) => job.warnings = [...job.warnings, text].slice(0, MOST_WARNINGS),
    }).then(
      (text) => Object.assign(job, { state: "done", text }),
      (error) => Object.assign(job, { state: "failed", text: messageOf(error) }),
    );
    return job;
  }
}
