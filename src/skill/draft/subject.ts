/** Reads the candidate that a draft is about: its runs, its answers and its present draft. @module */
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

/** What a draft is written from. */
export interface Source {
  id: string;
  title: string;
  description?: string;
  project?: string;
  /** Oldest first. */
  runs: Run[];
  answers?: Answered[];
}

/** A `Source` with its place in the ledger, read at once so that no lock is held while a model works. */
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

/** Git's id for the text, by which a decision names the draft that it wrote. */
export function blobIdOf(text: string): string {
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
  const current = draft && blobIdOf(draft.text);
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
      !fieldsOf(candidate, "draft", "answer").some(({ blob }) => blob === current),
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
