/** Rewords a rule, and writes it into a file of instructions once the person has seen the diff. @module */
import { useState } from "preact/hooks";
import { LONGEST_WORDING } from "../../../memory/rules/found_rule.ts";
import type { RuleRow } from "../../../skill/rules/rows.ts";
import type { Done } from "../../api/candidate.ts";
import { notify } from "../notices.ts";
import { bound, Field } from "../parts/basics.tsx";
import { report } from "../parts/decisions.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { PlaceDialog } from "../parts/place_dialog.tsx";
import { act } from "../polling.ts";

interface Props {
  row: RuleRow;
  onClose(): void;
}

export function RewordDialog({ row, onClose }: Props) {
  const [text, setText] = useState(row.text);
  const run = async (): Promise<void> => {
    const next = row.adopted ? " Adopt it again to change the file." : "";
    report(await act<Done>(`rules/${row.id}/rename`, { text }), { text: `Reworded.${next}` });
  };
  return (
    <Dialog title="Reword the rule" wide submit={{ label: "Save", run }} onClose={onClose}>
      <Field label="One instruction, as the agent should read it">
        <input type="text" autofocus maxLength={LONGEST_WORDING} {...bound(text, setText)} />
      </Field>
    </Dialog>
  );
}

export function AdoptDialog({ row, onClose }: Props) {
  const onDone = ({ paths }: { paths: string[] }, removed: boolean): void =>
    notify({ text: `${removed ? "Took it out of" : "Wrote it into"} ${paths.join(" and ")}.` });
  const actions = row.status === "dismissed"
    ? ["remove"]
    : row.adopted
    ? ["adopt", "remove"]
    : ["adopt"];
  return (
    <PlaceDialog
      path={`rules/${row.id}`}
      verb="adopt"
      name="the rule"
      usualAgents="Those that were told it"
      {...{ actions, onDone, onClose }}
    />
  );
}
