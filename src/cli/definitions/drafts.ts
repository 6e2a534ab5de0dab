/** Names, flags and help of the commands that write and check a draft. @module */
import { APPLY_FLAG, type Command, type Flag, JSON_FLAG } from "../command.ts";

const AGENT_FLAGS: Record<string, Flag> = {
  cwd: { value: "DIR", help: "Run the agent in this folder, not in an empty temporary one" },
  timeout: { value: "SECONDS", help: "How long to wait for the agent or the model" },
  apply: APPLY_FLAG,
  json: JSON_FLAG,
};
const NAME_FLAG: Flag = { value: "NAME", help: "The skill's name" };

export const DRAFTS: Command[] = [
  {
    name: "draft",
    words: "ID",
    summary: "Write a SKILL.md from a candidate's runs",
    details: "The draft stays in the ledger, where no agent loads it.",
    flags: {
      with: { value: "WRITER", help: "builtin, ollama or agent (default: the engine in use)" },
      name: NAME_FLAG,
      note: { value: "TEXT", help: "Something that the draft should take into account" },
      force: { help: "Replace a draft that was edited, revised or written by a model" },
      whole: { help: "Have even a small Ollama model write the whole skill" },
      ...AGENT_FLAGS,
    },
    example: "draft 3fa91c07 --with builtin --apply",
    load: () => import("../commands/draft.ts"),
  },
  {
    name: "answer",
    words: "ID",
    summary: "Answer a draft's open questions",
    details:
      "On a terminal it asks them; elsewhere, without an answer, it lists them. It needs no model.",
    flags: {
      question: {
        value: "N",
        help: "Which question; may be repeated (default: from the first on)",
      },
      text: { value: "TEXT", help: "Your answer; one for each --question" },
      pick: { value: "N", help: "Take this suggested answer; one for each --question" },
      json: JSON_FLAG,
    },
    example: 'answer 3fa91c07 --question 1 --text "Only on Fridays"',
    load: () => import("../commands/answer.ts"),
  },
  {
    name: "revise",
    words: "ID",
    summary: "Have your agent change a draft",
    flags: { instruction: { value: "TEXT", help: "What to change" }, ...AGENT_FLAGS },
    example: 'revise 3fa91c07 --instruction "Run the tests first" --apply',
    load: () => import("../commands/revise.ts"),
  },
  {
    name: "check",
    words: "[PATH]",
    summary: "Check a draft or any skill against the format, the runs and this machine",
    details: "Exits 1 for a broken rule, a secret, or a missing program or MCP server.",
    flags: {
      id: {
        value: "ID",
        help: "This candidate's draft; with a skill, the runs to check it against",
      },
      name: { value: "NAME", help: "An installed skill" },
      "skills-dir": { value: "DIR", help: "Look for --name in this folder" },
      triggers: { help: "Ask a model whether your real prompts would choose it" },
      with: { value: "MODEL", help: "For --triggers: agent (the default) or ollama" },
      timeout: AGENT_FLAGS.timeout,
      apply: APPLY_FLAG,
      json: JSON_FLAG,
    },
    example: "check --id 3fa91c07",
    load: () => import("../commands/check.ts"),
  },
  {
    name: "dictate",
    summary: "Record a procedure that you describe in words",
    details: "It is ready to draft at once. Put commands in backticks.",
    flags: {
      text: { value: "TEXT", help: "The procedure (default: read from stdin)" },
      title: { value: "TEXT", help: "Its title" },
      project: { value: "NAME", help: "File it under this project, not the current folder's" },
      json: JSON_FLAG,
    },
    example: 'dictate --title "Rotate the keys" < steps.md',
    load: () => import("../commands/dictate.ts"),
  },
  {
    name: "scaffold",
    words: "ID",
    summary: "Print the draft that code alone writes, and store nothing",
    flags: {
      name: NAME_FLAG,
      description: { value: "TEXT", help: "The skill's description" },
      answers: { value: "JSON", help: 'Answers by question number or text, as {"1": "Always"}' },
      out: { value: "FILE", help: "Write it to this new file" },
      json: JSON_FLAG,
    },
    example: "scaffold 3fa91c07 --name release",
    load: () => import("../commands/scaffold.ts"),
  },
];
