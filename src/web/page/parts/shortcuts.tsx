/** The dialog that lists the keyboard shortcuts. @module */
import { Dialog } from "./dialog.tsx";

const KEYS = [
  ["0 1 2 3 4 5", "Start, candidates, drafts, skills, history, rules"],
  ["j k", "Next and previous in a list"],
  ["Enter", "Open it"],
  ["/", "Search"],
  ["p d r", "Promote, dismiss, reopen"],
  ["u", "Undo the last decision"],
  ["e m", "Rename, merge"],
  ["a", "Show every step of the runs"],
  ["Esc", "Close a dialog, or leave the search"],
];

export function Shortcuts({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl class="facts">
        {KEYS.map(([keys, meaning]) => (
          <div key={keys}>
            <dt>{keys.split(" ").map((key) => <kbd key={key}>{key}</kbd>)}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
