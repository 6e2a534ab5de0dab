/** Shows the work that a view has started: its progress, or why it failed. @module */
import { useEffect, useState } from "preact/hooks";
import type { Job } from "../../jobs.ts";
import { useSharedValue } from "../shared_value.ts";
import { jobs } from "../polling.ts";
import { Message } from "./basics.tsx";
import { Icon } from "./icon.tsx";

const closed = new Set<number>();

export function useJob(view: string): Job | undefined {
  return useSharedValue(jobs).find((job) => job.view === view);
}

export function JobStatus({ job }: { job?: Job }) {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    if (job?.state !== "running") return;
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, [job?.state]);
  if (!job || closed.has(job.id) || (job.state === "done" && job.warnings.length === 0)) {
    return null;
  }
  const { id, state, title, text, warnings, started } = job;
  const close = (): void => {
    closed.add(id);
    setNow(Date.now());
  };
  return (
    <div class={`job ${state}`}>
      {state === "running" && <span class="spinner" />}
      <div role={state === "failed" ? "alert" : "status"}>
        <strong>{state === "failed" ? `${title} failed.` : state === "running" && title}</strong>
        {" "}
        <Message text={text} />
        {warnings.map((warning) => (
          <p key={warning} class="muted">
            <Message text={warning} />
          </p>
        ))}
      </div>
      {state === "running"
        ? <span class="muted">{Math.max(0, Math.round((now - Date.parse(started)) / 1000))} s</span>
        : (
          <button type="button" class="quiet" aria-label="Close" onClick={close}>
            <Icon name="cross" />
          </button>
        )}
    </div>
  );
}
