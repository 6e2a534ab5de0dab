/** Shows the work that a view has started: its progress, and then what came of it. @module */
import { useEffect, useRef, useState } from "preact/hooks";
import type { Job } from "../../work/jobs.ts";
import { useAction } from "../hooks.ts";
import { useSharedValue } from "../shared_value.ts";
import { act, jobs, startJob } from "../polling.ts";
import { Message, Problem } from "./basics.tsx";
import { Icon } from "./icon.tsx";

export function useJob(view: string): Job | undefined {
  return useSharedValue(jobs).find((job) => job.view === view);
}

function Elapsed({ since }: { since: string }) {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.round((now - Date.parse(since)) / 1000));
  return (
    <span class="muted elapsed">
      {Math.floor(seconds / 60)}:{`${seconds % 60}`.padStart(2, "0")}
    </span>
  );
}

export function JobStatus({ job }: { job?: Job }) {
  const action = useAction();
  // The form that started it may be a screen further down.
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => void box.current?.scrollIntoView({ block: "nearest" }), [job?.id]);
  if (!job || (job.state !== "running" && job.state !== "failed" && job.warnings.length === 0)) {
    return null;
  }
  const { id, state, title, text, share, warnings, started } = job;
  const isRunning = state === "running";
  const end = () => action.run(() => act(`jobs/${id}/${isRunning ? "cancel" : "close"}`));
  return (
    <div ref={box} class={`job ${state}`}>
      {isRunning && <span class="spinner" />}
      <div>
        <p role={state === "failed" ? "alert" : "status"}>
          <strong>{state === "failed" ? `${title} failed.` : isRunning && `${title}.`}</strong>{" "}
          {/* A count that changes several times a second is not for reading aloud. */}
          <span aria-hidden={isRunning && share !== undefined}>
            <Message text={text} />
          </span>
        </p>
        {isRunning && share !== undefined && <progress value={share} aria-label={title} />}
        {warnings.map((warning) => (
          <p key={warning} class="muted">
            <Message text={warning} />
          </p>
        ))}
        <Problem text={action.error} />
      </div>
      {isRunning && <Elapsed since={started} />}
      {isRunning
        ? (
          <button
            key="cancel"
            type="button"
            aria-label={`Cancel ${title.toLowerCase()}`}
            aria-busy={action.busy}
            onClick={end}
          >
            Cancel
          </button>
        )
        : (
          <button key="close" type="button" class="quiet" aria-label="Close" onClick={end}>
            <Icon name="cross" />
          </button>
        )}
    </div>
  );
}

/** Starts long work that sends nothing to a model. `busy` says that its view has some running. */
export function JobButton(
  { path, label, busy, primary }: { path: string; label: string; busy: boolean; primary?: boolean },
) {
  const action = useAction();
  return (
    <>
      <div>
        <button
          type="button"
          class={primary ? "primary" : ""}
          aria-disabled={busy}
          aria-busy={action.busy}
          onClick={() => busy || action.run(() => startJob(path))}
        >
          {label}
        </button>
      </div>
      <Problem text={action.error} />
    </>
  );
}
