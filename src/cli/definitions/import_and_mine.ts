/** Names, flags and help of the commands that read history: import, cut, projects, mine. @module */
import { APPLY_FLAG, type Command, ENGINE_FLAG, JSON_FLAG } from "../command.ts";

export const IMPORT_AND_MINE: Command[] = [
  {
    name: "import",
    words: "[PATH…]",
    summary: "Read old transcripts into the ledger",
    details:
      "With no path, it reads the agents' own folders. It is safe to interrupt and to repeat.",
    flags: {
      project: { value: "NAME", help: "File everything under this one project" },
      since: { value: "WHEN", help: "Only sessions since a date (2026-03-01) or an age (30d)" },
      "dry-run": { help: "Count what is new, and store nothing" },
      engine: ENGINE_FLAG,
      json: JSON_FLAG,
    },
    example: "import --since 30d",
    load: () => import("../commands/import.ts"),
  },
  {
    name: "cut",
    words: "FILE",
    summary: "Show the tasks in one transcript, and store nothing",
    flags: {
      why: { help: "Give the evidence at each prompt" },
      engine: ENGINE_FLAG,
      json: JSON_FLAG,
    },
    example: "cut session.jsonl --why",
    load: () => import("../commands/cut.ts"),
  },
  {
    name: "projects",
    words: "[join PROJECT…]",
    summary: "List the projects, or join those that are really one",
    details: "Name a project by its name or its id. Joining one project with --name renames it.",
    flags: {
      name: { value: "NAME", help: "The joined project's name; the default is the first one's" },
      json: JSON_FLAG,
    },
    example: "projects join shop shop-hotfix",
    load: () => import("../commands/projects.ts"),
  },
  {
    name: "mine",
    summary: "Find procedures and rules, with a model or without",
    details:
      "Without a model, it finds steps that recur inside longer tasks. With one, the model groups " +
      "your requests by their meaning; the dry run shows what would be sent. " +
      "It is safe to interrupt and to repeat.",
    flags: {
      with: { value: "WHO", help: "Who finds: builtin (the default), ollama or agent" },
      again: { help: "Also send the turns that a model has already read" },
      timeout: { value: "SECONDS", help: "How long to wait for each answer of a model" },
      project: { value: "NAME", help: "Only this project" },
      "min-support": { value: "N", help: "In how many runs a procedure must occur (default 3)" },
      "max-span": {
        value: "N",
        help: "Over how many steps it may stretch, not counting reading (default 40)",
      },
      apply: APPLY_FLAG,
      json: JSON_FLAG,
    },
    example: "mine --apply",
    load: () => import("../commands/mine.ts"),
  },
];
