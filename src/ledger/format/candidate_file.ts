/**
 * A candidate as a markdown file for people. It is derived, so it is read back only to learn
 * whether it is current and whether someone edited it.
 *
 * @module
 */
import { hashOf } from "../../text/hash.ts";
import { generalise } from "../../detect/generalise/template.ts";
import type { Source } from "../../detect/generalise/template_steps.ts";
import { stepsOf } from "../../session/run.ts";
import { oneLine } from "../../text/shorten.ts";
import { STATUS_AFTER, type StatusKind } from "../records/decision.ts";
import type { Candidate } from "../derive/state.ts";
import { type Fields, inline, Malformed, readDocument, writeDocument } from "./front_matter.ts";
import { candidatePath, short } from "./paths.ts";
import { indented } from "./sections.ts";
import { foreignFields, OWN_FIELDS } from "./candidate_fields.ts";
import { type Member, startOf } from "../derive/member.ts";

/** How many occurrences a file compares. It bounds what a commit pays for each changed candidate. */
export const COMPARED = 5;
const MOST_STEPS = 30;
const MOST_RUNS = 20;

/** The fields that differ from what was written. */
export interface HandEdit {
  title?: string;
  status?: StatusKind;
  note?: string;
  fields?: Fields;
}

export interface CandidateFile {
  /** The hash of the `signatureOf` that it was written from. */
  state: string;
  edit?: HandEdit;
}

function headOf(candidate: Candidate): unknown[] {
  const { title, status, note, description, project, hint, into, fields } = candidate;
  return [title, status, note, description, project.name, hint, into, fields];
}

function memberText({ run, calls, turns }: Member): string {
  return `${run.blob}${run.path}${calls?.length ?? ""}${turns ? `:${turns}` : ""}`;
}

/** Everything that the file depends on. */
export function signatureOf(candidate: Candidate): string {
  return JSON.stringify([...headOf(candidate), candidate.members.map(memberText)]);
}

export function hasSameSignature(old: Candidate, now: Candidate): boolean {
  return old.members.length === now.members.length &&
    JSON.stringify(headOf(old)) === JSON.stringify(headOf(now)) &&
    old.members.every((one, at) =>
      one === now.members[at] || memberText(one) === memberText(now.members[at])
    );
}

/** One hash a field, so that an edit to a stale file changes only what the person changed. */
function fieldHashes(title: string, status: string, note: string, fields: Fields): string[] {
  return [title, status, note, JSON.stringify(fields)].map((text) => hashOf(text).slice(0, 6));
}

/** The steps of a lone occurrence, or those that at least half of several have. */
function stepsSection(latest: readonly Source[], all: number): string {
  const isLone = latest.length < 2;
  const steps = isLone
    ? latest.flatMap(stepsOf).filter(({ outcome }) => outcome !== "failed")
    : generalise(latest).steps.filter(({ runs }) => runs >= Math.max(2, latest.length / 2));
  const lines = steps.slice(0, MOST_STEPS).map((step) =>
    ("runs" in step ? `${step.runs} of ${latest.length}  ` : "") +
    oneLine(step.kind === "shell" ? step.text : `${step.tool} ${step.text}`, 120)
  );
  if (steps.length > MOST_STEPS) lines.push(`… and ${steps.length - MOST_STEPS} more`);
  const which = all > latest.length ? `the latest ${latest.length}` : "its";
  const heading = isLone ? "Steps" : `Steps that ${which} occurrences share`;
  return `## ${heading}\n\n${lines.length > 0 ? indented(lines.join("\n")) : "None."}\n\n`;
}

