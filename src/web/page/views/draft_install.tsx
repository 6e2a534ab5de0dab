/** Installs a draft, once the person has seen the diff. @module */
import { useState } from "preact/hooks";
import type { DraftView } from "../../api/drafts.ts";
import type { InstallPreview, Places } from "../../api/install.ts";
import { useData } from "../hooks.ts";
import { notify } from "../notices.ts";
import { bound, Field, Loaded, Problem } from "../parts/basics.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Changes } from "../parts/diff.tsx";
import { act } from "../polling.ts";
import { withQuery } from "../requests.ts";

interface Props {
  view: DraftView;
  onClose(): void;
}

function Choosing({ view, places, agents, onClose }: Props & Places) {
  const [place, setPlace] = useState(places[0].id);
  const [agent, setAgent] = useState("");
  const [action, setAction] = useState("install");
  const [path, fields] = [`drafts/${view.id}/install`, { place, agent, action }];
  const preview = useData<InstallPreview>(withQuery(path, fields));
  const removes = action === "remove";
  const run = async (): Promise<void> => {
    const { name } = await act<{ name: string }>(path, { ...fields, seal: preview.data!.seal });
    const next = { label: "See the skills", href: "/skills" };
    notify(removes ? { text: `Removed ${name}.` } : { text: `Installed ${name}.`, next });
  };
  const disabled = preview.isStale || !preview.data?.changes.length;
  return (
    <Dialog
      title={`${removes ? "Remove" : "Install"} ${view.name}`}
      wide
      submit={{ label: removes ? "Remove" : "Install", disabled, run }}
      onClose={onClose}
    >
      <div class="fields">
        <Field label="For">
          <select {...bound(place, setPlace)}>
            {places.map(({ id, label }) => <option key={id} value={id}>{label}</option>)}
          </select>
        </Field>
        <Field label="Agent">
          <select {...bound(agent, setAgent)}>
            <option value="">{removes ? "Every agent" : "Those that did the runs"}</option>
            {agents.map((name) => <option key={name} value={name}>{name}</option>)}
          </select>
        </Field>
        <Field label="Action">
          <select {...bound(action, setAction)}>
            <option value="install">Install or update</option>
            <option value="remove">Remove</option>
          </select>
        </Field>
      </div>
      {preview.data?.warnings?.map((text) => <Problem key={text} text={text} />)}
      <Loaded from={preview}>
        {({ changes }) => (
          <Changes
            changes={changes}
            none={removes ? "It is not installed there." : "It is up to date there."}
          />
        )}
      </Loaded>
    </Dialog>
  );
}

export function InstallDialog(props: Props) {
  const places = useData<Places>(`drafts/${props.view.id}/places`, "once");
  return <Loaded from={places}>{(found) => <Choosing {...props} {...found} />}</Loaded>;
}
