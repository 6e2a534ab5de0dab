/** A run as a markdown file: its facts in the front matter, its turns in the body. @module */
import type { Run } from "../../session/run.ts";
import { PROMPT_ORIGINS, type Step, STEP_KINDS, type Turn } from "../../session/types.ts";
import {
  checkFields,
  inline,
  isCount,
  isFields,
  isId,
  isText,
  Malformed,
  oneOf,
  optional,
  readDocument,
  writeDocument,
} from "./front_matter.ts";
import { readSections, type Section, writeSection } from "./sections.ts";

const CHECKS = {
  id: isId,
  kind: oneOf("run", "sighting"),
  candidate: isId,
  title: isText,
  why: optional(isText),
  at: isText,
  agent: isText,
  session: isText,
  source: oneOf("transcript", "buffer", "dictation"),
  engine: isText,
  project: isText,
  keys: (keys: unknown): boolean => isFields(keys) && Object.values(keys).every(isText),
  turn: isCount,
  seen: isCount,
  recut: optional(isCount),
  reading: optional(isCount),
  after: optional(isText),
  clues: optional(isText),
  calls: isText,
};

/** Call ids are one string, since YAML parsers are slow on long lists. */
function joinCalls(calls: string[]): string {
  return calls.map((id) => id.replaceAll("%", "%25").replaceAll(" ", "%20")).join(" ");
}

function splitCalls(calls: string): string[] {
  return calls.split(" ").filter(Boolean)
    .map((id) => id.replaceAll("%20", " ").replaceAll("%25", "%"));
}

function* sectionsOf(turn: Turn): Generator<Section> {
  const facts = { origin: turn.origin, at: turn.at || undefined, mark: turn.mark || undefined };
  yield { level: 2, name: "Prompt", facts, text: turn.prompt };
  for (const { tool, kind, outcome, id, text, ...step } of turn.steps) {
    const refused = step.refused ? "yes" : undefined;
    const subagent = step.subagent ? "yes" : undefined;
    yield { level: 3, name: "Step", facts: { tool, outcome, refused, subagent, kind, id }, text };
    if (step.output) yield { level: 4, name: "Output", facts: {}, text: step.output };
  }
  if (turn.reply) yield { level: 3, name: "Reply", facts: {}, text: turn.reply };
}

/** The turns as they are stored, which is also how two views of a task are compared. */
export function writeTurns(turns: readonly Turn[]): string {
  return turns.flatMap((turn) => [...sectionsOf(turn)]).map(writeSection).join("\n");
}

export function writeRun(run: Run): string {
  const values = {
    ...run,
    why: run.why || undefined,
    recut: run.recut || undefined,
    calls: joinCalls(run.calls),
  };
  const fields = Object.keys(CHECKS).map((name) => [name, values[name as keyof typeof CHECKS]]);
  return writeDocument(
    Object.fromEntries(fields),
    `# ${inline(run.title)}\n\n${writeTurns(run.turns)}`,
  );
}

function stepOf({ facts, text }: Section): Step {
  if (facts.id === undefined || facts.tool === undefined) {
    throw new Malformed("has a step with no id or no tool");
  }
  return {
    id: facts.id,
    tool: facts.tool,
    kind: STEP_KINDS.find((kind) => kind === facts.kind) ?? "other",
    text,
    outcome: facts.outcome === "ok" || facts.outcome === "failed" ? facts.outcome : "unknown",
    ...(facts.refused && { refused: true }),
    ...(facts.subagent && { subagent: true }),
  };
}

function readTurns(body: string): Turn[] {
  const turns: Turn[] = [];
  for (const section of readSections(body)) {
    const { name, facts: { origin, at, mark }, text } = section;
    const turn = turns.at(-1);
    if (name === "Prompt") {
      const known = PROMPT_ORIGINS.find((each) => each === origin) ?? "typed";
      const extra = { ...(at && { at }), ...(mark && { mark }) };
      turns.push({ prompt: text, origin: known, ...extra, steps: [], reply: "" });
    } else if (name === "Step") turn?.steps.push(stepOf(section));
    else if (name === "Output" && turn?.steps.length) turn.steps.at(-1)!.output = text;
    else if (name === "Reply" && turn) turn.reply = text;
  }
  if (turns.length === 0) throw new Malformed("has no Prompt section");
  return turns;
}

export function readRun(text: string): Run {
  const { fields, body } = readDocument(text);
  checkFields(fields, CHECKS);
  const given = Object.keys(CHECKS).filter((name) => fields[name] !== undefined);
  const known = Object.fromEntries(given.map((name) => [name, fields[name]]));
  return {
    ...known,
    why: fields.why ?? "",
    recut: fields.recut ?? 0,
    calls: splitCalls(fields.calls as string),
    turns: readTurns(body),
  } as Run;
}
