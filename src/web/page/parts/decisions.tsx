/** Promote, dismiss and reopen, as the list and a candidate's own view both offer them. @module */
import { useState } from "preact/hooks";
import type { Row } from "../../../ledger/views/rows.ts";
import { messageOf } from "../../../system/errors.ts";
import type { Done } from "../../api/candidate.ts";
import { SharedValue, useSharedValue } from "../shared_value.ts";
import { type Notice, notify } from "../notices.ts";
import { act } from "../polling.ts";
import { sentence } from "../format.ts";
import { bound, Field } from "./basics.tsx";
import { Dialog } from "./dialog.tsx";

const KINDS = {
  promote: { key: "p", done: "Promoted", means: "It is worth a skill. Nothing is installed yet." },
  dismiss: {
    key: "d",
    done: "Dismissed",
    means: "It leaves the list, and its runs keep counting.",
  },
  reopen: { key: "r", done: "Reopened", means: "It is a candidate again." },
};
type Kind = keyof typeof KINDS;

const PATIENCE_MS = 300;
/** The candidates whose decision is on its way. */
const saving = new SharedValue<string[]>([]);

export interface Pending {
  row: Row;
  kind: Kind;
}

function kindsFor({ status }: Row): Kind[] {
  if (status === "candidate") return ["promote", "dismiss"];
  if (status === "promoted") return ["reopen", "dismiss"];
  if (status === "dismissed") return ["reopen", "promote"];
  return status === "split" ? [] : ["reopen", "promote", "dismiss"];
}

export async function undoCommit(commit: string): Promise<void> {
  const { subject, notice } = await act<{ subject: string; notice?: string }>(
    `history/${commit}/undo`,
  );
  notify({ text: `Undid ${subject}`, more: notice });
}

/** Says what was done, and offers to take back just that commit. */
export function report(
  { commit, notice: more }: Done,
  notice: Notice,
  afterUndo?: () => void,
): void {
  if (commit) notify({ ...notice, more, undo: () => undoCommit(commit).then(afterUndo) });
  else notify({ text: "That changed nothing." });
}

async function save({ row: { id, title }, kind }: Pending, note: string): Promise<void> {
  saving.set([...saving.value, id]);
  const done = await act<Done>(`candidates/${id}/decide`, { kind, note })
    .finally(() => saving.set(saving.value.filter((other) => other !== id)));
  const href = `/drafts/${id}`;
  const next = kind === "promote" && location.pathname !== href
    ? { label: "Draft it", href }
    : undefined;
  report(done, { text: `${KINDS[kind].done}: ${title}`, next });
}

/** For `useKeys`. `current` gives the candidate that a key is about. */
export function decisionKeys(current: () => Row | undefined, ask: (pending: Pending) => void) {
  return Object.fromEntries((Object.keys(KINDS) as Kind[]).map((kind) => [KINDS[kind].key, () => {
    const row = current();
    if (row && kindsFor(row).includes(kind) && !saving.value.includes(row.id)) ask({ row, kind });
  }]));
}

export function DecisionButtons(
  { row, ask, leads }: { row: Row; ask(pending: Pending): void; leads?: boolean },
) {
  if (useSharedValue(saving).includes(row.id)) {
    return <span class="spinner" role="img" aria-label="Saving" />;
  }
  return (
    <>
      {kindsFor(row).slice(0, leads ? 3 : 2).map((kind) => (
        <button
          key={kind}
          type="button"
          class={leads && kind === "promote" && row.status === "candidate" ? "primary" : ""}
          aria-label={leads ? undefined : `${sentence(kind)} ${row.title}`}
          aria-keyshortcuts={KINDS[kind].key}
          onClick={() => ask({ row, kind })}
        >
          {sentence(kind)}
        </button>
      ))}
    </>
  );
}

export function DecisionDialog({ row, kind, onClose }: Pending & { onClose(): void }) {
  const [note, setNote] = useState("");
  // Saving takes seconds in a large ledger, and the person need not wait for it.
  const run = async (): Promise<void> => {
    const saved = save({ row, kind }, note);
    const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, "late"));
    if (await Promise.race([saved, patience]) !== "late") return;
    notify({ text: `Saving: ${row.title}` });
    saved.catch((error) =>
      notify({ text: `“${row.title}” is as it was. ${messageOf(error)}`, failed: true })
    );
  };
  return (
    <Dialog
      title={`${sentence(kind)} “${row.title}”`}
      submit={{ label: sentence(kind), run }}
      onClose={onClose}
    >
      <p class="muted">{KINDS[kind].means}</p>
      <Field label="Note for the commit, if you like">
        <input type="text" autofocus {...bound(note, setNote)} />
      </Field>
    </Dialog>
  );
}
