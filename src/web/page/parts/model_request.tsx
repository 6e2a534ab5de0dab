/** A form that shows what would be sent to which model, and sends it once confirmed. @module */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Preview } from "../../api/models.ts";
import { useAction } from "../hooks.ts";
import { startJob } from "../polling.ts";
import { post } from "../requests.ts";
import { visible } from "../format.ts";
import { Problem } from "./basics.tsx";
import { Dialog } from "./dialog.tsx";

interface Props {
  /** As in `drafts/ID` and `revision`: `plan-revision` previews it. */
  path: string;
  verb: string;
  fields: object;
  label: string;
  /** No model is asked, so there is nothing to show first. */
  direct?: boolean;
  primary?: boolean;
  disabled?: boolean;
  onStart?(): void;
  children: ComponentChildren;
}

export function ModelRequest(
  { path, verb, fields, label, direct, primary, disabled, onStart, children }: Props,
) {
  const [preview, setPreview] = useState<Preview | null>(null);
  const action = useAction();
  const start = (seal?: string) => startJob(`${path}/${verb}`, { ...fields, seal }).then(onStart);
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    if (disabled) return;
    action.run(() =>
      direct ? start() : post<Preview>(`${path}/plan-${verb}`, fields).then(setPreview)
    );
  };
  const sending = preview?.sending;
  return (
    <>
      <form class="stack" onSubmit={onSubmit}>
        {children}
        <Problem text={action.error} />
        <div>
          <button
            type="submit"
            class={primary ? "primary" : ""}
            aria-disabled={disabled}
            aria-busy={action.busy}
          >
            {label}
          </button>
        </div>
      </form>
      {sending && (
        <Dialog
          title="This is what will be sent"
          wide
          submit={{ label: "Send", disabled: !sending.resolves, run: () => start(preview.seal) }}
          onClose={() => setPreview(null)}
        >
          <p>
            These {sending.prompt.length.toLocaleString("en")} characters go to{" "}
            <code>{sending.to}</code>
          </p>
          {preview.notes?.map((note) => <p key={note} class="muted">{note}</p>)}
          <Problem
            text={sending.resolves
              ? ""
              : "It was not found; `skill-ledger config` says how to name another."}
          />
          <pre
            class="source scrolls"
            tabIndex={0}
            role="region"
            aria-label="The prompt"
          >{visible(sending.prompt)}</pre>
        </Dialog>
      )}
    </>
  );
}
