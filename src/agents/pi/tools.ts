/** Maps pi's tool calls and results to steps. @module */
import type { Scrub, Step } from "../../session/types.ts";
import { rowOf, stringOf } from "../reading/json.ts";
import { type Result, stepReader } from "../reading/steps.ts";

const readStep = stepReader({
  tools: {
    bash: ["shell", "command"],
    powershell: ["shell", "command"],
    read: ["read", "path", "file_path"],
    edit: ["edit", "path", "file_path"],
    write: ["write", "path", "file_path"],
    grep: ["search", "pattern", "path"],
    find: ["search", "pattern", "path"],
    ls: ["search", "path"],
    skill: ["skill", "name"],
    subagent: ["agent", "agent"],
  },
  bookkeeping: /^(?:codemode|tool_search|todo|question|questionnaire)$/,
});

/** pi has no tool for skills: the model uses one by reading its file. */
const SKILL_FILE = /(?:^|[\\/])skills[\\/](?:.*[\\/])?([\w.-]{1,64})[\\/]SKILL\.md$/;

export function stepOf(id: string, name: unknown, input: unknown, scrub: Scrub): Step {
  const skill = name === "read" && SKILL_FILE.exec(stringOf(rowOf(input).path).slice(-1000))?.[1];
  if (!skill) return readStep(id, name, input, scrub);
  return { ...readStep(id, "skill", { name: skill }, scrub), tool: "read" };
}

const ABORTED = /(?:^|\n)(?:Command|Operation) aborted$/;
const NOT_RUN =
  /^(?:Tool execution was blocked|Blocked by user|Skipped due to queued user message)/;
const EXIT_CODE = /(?:^|\n)Command exited with code -?\d+$/;

export function resultOf(told: string, isError: boolean): Result {
  if (!isError) return { output: told === "(no output)" ? "" : told, failed: false };
  return {
    output: told.replace(EXIT_CODE, "").trim() || told,
    failed: true,
    refused: NOT_RUN.test(told),
    unfinished: ABORTED.test(told.slice(-100)),
  };
}
