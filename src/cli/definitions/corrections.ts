/**
 * Names, flags and help of the commands that correct candidates, such as merge and undo.
 *
 * @module
 */
import { type Command, ENGINE_FLAG, JSON_FLAG, NOTE_FLAG } from "../command.ts";

export const CORRECTIONS: Command[] = [
  {
    name: "merge",
    words: "ID ID…",
    summary: "Join candidates that are one procedure",
    details: "The smallest id leads. The others still resolve, and every draft is kept.",
    flags: { note: NOTE_FLAG, json: JSON_FLAG },
    example: "merge 3fa91c07 b20e55d1",
    load: () => import("../commands/merge.ts"),
  },
  {
    name: "split",
    words: "ID",
    summary: "Take runs out of a candidate, or cut its steps in two",
    details: "Later folds never join the two again, and cut new runs at the same step.",
    flags: {
      run: { value: "RUN", many: true, help: "Move these runs to a new candidate" },
      at: { value: "N", help: "Cut after step N, as `show` numbers them" },
      note: NOTE_FLAG,
      json: JSON_FLAG,
    },
    example: "split 3fa91c07 --run 77d0a1c4",
    load: () => import("../commands/split.ts"),
  },
  {
    name: "occurrence",
    words: "ID",
    summary: "Add one occurrence to a candidate, or remove one",
    details: "A turn is named by the id that `show` gives, or by words that only its prompt has.",
    flags: {
      add: { value: "TURN", many: true, help: "A request, and any follow-ups that belong to it" },
      remove: { value: "TURN", help: "Take out the occurrence that has this turn" },
      note: NOTE_FLAG,
      json: JSON_FLAG,
    },
    example: 'occurrence 3fa91c07 --add "ship the hotfix"',
    load: () => import("../commands/occurrence.ts"),
  },
  {
    name: "name",
    words: "ID",
    summary: "Give a candidate your own title or description, or reword a rule",
    flags: {
      title: { value: "TEXT", help: "At most 80 characters, or 300 for a rule" },
      description: { value: "TEXT", help: "When to use it, in at most 200 characters" },
      json: JSON_FLAG,
    },
    example: 'name 3fa91c07 --title "Release the package"',
    load: () => import("../commands/name.ts"),
  },
  {
    name: "retitle",
    words: "[ID…]",
    summary: "Have the engine title candidates again",
    details:
      "With no id it takes the open ones seen twice or more, and spares titles that you gave.",
    flags: { all: { help: "Take every candidate" }, engine: ENGINE_FLAG, json: JSON_FLAG },
    example: "retitle --engine ollama",
    load: () => import("../commands/retitle.ts"),
  },
  {
    name: "refold",
    words: "ID…",
    summary: "Cut sessions into tasks again, with another engine",
    details: "Name a candidate, a session or a transcript file. Where the transcript is gone, " +
      "the stored runs are cut. The old runs are kept, so `undo` brings them back.",
    flags: { engine: ENGINE_FLAG, note: NOTE_FLAG, json: JSON_FLAG },
    example: "refold 3fa91c07 --engine ollama",
    load: () => import("../commands/refold.ts"),
  },
  {
    name: "undo",
    words: "[ID]",
    summary: "Take back the last decision, or the last about one candidate",
    details: "Run it again to go further back. To redo, give --commit the undo's own commit.",
    flags: {
      commit: { value: "COMMIT", help: "Take back this commit's decisions; `log` shows its id" },
      note: NOTE_FLAG,
      json: JSON_FLAG,
    },
    example: "undo 3fa91c07",
    load: () => import("../commands/undo.ts"),
  },
  {
    name: "accuracy",
    summary: "Compare the hints with what you then decided",
    flags: { json: JSON_FLAG },
    example: "accuracy",
    load: () => import("../commands/accuracy.ts"),
  },
];
