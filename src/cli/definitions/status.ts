/** Names, flags and help of the commands that change a candidate's status or hint. @module */
import { APPLY_FLAG, type Command, ENGINE_FLAG, JSON_FLAG, NOTE_FLAG } from "../command.ts";

const flags = { note: NOTE_FLAG, json: JSON_FLAG };

export const STATUS: Command[] = [
  {
    name: "promote",
    words: "ID",
    summary: "Mark a candidate as worth a skill, or a rule as worth keeping",
    flags: {
      "skill-path": { value: "PATH", help: "Record a skill that you already wrote for it" },
      ...flags,
    },
    example: 'promote 3fa91c07 --note "We do this every week"',
    load: async () => (await import("../commands/decide.ts")).statusCommand("promote"),
  },
  {
    name: "dismiss",
    aliases: ["ignore"],
    words: "ID",
    summary: "Take a candidate or a rule off the list; it keeps counting",
    flags,
    example: 'dismiss 3fa91c07 --note "CI does this now"',
    load: async () => (await import("../commands/decide.ts")).statusCommand("dismiss"),
  },
  {
    name: "reopen",
    words: "ID",
    summary: "Make a candidate or a rule open again",
    flags,
    example: "reopen 3fa91c07",
    load: async () => (await import("../commands/decide.ts")).statusCommand("reopen"),
  },
  {
    name: "sift",
    words: "[ID…]",
    summary: "Tell methods from one-offs among candidates seen once",
    details: "Hints only order the list. A parked candidate comes back when it is seen again.",
    flags: {
      park: { help: "Also park the one-offs" },
      apply: APPLY_FLAG,
      model: { value: "NAME", help: "The Ollama model to ask" },
      engine: ENGINE_FLAG,
      json: JSON_FLAG,
    },
    example: "sift --park",
    load: () => import("../commands/sift.ts"),
  },
  {
    name: "expire",
    summary: "Set aside candidates that are not ready and have gone quiet",
    details: "Nothing is deleted, and an expired candidate comes back when it is seen again.",
    flags: {
      days: { value: "N", help: "Quiet for this many days (default: the ttl_days setting)" },
      json: JSON_FLAG,
    },
    example: "expire --days 60",
    load: () => import("../commands/expire.ts"),
  },
];
