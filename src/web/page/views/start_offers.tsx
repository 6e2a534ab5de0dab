/** What the guided path asks about: doubtful projects, a model's pass, hooks and sync. @module */
import { useState } from "preact/hooks";
import type { Doubt, Place } from "../../../guide/joins.ts";
import type { ModelOffer } from "../../../guide/models.ts";
import { counted } from "../../../system/plural.ts";
import type { Overview } from "../../api/overview.ts";
import type { ChangesPreview } from "../../api/places.ts";
import type { Agent } from "../../api/set_up.ts";
import type { SyncView } from "../../api/sync.ts";
import { sentence } from "../format.ts";
import { useAction, useData } from "../hooks.ts";
import { notify } from "../notices.ts";
import { bound, Loaded, Problem } from "../parts/basics.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Changes } from "../parts/diff.tsx";
import { ModelRequest } from "../parts/model_request.tsx";
import { act, startJob } from "../polling.ts";

const MOST_DOUBTS = 3;

function Project({ place: { name, remotes, folders } }: { place: Place }) {
  return (
    <li>
      <strong>{name}</strong> <small>{[...remotes, ...folders].slice(0, 2).join(", ")}</small>
    </li>
  );
}

export function Doubts({ doubts, busy }: { doubts: Doubt[]; busy: boolean }) {
  const action = useAction();
  const pairs = doubts.flatMap(({ into, others }) => others.map((other) => ({ into, other })));
  const button = (label: string, work: () => Promise<unknown>) => (
    <button
      type="button"
      aria-disabled={busy}
      onClick={() => busy || action.run(work)}
    >
      {label}
    </button>
  );
  return (
    <>
      {pairs.slice(0, MOST_DOUBTS).map(({ into, other }) => (
        <section key={other.key} class="panel questions">
          <h3>Are these one project?</h3>
          <ul class="quotes">
            <Project place={into} />
            <Project place={other} />
          </ul>
          <p class="muted">{sentence(other.why)}. Joined, their work counts together.</p>
          <div class="buttons">
            {button("Join them", () =>
              startJob("join", { into: into.id, other: other.id }))}
            {button("Keep them apart", () =>
              act(`offers/${other.key}/decline`))}
          </div>
        </section>
      ))}
      <Problem text={action.error} />
    </>
  );
}

export function PassOffer(
  { projects, isFirst, busy }: Pick<Overview, "projects"> & { isFirst: boolean; busy: boolean },
) {
  const offers = useData<ModelOffer[]>("models", "once").data;
  const [picked, setPicked] = useState("0");
  const [project, setProject] = useState("");
  if (!offers) return null;
  if (offers.length === 0) {
    return isFirst
      ? (
        <p class="muted">
          These were found by their wording. With an agent or Ollama on this machine, a model can
          find more.
        </p>
      )
      : null;
  }
  const { kind, agent, name } = offers[Number(picked)];
  const who = offers.length > 1 ? "a model" : name;
  return (
    <div class="offer">
      <ModelRequest
        path="guide"
        verb="pass"
        fields={{ kind, agent, project }}
        label="See what would be sent"
        disabled={busy}
      >
        {isFirst
          ? (
            <p>
              <strong>Let {who} take a closer look.</strong>{" "}
              It reads a scrubbed line for each request, finds the jobs that you ask for in
              different words, and names them.
            </p>
          )
          : <p>A model has been over this. Another pass sends only what is new.</p>}
        {offers.length > 1 && (
          <select aria-label="Model" {...bound(picked, setPicked)}>
            {offers.map(({ kind, name }, at) => (
              <option key={at} value={at}>{name}{kind === "ollama" && " on Ollama"}</option>
            ))}
          </select>
        )}
        {projects.length > 1 && (
          <select aria-label="Project" {...bound(project, setProject)}>
            <option value="">All projects</option>
            {projects.map(({ id, name }) => <option key={id} value={id}>{name}</option>)}
          </select>
        )}
      </ModelRequest>
    </div>
  );
}

export function Hooks() {
  const [isOpen, setOpen] = useState(false);
  const hooks = useData<ChangesPreview>("hooks", isOpen);
  const agents = useData<Agent[]>("agents", "once").data;
  const run = async (): Promise<void> => {
    const next = await act<string[]>("hooks", { seal: hooks.data!.seal });
    notify({ text: "The hooks are wired.", more: next.join(" ") });
  };
  return (
    <Loaded from={hooks}>
      {({ changes, warnings }) =>
        changes.length === 0
          ? agents && (
            <p>
              {agents.length > 0
                ? "Hooks record your new sessions."
                : "No agent was found to record."}
            </p>
          )
          : (
            <div class="line">
              <p>Hooks record new sessions, so that you need not import again.</p>
              <button type="button" onClick={() => setOpen(true)}>Set up the hooks…</button>
              {isOpen && (
                <Dialog
                  title="Record new sessions"
                  wide
                  submit={{ label: "Write these files", run }}
                  onClose={() => setOpen(false)}
                >
                  <p class="muted">
                    This writes{" "}
                    {counted(changes.length, "file")}: the hooks, and the slash commands.{" "}
                    <code>skill-ledger install --remove --apply</code> takes it all out again.
                  </p>
                  {warnings?.map((text) => <Problem key={text} text={text} />)}
                  <Changes changes={changes} none="" />
                </Dialog>
              )}
            </div>
          )}
    </Loaded>
  );
}

export function SyncOffer() {
  const status = useData<SyncView>("sync").data;
  if (!status) return null;
  return status.remote
    ? (
      <p>
        The ledger <a href="/history">syncs</a> with <code>{status.remote}</code>
      </p>
    )
    : (
      <p class="muted">
        To have the ledger on your other machines, make a private repository and run{" "}
        <code>skill-ledger sync URL</code> once.
      </p>
    );
}
