/** A decision as a markdown file: its facts in the front matter, its note in the body. @module */
import { WORTHS } from "../../detect/find/finding.ts";
import { type Decision, type Facts, FINDERS } from "../records/decision.ts";
import { sentenceOf } from "./decision_sentence.ts";
import {
  type Check,
  checkFields,
  inline,
  isCount,
  isFields,
  isId,
  isText,
  listOf,
  MOST_DEPTH,
  oneOf,
  optional,
  readDocument,
  writeDocument,
} from "./front_matter.ts";
import { readSections, writeSection } from "./sections.ts";

const STAMP = {
  id: isId,
  kind: isText,
  clock: isCount,
  at: isText,
  by: oneOf("person", "auto"),
  who: isText,
  machine: isText,
  candidate: optional(isId),
  sources: optional(listOf(isText)),
};

const ids = listOf(isId);
const texts = listOf(isText);
const isPart: Check = (part) => isFields(part) && isId(part.run) && texts(part.calls);
const someIds: Check = (value) => ids(value) && (value as string[]).length > 0;
const STATUS = {
  candidate: isId,
  after: ids,
  runs: optional(ids),
  occurrences: optional(isCount),
  skill: optional(isText),
};

const BY_KIND: Record<Facts["kind"], Record<string, Check>> = {
  promote: STATUS,
  dismiss: STATUS,
  reopen: STATUS,
  park: STATUS,
  expire: STATUS,
  merge: { candidates: someIds },
  split: { candidate: isId, into: someIds, runs: optional(ids), step: optional(isCount) },
  procedure: { candidate: isId, title: isText, parts: listOf(isPart) },
  occurrences: {
    candidate: isId,
    finder: optional(oneOf(...FINDERS)),
    add: optional(texts),
    remove: optional(texts),
    title: optional(isText),
    worth: optional(oneOf(...WORTHS)),
    strength: optional(isCount),
    skill: optional(isText),
  },
  rule: {
    candidate: isId,
    finder: oneOf(...FINDERS),
    add: optional(texts),
    remove: optional(texts),
    best: optional(isText),
    strength: optional(isCount),
  },
  adopt: {
    candidate: isId,
    scope: oneOf("project", "user"),
    removed: optional((value) => value === true),
  },
  pass: { finder: oneOf(...FINDERS), turns: isText },
  rename: { candidate: isId, title: optional(isText), description: optional(isText) },
  hint: { candidate: isId, hint: oneOf("method", "one-off") },
  annotate: { candidate: isId, fields: isFields },
  alias: { projects: texts, name: optional(isText) },
  undo: { decisions: ids, runs: texts, commit: optional(isText) },
  forget: {
    calls: texts,
    sessions: texts,
    projects: texts,
    gone: optional(texts),
    drafts: optional(texts),
    turns: optional(texts),
    procedures: optional(texts),
    rules: optional(texts),
    epoch: optional(isCount),
  },
};

export function writeDecision(decision: Decision): string {
  const { id, kind, clock, at, by, who, machine, note, ...facts } = decision;
  const body = note ? `\n${writeSection({ level: 2, name: "Note", facts: {}, text: note })}` : "";
  const fields = { id, kind, ...facts, clock, at, by, who, machine };
  const sentence = sentenceOf(decision);
  return writeDocument(fields, `# ${inline(kind)}\n${sentence && `\n${sentence}\n`}${body}`);
}

export function readDecision(text: string): Decision {
  // An annotation holds a candidate's fields one level further down.
  const { fields, body } = readDocument(text, MOST_DEPTH + 1);
  checkFields(fields, STAMP);
  const kind = fields.kind as Facts["kind"];
  if (Object.hasOwn(BY_KIND, kind)) checkFields(fields, BY_KIND[kind]);
  const note = readSections(body).find((section) => section.name === "Note")?.text ?? "";
  return { ...fields, note } as Decision;
}
