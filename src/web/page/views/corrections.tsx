/** The dialogs that rename, merge and split a candidate. @module */
import { useState } from "preact/hooks";
import { counted } from "../../../system/plural.ts";
import type { CandidatePage, Done } from "../../api/candidate.ts";
import type { Entry, Listing } from "../../api/candidates.ts";
import { useData, useSettled } from "../hooks.ts";
import { bound, Field, Loaded, StatusTag } from "../parts/basics.tsx";
import { report } from "../parts/decisions.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { act } from "../polling.ts";
import { withQuery } from "../requests.ts";
import { go } from "../router.ts";

interface Props {
  view: CandidatePage;
  onClose(): void;
}

export type Cut = { runs: string[] } | { at: number };

/** Goes to the candidate that came of it, and back again after an undo. */
async function correct({ id }: CandidatePage, verb: string, fields: object, text: string) {
  const done = await act<Done>(`candidates/${id}/${verb}`, fields);
  const moves = done.id !== id;
  if (moves) go(`/candidates/${done.id}`);
  report(done, { text }, moves ? () => go(`/candidates/${id}`) : undefined);
}

export function RenameDialog({ view, onClose }: Props) {
  // Only what was edited here is sent, so a change that was made elsewhere meanwhile stays.
  const [edits, setEdits] = useState<{ title?: string; description?: string }>({});
  const { title = view.title, description = view.description } = edits;
  const setTitle = (title: string): void => setEdits({ ...edits, title });
  const setDescription = (description: string): void => setEdits({ ...edits, description });
  const run = () => correct(view, "rename", edits, `Renamed: ${title}`);
  return (
    <Dialog title="Rename" submit={{ label: "Rename", run }} onClose={onClose}>
      <Field label="Title">
        <input type="text" autofocus required {...bound(title, setTitle)} />
      </Field>
      <Field label="Description, which a draft starts from">
        <input type="text" {...bound(description, setDescription)} />
      </Field>
    </Dialog>
  );
}

export function MergeDialog({ view, onClose }: Props) {
  const [words, setWords] = useState("");
  const [ticked, setTicked] = useState<Entry[]>([]);
  const others = ticked.map(({ id }) => id);
  const [note, setNote] = useState("");
  const query = { project: view.project_id, show: "all", q: useSettled(words.trim()), limit: 30 };
  const listing = useData<Listing>(withQuery("listing", query));
  const toggle = (entry: Entry): void =>
    setTicked(
      others.includes(entry.id) ? ticked.filter(({ id }) => id !== entry.id) : [...ticked, entry],
    );
  const label = others.length > 0 ? `Merge ${others.length + 1} candidates` : "Merge";
  const run = () =>
    correct(view, "merge", { others, note }, `Merged ${others.length + 1} candidates.`);
  return (
    <Dialog
      title={`Merge “${view.title}” with`}
      submit={{ label, run, disabled: others.length === 0 }}
      onClose={onClose}
    >
      <input
        type="search"
        autofocus
        aria-label="Search"
        placeholder={`Search in ${view.project}`}
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        {...bound(words, setWords)}
      />
      <Loaded from={listing}>
        {({ groups }) => {
          const found = groups.flatMap((group) => group.entries).filter(({ id }) => id !== view.id);
          // What is ticked stays in sight, whatever is searched for next.
          const entries = [
            ...ticked.filter((one) => !found.some(({ id }) => id === one.id)),
            ...found,
          ];
          return (
            <div class="picks scrolls">
              {found.length === 0 && (
                <p class="muted">
                  No other candidate of this project fits.
                </p>
              )}
              {entries.map((entry) => (
                <label key={entry.id} class="choice">
                  <input
                    type="checkbox"
                    checked={others.includes(entry.id)}
                    onChange={() => toggle(entry)}
                  />
                  <span>
                    {entry.title} <StatusTag row={entry} />
                  </span>
                  <span class="muted">{counted(entry.occurrences, "time")}</span>
                </label>
              ))}
            </div>
          );
        }}
      </Loaded>
      <Field label="Note for the commit, if you like">
        <input type="text" {...bound(note, setNote)} />
      </Field>
    </Dialog>
  );
}

export function SplitDialog(
  { view, cut, onSplit, onClose }: Props & { cut: Cut; onSplit(): void },
) {
  const [note, setNote] = useState("");
  const run = () => correct(view, "split", { ...cut, note }, `Split: ${view.title}`).then(onSplit);
  return (
    <Dialog title={`Split “${view.title}”`} submit={{ label: "Split", run }} onClose={onClose}>
      <p>
        {"runs" in cut
          ? `${counted(cut.runs.length, "run")} will become a candidate of ${
            cut.runs.length === 1 ? "its" : "their"
          } own.`
          : `Steps 1 to ${cut.at} will be one candidate, and steps ${
            cut.at + 1
          } to ${view.steps.length} another.`}
      </p>
      <Field label="Note for the commit, if you like">
        <input type="text" autofocus {...bound(note, setNote)} />
      </Field>
    </Dialog>
  );
}
