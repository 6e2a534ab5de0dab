/** Names, flags and help of `pin` and `retention`, which deal with compaction. @module */
import { type Command, JSON_FLAG } from "../command.ts";

export const PIN: Command[] = [
  {
    name: "pin",
    summary: "Print a session's rules, corrections and dead ends, word for word",
    details: "Without --transcript, it reads this folder's latest session. It stores nothing.",
    flags: {
      transcript: { value: "FILE", help: "The session to read" },
      all: { help: "Print every item, not only those that fit in 8,000 bytes" },
      handover: { help: "Add a narrative of what was built and what is left" },
      with: { value: "WRITER", help: "Who writes the narrative: builtin, ollama or agent" },
      model: { value: "NAME", help: "The Ollama model that writes it" },
      apply: { help: "Ask the model; without this, only show what it would be sent" },
      json: JSON_FLAG,
    },
    example: "pin --handover --with builtin",
    load: () => import("../commands/pin.ts"),
  },
  {
    name: "retention",
    words: "[PATH…]",
    summary: "Score what a summary kept of its session, by exact match",
    details: "Without --summary, it scores the compactions in the transcript.",
    flags: {
      transcript: { value: "FILE", help: "The session that was summarised" },
      summary: { value: "FILE", help: "The summary to score" },
      "scan-history": { help: "Score every compaction under the paths, or in the agents' folders" },
      compare: { help: "Also score the summary with the pinned block added" },
      json: JSON_FLAG,
    },
    example: "retention --scan-history --compare",
    load: () => import("../commands/retention.ts"),
  },
];
