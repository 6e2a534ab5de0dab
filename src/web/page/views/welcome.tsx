/** What an empty ledger shows: the first step. @module */
import { counted } from "../../../system/plural.ts";
import type { Agent, Overview } from "../../api/overview.ts";
import { useAction, useData, useTitle } from "../hooks.ts";
import { Problem } from "../parts/basics.tsx";
import { JobStatus, useJob } from "../parts/job_status.tsx";
import { startJob } from "../polling.ts";

export function Welcome({ overview }: { overview: Overview }) {
  useTitle("Welcome");
  const found = useData<Agent[]>("agents", "once").data?.filter(({ sessions }) => sessions > 0);
  const [job, action] = [useJob("/"), useAction()];
  return (
    <div class="welcome">
      <h1>Find what you keep repeating</h1>
      <p class="muted">
        The ledger has no candidates yet. Work that you have done with your agent{" "}
        {counted(overview.recurrence, "time")}{" "}
        is ready to become a skill, and appears here by itself.
      </p>
      <ol>
        <li>
          <h2>Read your history</h2>
          <p>
            {found?.length
              ? `This machine has ${
                found.map(({ name, sessions }) => `${counted(sessions, "session")} of ${name}`)
                  .join(" and ")
              }.`
              : found &&
                "The agents' own folders hold no session, so name a folder of transcripts."}{" "}
            Secrets are scrubbed before anything is stored.
          </p>
          <pre class="source">skill-ledger import{found?.length === 0 && " PATH"}</pre>
          {!!found?.length && (
            <button
              type="button"
              class="primary"
              disabled={job?.state === "running"}
              onClick={() => action.run(() => startJob("import"))}
            >
              Import my history
            </button>
          )}
          <Problem text={action.error} />
          <JobStatus job={job} />
        </li>
        <li>
          <h2>Record new work</h2>
          <p>Hooks keep the ledger current from then on.</p>
          <pre class="source">skill-ledger install --user --apply</pre>
        </li>
        <li>
          <h2>Promote, draft, install</h2>
          <p>Compare a candidate's runs, and turn them into a skill. Nothing installs itself.</p>
        </li>
      </ol>
    </div>
  );
}
