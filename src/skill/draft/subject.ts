/** All that drafting needs to know of a candidate, read in one go so that the lock can be let go. @module */
import type { Candidate } from "../../ledger/derive/state.ts";
import { findCandidate } from "../../ledger/lookup.ts";
import { draftPath, short } from "../../ledger/format/paths.ts";
import { blobId } from "../../ledger/git/repo.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { promptsOf, type Run } from "../../session/run.ts";
import { UserError } from "../../system/errors.ts";
import type { Settings } from "../../system/settings.ts";
import { draftOf } from "./stored.ts";

/** An answer that a person gave, as its decision holds it. */
export interface Answered {
  question: string;
  answer: string;
  /** The commands that it vouches for. */
  commands: string[];
}

export interface Source {
  id: string;
  title: string;
  description?: string;
  project?: string;
  /** Oldest first. */
  runs: Run[];
  answers?: Answered[];
}

export interface Subject extends Source {
  answers: Answered[];
  settings: Settings;
  /** The ledger's folder, and the draft's file inside it, whether or not that exists. */
  dir: string;
  path: string;
  draft: string | null;
  /** The draft holds work that drafting again would lose: an edit by hand, or a revision. */
  edited: boolean;
}

/** More would add little, and every one of them is read and compared. */
const MOST_RUNS = 60;

export function digestOf(text: string): string {
  return blobId(new TextEncoder().encode(text));
}

function fieldsOf(candidate: Candidate, ...kinds: string[]): Record<string, unknown>[] {
  return candidate.decisions.filter(({ kind }) => kinds.includes(kind)).map((each) => ({
    ...each,
  }));
}

function answersOf(candidate: Candidate): Answered[] {
  return fieldsOf(candidate, "answer").map(({ question, answer, commands }) => ({
    question: String(question ?? ""),
    answer: String(answer ?? ""),
    commands: Array.isArray(commands) ? commands.map(String) : [],
  }));
}

export async function subjectIn(ledger: Ledger, id: string): Promise<Subject> {
  const candidate = findCandidate(ledger.state, id);
  const draft = await draftOf(ledger, candidate);
  const digest = draft && digestOf(draft.text);
  return {
    id: candidate.id,
    title: candidate.title,
    description: candidate.description,
    project: candidate.project.name,
    runs: ledger.runsOf(candidate, MOST_RUNS),
    answers: answersOf(candidate),
    settings: ledger.settings,
    dir: ledger.dir,
    path: draft?.path ?? draftPath(candidate.id),
    draft: draft?.text ?? null,
    edited: draft !== null &&
      !fieldsOf(candidate, "draft", "answer").some(({ blob }) => blob === digest),
  };
}

export function existingDraft({ id, draft }: Subject): string {
  if (draft !== null) return draft;
  throw new UserError(
    `${short(id)} has no draft; write one with \`skill-ledger draft ${short(id)} --apply\`.`,
  );
}

/** A test of whether the person has vouched for a command, in an answer or by dictating it. */
export function confirmedBy({ runs, answers = [] }: Source): (command: string) => boolean {
  const answered = new Set(answers.flatMap(({ commands }) => commands));
  const dictated = runs.filter(({ source }) => source === "dictation").flatMap(promptsOf).join(
    "\n",
  );
  const plain = (text: string): string => ` ${text.replace(/[\s`]+/g, " ").trim()} `;
  return (command) => answered.has(command) || plain(dictated).includes(plain(command));
}
