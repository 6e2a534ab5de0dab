/** A form that shows what would be sent to which model, and sends it once confirmed. @module */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../../system/plural.ts";
import type { Preview } from "../../api/drafts.ts";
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
  primary?: boolean;
  disabled?: boolean;
  onStart?(): void;
  children: ComponentChildren;
}

export function ModelRequest(
  { path, verb, fields, label, primary, disabled, onStart, children }: Props,
) {
  const [preview, setPreview] = useState<Preview | null>(null);
  const action = useAction();
  const start = ({ seal }: Preview) =>
    startJob(`${path}/${verb}`, { ...fields, seal }).then(onStart);
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    action.run(async () => {
      const planned = await post<Preview>(`${path}/plan-${verb}`, fields);
      return planned.sending ? setPreview(planned) : await start(planned);
    });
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
            disabled={disabled}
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
          submit={{ label: "Send", disabled: !sending.resolves, run: () => start(preview) }}
          onClose={() => setPreview(null)}
        >
          <p>
            These {counted(sending.prompt.length, "character")} go to <code>{sending.to}</code>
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