function bodyOf({ title, into, members }: Candidate, latest: readonly Source[]): string {
  const heading = `# ${inline(title)}\n\n`;
  if (into) return `${heading}Merged into [${short(into)}](../../${candidatePath(into)}).\n`;
  const runLines = members.slice(-MOST_RUNS).map((member) => {
    const { run, turns } = member;
    const what = turns ? `prompt ${turns.map((place) => place + 1).join(", ")}` : inline(run.title);
    return `- ${inline(startOf(member).slice(0, 10))} [${
      short(run.id)
    }](../../${run.path}) ${what}`;
  });
  if (members.length > MOST_RUNS) runLines.unshift(`- … ${members.length - MOST_RUNS} earlier`);
  const steps = stepsSection(latest, members.length);
  return `${heading}${steps}## Occurrences\n\n${runLines.join("\n")}\n`;
}

/** The pieces of a body, in this format and in format 1. */
const WRITTEN = [
  /^\s*# .*/,
  /^## Steps.*\n+(?: {4}.*\n|None\.\n)*/m,
  /^(?:## Occurrences|## Runs|- … \d+ earlier)$/gm,
  /^(?:- [^[\n]*|Merged into )\[[0-9a-f]+\]\(\.\.\/\.\.\/.*/gm,
];

/** What a person added to a body, told by its form alone. */
export function typedIn(body: string): string {
  return WRITTEN.reduce((text, piece) => text.replace(piece, ""), body);
}

/** `latest` are its last `COMPARED` occurrences, oldest first. */
export function writeCandidate(candidate: Candidate, latest: readonly Source[]): string {
  return withBody(candidate, bodyOf(candidate, latest));
}

/** Whether only the front matter differs, as after a change of status. */
export function hasSameBody(old: Candidate, now: Candidate): boolean {
  const { status, note, description, hint, fields } = now;
  return hasSameSignature({ ...old, status, note, description, hint, fields }, now);
}

/** The file for a candidate that has the same body as this one. It compares no runs. */
export function rewriteCandidate(candidate: Candidate, old: string): string {
  return withBody(candidate, readDocument(old).body.trimStart());
}

function withBody(candidate: Candidate, body: string): string {
  const { id, title, status, note, fields } = candidate;
  const own = {
    id,
    title,
    status,
    note,
    description: candidate.description || undefined,
    project: candidate.project.name,
    occurrences: candidate.members.length,
    hint: candidate.hint ?? undefined,
    into: candidate.into,
    hash: [...fieldHashes(title, status, note, fields), hashOf(signatureOf(candidate))].join("-"),
  };
  return writeDocument({ ...own, ...fields }, body);
}

function kindLeadingTo(status: string): StatusKind {
  const kinds = Object.keys(STATUS_AFTER) as StatusKind[];
  const kind = kinds.find((each) => STATUS_AFTER[each] === status || each === status);
  if (kind) return kind;
  throw new Malformed(`has a status that is none of ${Object.values(STATUS_AFTER).join(", ")}`);
}

/** `Status` means `status`, unless the file has both. */
function withOwnNames(fields: Fields): Fields {
  return Object.fromEntries(
    Object.entries(fields).map(([name, value]) => {
      const own = name.toLowerCase();
      return [OWN_FIELDS.has(own) && !Object.hasOwn(fields, own) ? own : name, value];
    }),
  );
}

function textIn(fields: Fields, name: string): string {
  const value = fields[name] ?? "";
  if (typeof value === "object") throw new Malformed(`has a "${name}" that needs quotes around it`);
  return String(value);
}

export function readCandidate(text: string): CandidateFile {
  const all = withOwnNames(readDocument(text).fields);
  const written = typeof all.hash === "string" ? all.hash.split("-") : [];
  if (written.length !== 5) throw new Malformed('has no valid "hash" field');
  const [title, note] = [textIn(all, "title"), textIn(all, "note")];
  const status = textIn(all, "status").trim().toLowerCase();
  const fields = foreignFields(all);
  const changed = fieldHashes(title, status, note, fields).map((hash, at) => hash !== written[at]);
  if (!changed.includes(true)) return { state: written[4] };
  const edit = {
    ...(changed[0] && { title }),
    ...(changed[1] && { status: kindLeadingTo(status) }),
    ...(changed[2] && { note }),
    ...(changed[3] && { fields }),
  };
  return { state: written[4], edit };
}
