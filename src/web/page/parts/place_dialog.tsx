/** Writes a skill or a rule where the person chooses, or takes it out, once they see the diff. @module */
import { useState } from "preact/hooks";
import type { ChangesPreview, Places } from "../../api/places.ts";
import { sentence } from "../format.ts";
import { useData } from "../hooks.ts";
import { act } from "../polling.ts";
import { withQuery } from "../requests.ts";
import { bound, Field, Loaded, Problem } from "./basics.tsx";
import { Dialog } from "./dialog.tsx";
import { Changes } from "./diff.tsx";

interface Props<T> {
  /** As in `drafts/ID` and `install`. */
  path: string;
  verb: string;
  name: string;
  /** Which agents get it unless one is chosen. */
  usualAgents: string;
  /** The actions on offer, the likeliest first: the verb, `remove`, or both. */
  actions: string[];
  onDone(result: T, removed: boolean): void;
  onClose(): void;
}

function Choosing<T>(props: Props<T> & Places) {
  const { path, verb, name, usualAgents, actions, places, agents, onDone, onClose } = props;
  const [place, setPlace] = useState(places[0].id);
  const [agent, setAgent] = useState("");
  const [action, setAction] = useState(actions[0]);
  const fields = { place, agent, action };
  const preview = useData<ChangesPreview>(withQuery(`${path}/${verb}`, fields));
  const removes = action === "remove";
  const run = async (): Promise<void> =>
    onDone(await act<T>(`${path}/${verb}`, { ...fields, seal: preview.data!.seal }), removes);
  const disabled = preview.isStale || !preview.data?.changes.length;
  return (
    <Dialog
      title={`${sentence(action)} ${name}`}
      wide
      submit={{ label: sentence(action), disabled, run }}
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
            <option value="">{removes ? "Every agent" : usualAgents}</option>
            {agents.map((name) => <option key={name} value={name}>{name}</option>)}
          </select>
        </Field>
        {actions.length > 1 && (
          <Field label="Action">
            <select {...bound(action, setAction)}>
              <option value={verb}>{sentence(verb)} or update</option>
              <option value="remove">Remove</option>
            </select>
          </Field>
        )}
      </div>
      {preview.data?.warnings?.map((text) => <Problem key={text} text={text} />)}
      <Loaded from={preview}>
        {({ changes }) => (
          <Changes
            changes={changes}
            none={removes ? "It is not there." : "It is up to date there."}
          />
        )}
      </Loaded>
    </Dialog>
  );
}

export function PlaceDialog<T>(props: Props<T>) {
  const places = useData<Places>(`${props.path}/places`, "once");
  return <Loaded from={places}>{(found) => <Choosing {...props} {...found} />}</Loaded>;
}
