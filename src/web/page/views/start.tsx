/** The guided path: from an agent's history to an installed skill or rule. @module */
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { counted } from "../../../system/plural.ts";
import type { Guide } from "../../api/guide.ts";
import type { Overview } from "../../api/overview.ts";
import type { Agent } from "../../api/set_up.ts";
import { useData, useKeys, useTitle } from "../hooks.ts";
import { Loaded, Problem } from "../parts/basics.tsx";
import { JobButton, JobStatus, useJob } from "../parts/job_status.tsx";
import { LIST_KEYS } from "../parts/list_keys.ts";
import { post } from "../requests.ts";
import { Doubts, Hooks, PassOffer, SyncOffer } from "./start_offers.tsx";
import { Suggestions, Updates } from "./start_suggestions.tsx";

interface StepProps {
  title: string;
  state: "done" | "now" | "later";
  children: ComponentChildren;
}

function Step({ title, state, children }: StepProps) {
  return (
    <li class={state}>
      <h2>{title}{state === "done" && <span class="unseen">, done</span>}</h2>
      {children}
    </li>
  );
}

function History({ guide: { sessions, projects }, busy }: { guide: Guide; busy: boolean }) {
  const { data: agents, error } = useData<Agent[]>("agents", "once");
  const found = agents?.filter((agent) => agent.sessions > 0)
    .map((agent) => `${counted(agent.sessions, "session")} of ${agent.name}`);
  if (sessions > 0) {
    return (
      <div class="line">
        <p>The ledger has {counted(sessions, "session")} in {counted(projects, "project")}.</p>
        {found?.length !== 0 && <JobButton path="import" label="Import what is new" busy={busy} />}
      </div>
    );
  }
  if (!found) return error ? <Problem text={error} /> : <p class="muted">Looking for agents…</p>;
  if (found.length === 0) {
    return (
      <>
        <p>
          The agents' own folders hold no session. If you have transcripts elsewhere, name them:
        </p>
        <pre class="source">skill-ledger import PATH</pre>
      </>
    );
  }
  return (
    <>
      <p>
        This machine has{" "}
        {found.join(" and ")}. Secrets are scrubbed before anything is stored, and nothing leaves
        the machine.
      </p>
      <JobButton path="import" label="Import my history" busy={busy} primary />
    </>
  );
}

function Steps({ guide, overview }: { guide: Guide; overview: Overview }) {
  const job = useJob("/start");
  const [busy, hasHistory] = [job?.state === "running", guide.sessions > 0];
  const isPass = job?.title === "Finding";
  // What is new stays marked for as long as the person looks at it.
  useEffect(() => () => void (hasHistory && post("guide/visit").catch(() => {})), [hasHistory]);
  return (
    <ol class="steps">
      <Step title="Read your history" state={hasHistory ? "done" : "now"}>
        <History guide={guide} busy={busy} />
        <JobStatus job={isPass ? undefined : job} />
        <Doubts doubts={guide.doubts} busy={busy} />
      </Step>
      <Step title="Pick what to keep" state={hasHistory ? "now" : "later"}>
        {hasHistory
          ? (
            <>
              <Updates updates={guide.updates} />
              <PassOffer projects={overview.projects} isFirst={!guide.has_pass} busy={busy} />
              <JobStatus job={isPass ? job : undefined} />
              <Suggestions guide={guide} recurrence={overview.recurrence} />
            </>
          )
          : (
            <p class="muted">
              Work that you did {counted(overview.recurrence, "time")}{" "}
              can become a skill, and what you keep saying a rule. Nothing installs itself.
            </p>
          )}
      </Step>
      <Step title="Keep it current" state="later">
        <Hooks />
        {hasHistory && <SyncOffer />}
      </Step>
    </ol>
  );
}

export function Start({ overview }: { overview: Overview }) {
  useTitle("Start");
  useKeys(LIST_KEYS);
  return (
    <div class="start">
      <h1>Find what you keep repeating</h1>
      <Loaded from={useData<Guide>("guide")}>
        {(guide) => <Steps guide={guide} overview={overview} />}
      </Loaded>
    </div>
  );
}
