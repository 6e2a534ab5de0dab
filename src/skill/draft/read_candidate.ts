/** Reads the candidate that a draft is about: its runs, its answers and its present draft. @module */
import type { Candidate } from "../../ledger/derive/state.ts";
import { findCandidate } from "../../ledger/lookup.ts";
import { draftPath, short } from "../../ledger/format/paths.ts";
import { blobId } from "../../ledger/git/repo.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { promptsOf, type Run } from "../../session/run.ts";
import type { Turn } from "../../session/types.ts";
import { UserError } from "../../system/errors.ts";
import type { Settings } from "../../system/settings.ts";
import { type AlreadyWritten, alreadyWritten } from "./already_written.ts";
import { installsOf } from "../installed/installs.ts";
import { turnIdsOf } from "../../ledger/derive/member.ts";
import { draftings, turnsAfter } from "../../ledger/quoting.ts";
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
  /** For each run, the turn after it in its session, if there is one. */
  nextTurns?: (Turn | undefined)[];
  /** Every run of the project. They are read on the first call, since few drafts need them. */
  projectRuns?: () => Run[];
  written?: AlreadyWritten;
  answers?: Answered[];
}

/** A `Source` with its place in the ledger, read at once so that no lock is held while a model works. */
export interface Subject extends Source {
  answers: Answered[];
  written: AlreadyWritten;
  settings: Settings;
  /** The ledger's folder, and the draft's file inside it, whether or not that exists. */
  dir: string;
  path: string;
  draft: string | null;
  /** The draft holds work that drafting again would lose: an edit by hand, or a revision. */
  edited: boolean;
  /** Who wrote the present draft, and the note that they were given. */
  writer?: string;
  note?: string;
  wasInstalled: boolean;
  /** Ids of the turns of `runs`, of `nextTurns`, and of those that the present draft may quote. */
  sources: Record<"own" | "next" | "drafted", string[]>;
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

function projectRunsOf({ state, readRun }: Ledger, { project }: Candidate): () => Run[] {
  let runs: Run[] | undefined;
  return () =>
    runs ??= [...state.counted.values()].map(({ run }) => run)
      .filter((run) => state.projects.of(run) === project).map(readRun);
}

export async function subjectIn(ledger: Ledger, id: string): Promise<Subject> {
  const candidate = findCandidate(ledger.state, id);
  const draft = await draftOf(ledger, candidate);
  const current = draft && blobIdOf(draft.text);
  const drafted = draft && fieldsOf(candidate, "draft").at(-1);
  const members = candidate.members.slice(-MOST_RUNS);
  const next = turnsAfter(ledger.state, members);
  return {
    id: candidate.id,
    title: candidate.title,
    description: candidate.description,
    project: candidate.project.name,
    runs: ledger.runsOf(candidate, MOST_RUNS),
    nextTurns: next.map((turn) => turn && ledger.readRun(turn.run).turns[turn.place]),
    sources: {
      own: members.flatMap(turnIdsOf),
      next: next.flatMap((turn) => turn?.run.turnHeads[turn.place]?.id ?? []),
      drafted: [...new Set(draftings(candidate.decisions).flatMap(({ sources = [] }) => sources))],
    },
    projectRuns: projectRunsOf(ledger, candidate),
    written: await alreadyWritten(ledger, candidate),
    answers: answersOf(candidate),
    writer: drafted ? String(drafted.writer) : undefined,
    note: drafted?.note ? String(drafted.note) : undefined,
    wasInstalled: installsOf(candidate).length > 0,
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
