/** What the person keeps telling their agent, with their own words for each rule. @module */
import { useState } from "preact/hooks";
import type { RuleRow } from "../../../skill/rules/rows.ts";
import { counted } from "../../../system/plural.ts";
import type { Done } from "../../api/candidate.ts";
import { groupBy } from "../../../text/collections.ts";
import { sentence, visible } from "../format.ts";
import { useAction, useData, useTitle } from "../hooks.ts";
import { Ago, Empty, Loaded, Panel, Problem, Tabs, Tag } from "../parts/basics.tsx";
import { report } from "../parts/decisions.tsx";
import { act } from "../polling.ts";
import { useAddress } from "../router.ts";
import { AdoptDialog, RewordDialog } from "./rule_dialogs.tsx";

const DONE = { promote: "Promoted", dismiss: "Dismissed", reopen: "Reopened" };
const DIALOGS = { adopt: AdoptDialog, reword: RewordDialog };
const FIRST_QUOTES = 3;

/** Like words are quoted once, with the last time that they were said. */
function Quotes({ said }: { said: RuleRow["said"][] }) {
  return (
    <ul class="quotes">
      {said.map((same) => (
        <li key={same[0].text}>
          <q>{visible(same[0].text)}</q>{" "}
          <small>
            {same.length > 1 && `${same.length} times, last `}
            <Ago time={same.map(({ at }) => at).sort().at(-1)!} />
          </small>
        </li>
      ))}
    </ul>
  );
}

export function Rule({ row, level, isNew }: { row: RuleRow; level?: number; isNew?: boolean }) {
  const [open, setOpen] = useState<keyof typeof DIALOGS>();
  const action = useAction();
  const decide = (kind: keyof typeof DONE): Promise<void> =>
    action.run(async () =>
      report(await act<Done>(`rules/${row.id}/decide`, { kind }), {
        text: `${DONE[kind]}: ${row.text}`,
      })
    );
  const kinds = row.status === "candidate" ? ["promote", "dismiss"] as const : ["reopen"] as const;
  const said = [...groupBy(row.said, ({ text }) => text).values()];
  const OpenDialog = open && DIALOGS[open];
  const button = (name: string, onClick: () => unknown) => (
    <button
      key={name}
      type="button"
      class={name === "adopt" ? "" : "quiet"}
      aria-label={`${sentence(name)} ${row.text}`}
      onClick={onClick}
    >
      {sentence(name)}
    </button>
  );
  return (
    <Panel title={visible(row.text)} level={level} tag={isNew && <Tag tone="info">new</Tag>}>
      <div class="stack tight">
        <p class="muted">
          {row.project} · {counted(row.sessions, "session")}
          {row.also_in.length > 0 && ` · also said in ${row.also_in.join(", ")}`}{" "}
          {row.status !== "candidate" && <Tag tone="info">{row.status}</Tag>}{" "}
          {row.written && <Tag tone="good">already in {row.written}</Tag>}{" "}
          {row.said_again > 0 && (
            <Tag tone="warn">said again in {counted(row.said_again, "session")} since</Tag>
          )}
        </p>
        <Quotes said={said.slice(0, FIRST_QUOTES)} />
        {said.length > FIRST_QUOTES && (
          <details>
            <summary>{said.length - FIRST_QUOTES} more</summary>
            <Quotes said={said.slice(FIRST_QUOTES)} />
          </details>
        )}
        <Problem text={action.error} />
        <div class="buttons">
          {button("adopt", () => setOpen("adopt"))}
          {button("reword", () => setOpen("reword"))}
          {kinds.map((kind) => button(kind, () => decide(kind)))}
        </div>
      </div>
      {OpenDialog && <OpenDialog row={row} onClose={() => setOpen(undefined)} />}
    </Panel>
  );
}

function Listing({ rows, showsRest }: { rows: RuleRow[]; showsRest: boolean }) {
  const those = (areRest: boolean): RuleRow[] => rows.filter(({ offered }) => offered !== areRest);
  const tabs = [false, true].map((isRest) => ({
    label: isRest ? "Set aside" : "Offered",
    href: isRest ? "/rules?list=rest" : "/rules",
    current: isRest === showsRest,
    count: those(isRest).length,
  }));
  return (
    <div class="stack">
      <Tabs label="Which rules" tabs={tabs} />
      {those(showsRest).map((row) => <Rule key={row.id} row={row} />)}
    </div>
  );
}

export function Rules() {
  useTitle("Rules");
  const { query } = useAddress();
  return (
    <div class="page">
      <div class="heading">
        <h1>Rules</h1>
        <p class="muted">Adopt one, and your agent reads it in every session</p>
      </div>
      <Loaded from={useData<RuleRow[]>("rules")}>
        {(rows) =>
          rows.length === 0
            ? (
              <Empty title="No rules yet">
                What you tell your agent about how to work shows here, once it came up in two
                sessions.
              </Empty>
            )
            : <Listing rows={rows} showsRest={query.list === "rest"} />}
      </Loaded>
    </div>
  );
}
