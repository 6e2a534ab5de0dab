/** Where sync stands, which sessions are held, and what `doctor` warns of. @module */
import type { SyncStatus } from "../../../sync/sync.ts";
import { counted } from "../../../system/plural.ts";
import type { Health } from "../../api/import_sync_health.ts";
import { useAction, useData } from "../hooks.ts";
import { Ago, Loaded, Message, Panel, Problem, Tag } from "../parts/basics.tsx";
import { startJob } from "../polling.ts";
import { groupBy } from "../../../text/collections.ts";

function JobButton({ path, label, busy }: { path: string; label: string; busy: boolean }) {
  const action = useAction();
  return (
    <>
      <div>
        <button type="button" disabled={busy} onClick={() => action.run(() => startJob(path))}>
          {label}
        </button>
      </div>
      <Problem text={action.error} />
    </>
  );
}

export function SyncPanel({ busy }: { busy: boolean }) {
  return (
    <Panel title="Sync">
      <Loaded from={useData<SyncStatus>("sync")}>
        {({ remote, unsent, last_sync, last_error, auto_minutes, opposed }) =>
          !remote
            ? (
              <p class="muted">
                The ledger is on this machine alone. To share it with your others, run{" "}
                <code>skill-ledger sync URL</code> once.
              </p>
            )
            : (
              <>
                <dl class="facts">
                  <div>
                    <dt>Remote</dt>
                    <dd>
                      <code>{remote}</code>
                    </dd>
                  </div>
                  <div>
                    <dt>Last sync</dt>
                    <dd>{last_sync ? <Ago time={last_sync} /> : "never"}</dd>
                  </div>
                  <div>
                    <dt>To send</dt>
                    <dd>{unsent > 0 ? counted(unsent, "commit") : "nothing"}</dd>
                  </div>
                  <div>
                    <dt>Automatic</dt>
                    <dd>{auto_minutes > 0 ? `at most every ${auto_minutes} min` : "off"}</dd>
                  </div>
                </dl>
                {last_error && (
                  <p class="bad">
                    The last try failed: <Message text={last_error} />
                  </p>
                )}
                {opposed.map(({ id, title, lost }) => (
                  <p key={id}>
                    <Tag tone="warn">opposed</Tag> <a href={`/candidates/${id}`}>{title}</a>:{" "}
                    {lost.map(({ kind, machine }) => `${kind} on ${machine}`).join(", ")}{" "}
                    lost. Decide again to settle it.
                  </p>
                ))}
                <JobButton path="sync" label="Sync now" busy={busy} />
              </>
            )}
      </Loaded>
    </Panel>
  );
}

/** Gathering the facts opens the ledger and may ask Ollama, so it is not done on every change. */
export function HealthPanels({ held: count, busy }: { held: number; busy: boolean }) {
  const health = useData<Health>("health", `${count} ${busy}`);
  const held = health.data?.held ?? [];
  return (
    <>
      {held.length > 0 && (
        <Panel title={counted(held.length, "held session")}>
          {[...groupBy(held, ({ reason }) => reason)].map(([reason, own]) => (
            <div key={reason}>
              <p>
                <Message text={reason} />
              </p>
              <small>
                {own.slice(0, 3).map(({ session }) => session.slice(0, 8)).join(", ")}
                {own.length > 3 && ` and ${own.length - 3} more`}, last tried{" "}
                <Ago time={own.at(-1)!.at} />
              </small>
            </div>
          ))}
          <JobButton path="retry" label="Try them again" busy={busy} />
        </Panel>
      )}
      <Panel title="Doctor">
        <Loaded from={health}>
          {({ findings }) =>
            findings.length === 0
              ? <p class="muted">No problems found.</p>
              : findings.map(({ status, check, text, fix }) => (
                <div key={text}>
                  <p>
                    <Tag tone={status === "problem" ? "bad" : "warn"}>{check}</Tag>{" "}
                    <Message text={text} />
                  </p>
                  {fix && (
                    <p class="muted">
                      <Message text={fix.startsWith("skill-ledger ") ? `\`${fix}\`` : fix} />
                    </p>
                  )}
                </div>
              ))}
        </Loaded>
      </Panel>
    </>
  );
}
