/** Where sync stands, which sessions are held, and what `doctor` warns of. @module */
import { useEffect, useState } from "preact/hooks";
import { counted } from "../../../system/plural.ts";
import { groupBy } from "../../../text/collections.ts";
import type { Health } from "../../api/health.ts";
import type { SyncView } from "../../api/sync.ts";
import { type Loading, useData } from "../hooks.ts";
import { Ago, Loaded, Message, Panel, Tag } from "../parts/basics.tsx";
import { JobButton } from "../parts/job_status.tsx";
import { Opposed } from "../parts/opposed.tsx";

const LEAST_REST_MS = 3000;
/** The doctor rests for this many times as long as it took. */
const REST_FACTOR = 5;

export function SyncPanel({ busy }: { busy: boolean }) {
  return (
    <Panel title="Sync">
      <Loaded from={useData<SyncView>("sync")}>
        {({ remote, unsent, last_sync, last_error, auto_minutes, opposed, untold, first_push }) =>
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
                {untold.map((text) => (
                  <p key={text}>
                    <Message text={text} />
                  </p>
                ))}
                {opposed.map((each) => <Opposed key={each.id} {...each} links />)}
                {first_push && <p class="muted">{first_push}</p>}
                <JobButton path="sync" label="Sync now" busy={busy} />
              </>
            )}
      </Loaded>
    </Panel>
  );
}

/**
 * Most of what the doctor looks at lies outside the ledger, so a finding is looked at again until
 * it is mended. That is slow work, and so it is not done on every change.
 */
function useHealth(when: string): Loading<Health> {
  const [round, setRound] = useState(0);
  const health = useData<Health>("health", `${when} ${round}`);
  useEffect(() => {
    const again = (): void => setRound((round) => round + 1);
    addEventListener("focus", again);
    const rest = Math.max(LEAST_REST_MS, REST_FACTOR * (health.took ?? 0));
    const isUnwell = health.error || health.data?.findings.length;
    const timer = isUnwell ? setTimeout(() => document.hidden || again(), rest) : undefined;
    return () => {
      clearTimeout(timer);
      removeEventListener("focus", again);
    };
  }, [health.data, health.took]);
  return health;
}

export function HealthPanels({ held: count, busy }: { held: number; busy: boolean }) {
  const health = useHealth(`${count} ${busy}`);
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
