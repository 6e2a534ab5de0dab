/** Commits a draft to the ledger, unless the stored one changed while this one was written. @module */
import { dirname } from "@std/path";
import { subjectOf } from "../../ledger/decide.ts";
import { type Intent, ofKind } from "../../ledger/records/decision.ts";
import { isAmongTurns } from "../../ledger/records/turn_head.ts";
import { findCandidate } from "../../ledger/lookup.ts";
import { draftPath, short } from "../../ledger/format/paths.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { withLedger } from "../../ledger/open.ts";
import { UserError } from "../../system/errors.ts";
import { writeWhole } from "../../system/files.ts";
import { dataFolder, type Host } from "../../system/host.ts";
import { evidenceOf } from "./annotate.ts";
import { type Question, readSkill, skillProblems } from "../document/read.ts";
import { draftOf } from "./stored.ts";
import type { Evidence } from "../check/evidence.ts";
import { type Finding, findingsIn } from "../check/findings.ts";
import { scriptsNamedIn } from "./scripts.ts";
import type { Subject } from "./read_candidate.ts";

export interface Listener {
  warn(text: string): void;
  /** Called with what is being waited for. */
  progress?(text: string): void;
}

export interface Written {
  id: string;
  /** The draft's file, as an absolute path. */
  path: string;
  name: string;
  before: string | null;
  text: string;
  /** `null` when nothing was written. */
  commit: string | null;
  evidence: Evidence[];
  questions: Question[];
  findings: Finding[];
  /** The files that go beside it, by their paths in its folder. */
  scripts: Record<string, string>;
}

export interface Declined {
  id: string;
  declined: string;
}

export interface Saving {
  verb: string;
  note?: string;
  decisions?: Intent[];
}

/** Describes the text as a draft, and stores nothing. Throws `UserError` if it breaks the format or holds a secret. */
export function written(subject: Subject, text: string): Written {
  const [problem] = skillProblems(text, undefined, subject.settings.scrub);
  if (problem) throw new UserError(`The draft was not written. ${problem}`);
  const { name, questions } = readSkill(text);
  const { id, dir, path, draft: before } = subject;
  const evidence = evidenceOf(text, subject);
  const scripts = scriptsNamedIn(text, subject.runs);
  const checks = { evidence, questions, findings: findingsIn(text, subject) };
  return { id, path: `${dir}/${path}`, name, before, text, commit: null, ...checks, scripts };
}

export async function commitDraft(
  ledger: Ledger,
  subject: Subject,
  text: string,
  { verb, note, decisions }: Saving,
): Promise<Written> {
  const candidate = findCandidate(ledger.state, subject.id);
  const forgotten = ofKind(ledger.state.decisions, "forget").flatMap(({ turns = [] }) => turns);
  if (decisions?.flatMap(({ sources = [] }) => sources).some(isAmongTurns(forgotten))) {
    throw new UserError("Some of that work was forgotten while this was written; run it again.");
  }
  // A new draft goes under the candidate's own id, so the drafts of its aliases stay.
  const path = verb === "draft" ? draftPath(candidate.id) : subject.path;
  const result = written({ ...subject, path }, text);
  if (((await draftOf(ledger, candidate))?.text ?? null) !== subject.draft) {
    const aside = `${dataFolder(ledger.host, "cache")}/unsaved-${short(subject.id)}.md`;
    writeWhole(aside, text);
    throw new UserError(
      `The draft changed while the new one was being written, so it was left as it is; the new text is in ${aside}.`,
    );
  }
  if (text === await ledger.store.text(path)) return result;
  // A script that is there already may have been edited.
  const scripts = Object.entries(result.scripts)
    .map(([name, script]): [string, string] => [`${dirname(path)}/${name}`, script])
    .filter(([file]) => !ledger.store.files.has(file));
  const message = { subject: subjectOf(verb, candidate), body: note, candidates: [candidate.id] };
  return {
    ...result,
    commit: await ledger.commit({ ...message, decisions, files: [[path, text], ...scripts] }),
  };
}

export async function recordDecline(
  host: Host,
  { warn }: Listener,
  subject: Subject,
  declined: string,
): Promise<Declined> {
  const { id } = subject;
  const sources = [...new Set(Object.values(subject.sources).flat())];
  await withLedger(host, warn, (ledger) =>
    ledger.commit({
      subject: subjectOf("decline", subject),
      body: declined,
      candidates: [id],
      decisions: [{ kind: "decline", candidate: id, by: "auto", note: declined, sources }],
    }));
  return { id, declined };
}
