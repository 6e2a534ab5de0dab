/** Rewords a rule, and writes it into a file of instructions once the person has seen the diff. @module */
import { useState } from "preact/hooks";
import { LONGEST_WORDING } from "../../../memory/rules/found_rule.ts";
import type { RuleRow } from "../../../skill/rules/rows.ts";
import type { Done } from "../../api/candidate.ts";
import type { InstallPreview, Places } from "../../api/install.ts";
import { useData } from "../hooks.ts";
import { notify } from "../notices.ts";
import { bound, Field, Loaded } from "../parts/basics.tsx";
import { report } from "../parts/decisions.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Changes } from "../parts/diff.tsx";
import { act } from "../polling.ts";
import { withQuery } from "../requests.ts";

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

function Adopting({ row, places, agents, onClose }: Props & Places) {
  const [place, setPlace] = useState(places[0].id);
  const [agent, setAgent] = useState("");
  const [action, setAction] = useState(row.status === "dismissed" ? "remove" : "adopt");
  const [path, fields] = [`rules/${row.id}/adopt`, { place, agent, action }];
  const preview = useData<InstallPreview>(withQuery(path, fields));
  const removes = action === "remove";
  const run = async (): Promise<void> => {
    const { paths } = await act<{ paths: string[] }>(path, { ...fields, seal: preview.data!.seal });
    notify({ text: `${removes ? "Took it out of" : "Wrote it into"} ${paths.join(" and ")}.` });
  };
  const label = removes ? "Remove" : "Adopt";
  const disabled = preview.isStale || !preview.data?.changes.length;
  return (
    <Dialog title={`${label} the rule`} wide submit={{ label, disabled, run }} onClose={onClose}>
      <div class="fields">
        <Field label="For">
          <select {...bound(place, setPlace)}>
            {places.map(({ id, label }) => <option key={id} value={id}>{label}</option>)}
          </select>
        </Field>
        <Field label="Agent">
          <select {...bound(agent, setAgent)}>
            <option value="">{removes ? "Every agent" : "Those that were told it"}</option>
            {agents.map((name) => <option key={name} value={name}>{name}</option>)}
          </select>
        </Field>
        <Field label="Action">
          <select {...bound(action, setAction)}>
            <option value="adopt">Write or update</option>
            <option value="remove">Remove</option>
          </select>
        </Field>
      </div>
      <Loaded from={preview}>
        {({ changes }) => (
          <Changes
            changes={changes}
            none={removes ? "It is not written there." : "It is up to date there."}
          />
        )}
      </Loaded>
    </Dialog>
  );
}

export function AdoptDialog(props: Props) {
  const places = useData<Places>(`rules/${props.row.id}/places`, "once");
  return <Loaded from={places}>{(found) => <Adopting {...props} {...found} />}</Loaded>;
}
