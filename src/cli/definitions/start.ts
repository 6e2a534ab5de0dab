/** Names, flags and help of the guided path, at a terminal and inside an agent. @module */
import { type Command, JSON_FLAG } from "../command.ts";

export const START: Command[] = [
  {
    name: "start",
    words: "[PATH…]",
    summary: "Go from your history to an installed skill, step by step",
    details: "It reads your agents' history, or the transcripts in PATH, and lists what repeats. " +
      "It asks before it sends anything to a model or edits a file, and is safe to interrupt. " +
      "Without a terminal it prints the list and the next command, and asks no model.",
    flags: { json: JSON_FLAG },
    example: "start",
    load: () => import("../commands/start.ts"),
  },
  {
    name: "relay",
    words: "JOB [ID]",
    summary: "Have the agent that runs this be the model; /skill-ledger-start uses it",
    details:
      "`relay find` and `relay draft ID` print a question in pages. Its answer goes to stdin " +
      "of the same command with --answer, and is checked and stored as for --with agent. " +
      "It starts no agent and sends nothing.",
    flags: {
      page: { value: "N", help: "Print this page of the question" },
      answer: { value: "KEY", help: "Read from stdin the answer to the question with this key" },
      project: { value: "NAME", help: "For find: only this project" },
      force: { help: "For draft: replace a draft that was edited" },
      json: JSON_FLAG,
    },
    example: "relay find --project shop",
    load: () => import("../commands/relay.ts"),
  },
];
