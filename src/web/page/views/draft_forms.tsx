/** The forms that start a draft and a revision, and the one that names a skill. @module */
import { useState } from "preact/hooks";
import type { ModelOffer } from "../../../guide/models.ts";
import type { Writer } from "../../../skill/draft/write.ts";
import type { DraftView } from "../../api/drafts.ts";
import { useData } from "../hooks.ts";
import { bound, Field, Loaded } from "../parts/basics.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { ModelRequest } from "../parts/model_request.tsx";
import { act } from "../polling.ts";

interface Choice {
  fields: { writer: Writer; agent?: string };
  label: string;
  means: string;
}

const BY_CODE: Choice = {
  fields: { writer: "builtin" },
  label: "Code alone",
  means: "At once, and nothing is sent. It writes only what the occurrences share.",
};

function choiceOf({ kind, name, agent }: ModelOffer): Choice {
  const [label, means] = kind === "agent"
    ? [`Your agent, ${name}`, "It reads the occurrences, and writes the whole skill."]
    : [`${name} on Ollama`, "A large model writes the whole skill; a small one labels the steps."];
  return { fields: { writer: kind, agent }, label, means };
}

interface Props {
  view: DraftView;
  disabled: boolean;
}

function Writing({ view, disabled, choices }: Props & { choices: Choice[] }) {
  const [picked, setPicked] = useState(0);
  const chosen = (choices[picked] ?? BY_CODE).fields;
  const [name, setName] = useState("");
  const [note, setNote] = useState("");
  const [force, setForce] = useState(false);
  const isEdited = view.draft?.edited;
  return (
    <ModelRequest
      path={`drafts/${view.id}`}
      verb="draft"
      fields={{ ...chosen, name: name.trim(), note, force }}
      label={chosen.writer === "builtin" ? "Write the draft" : "See what will be sent"}
      direct={chosen.writer === "builtin"}
      primary={!view.draft}
      disabled={disabled || (isEdited && !force)}
      onStart={() => setForce(false)}
    >
      <fieldset class="writers">
        <legend class="unseen">Who writes it</legend>
        {choices.map(({ label, means }, at) => (
          <label key={label} class="choice">
            <input
              type="radio"
              name="writer"
              checked={at === picked}
              onChange={() => setPicked(at)}
            />
            <span>
              <strong>{label}</strong> <small>{means}</small>
            </span>
          </label>
        ))}
      </fieldset>
      {choices.length === 1 && (
        <p class="muted">
          No agent or Ollama was found on this machine. One would write a better skill.
        </p>
      )}
      <Field label="The skill's name, if you want to choose it">
        <input
          type="text"
          spellcheck={false}
          placeholder={view.name ?? ""}
          {...bound(name, setName)}
        />
      </Field>
      <Field label="What the occurrences do not show, if anything">
        <textarea rows={2} {...bound(note, setNote)} />
      </Field>
      {isEdited && (
        <label class="choice">
          <input type="checkbox" checked={force} onChange={() => setForce(!force)} />
          Replace my edits and revisions. Git keeps them.
        </label>
      )}
    </ModelRequest>
  );
}

/** A model on this machine comes first, since it writes the better skill. */
export function DraftForm(props: Props) {
  return (
    <Loaded from={useData<ModelOffer[]>("models", "once")}>
      {(offers) => <Writing {...props} choices={[...offers.map(choiceOf), BY_CODE]} />}
    </Loaded>
  );
}

/** An instruction for the agent, about a draft or an installed skill. */
export function InstructionForm(
  { path, verb, disabled }: { path: string; verb: string; disabled: boolean },
) {
  const [instruction, setInstruction] = useState("");
  return (
    <ModelRequest
      path={path}
      verb={verb}
      fields={{ instruction }}
      label="See what will be sent"
      disabled={disabled}
    >
      <Field label="What should your agent change?">
        <textarea rows={3} required {...bound(instruction, setInstruction)} />
      </Field>
    </ModelRequest>
  );
}

export function NameDialog({ view, onClose }: { view: DraftView; onClose(): void }) {
  const [name, setName] = useState(view.name ?? "");
  const run = () => act(`drafts/${view.id}/rename`, { name });
  return (
    <Dialog title="Name the skill" submit={{ label: "Save", run }} onClose={onClose}>
      <Field label="Lower-case letters, digits and hyphens">
        <input type="text" autofocus required spellcheck={false} {...bound(name, setName)} />
      </Field>
    </Dialog>
  );
}
