/** The forms that start a draft and a revision. @module */
import { useState } from "preact/hooks";
import type { Writer } from "../../../skill/draft/write.ts";
import type { DraftView } from "../../api/drafts.ts";
import { bound, Field } from "../parts/basics.tsx";
import { ModelRequest } from "../parts/model_request.tsx";

const WRITERS: [Writer, name: string, means: string][] = [
  ["builtin", "Code alone", "From the runs, at once. Nothing is sent anywhere."],
  ["ollama", "Ollama", "A large model writes the whole skill; a small one labels the steps."],
  ["agent", "Your agent", "It gets the runs, and writes the whole skill."],
];

export function DraftForm({ view, disabled }: { view: DraftView; disabled: boolean }) {
  const [writer, setWriter] = useState(view.engine);
  const [name, setName] = useState("");
  const [note, setNote] = useState("");
  const [force, setForce] = useState(false);
  const isEdited = view.draft?.edited;
  return (
    <ModelRequest
      path={`drafts/${view.id}`}
      verb="draft"
      fields={{ writer, name: name.trim(), note, force }}
      label={writer === "builtin" ? "Write the draft" : "See what will be sent"}
      primary={!view.draft}
      disabled={disabled || (isEdited && !force)}
      onStart={() => setForce(false)}
    >
      <fieldset class="writers">
        <legend class="unseen">Who writes it</legend>
        {WRITERS.map(([each, label, means]) => (
          <label key={each} class="choice">
            <input
              type="radio"
              name="writer"
              checked={each === writer}
              onChange={() => setWriter(each)}
            />
            <span>
              <strong>{label}</strong> <small>{means}</small>
            </span>
          </label>
        ))}
      </fieldset>
      <Field label="The skill's name, if you want to choose it">
        <input
          type="text"
          spellcheck={false}
          placeholder={view.name ?? ""}
          {...bound(name, setName)}
        />
      </Field>
      <Field label="What the runs do not show, if anything">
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
