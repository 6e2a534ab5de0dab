/** A draft as a person reviews it before installing, and giving it another name. @module */
import type { Ledger } from "../ledger/ledger.ts";
import { findingsIn } from "../skill/check/findings.ts";
import {
  isSkillName,
  NAME_RULE,
  type Question,
  readSkill,
  skillProblems,
} from "../skill/document/read.ts";
import { skillText } from "../skill/document/write.ts";
import { existingDraft, subjectIn } from "../skill/draft/read_candidate.ts";
import { commitDraft } from "../skill/draft/save.ts";
import { UsageError } from "../system/errors.ts";

export interface Draft {
  path: string;
  text: string;
  name: string;
  /** It cannot be installed while any is open. */
  questions: Question[];
  /** Where it may be untrue to the records. */
  findings: string[];
  /** Why it is no valid skill, as after a slip in an editor. */
  problem?: string;
}

export async function readDraft(ledger: Ledger, id: string): Promise<Draft> {
  const subject = await subjectIn(ledger, id);
  const file = { path: `${subject.dir}/${subject.path}`, text: existingDraft(subject) };
  const [problem] = skillProblems(file.text, undefined, subject.settings.scrub);
  if (problem) return { ...file, name: "the draft", questions: [], findings: [], problem };
  const { name, questions } = readSkill(file.text);
  const findings = findingsIn(file.text, subject).map(({ text }) => text);
  return { ...file, name, questions, findings };
}

/** It asks no model, and changes nothing else. */
export async function renameDraft(ledger: Ledger, id: string, name: string): Promise<void> {
  if (!isSkillName(name)) {
    throw new UsageError(`"${name}" is no name for a skill; use ${NAME_RULE}.`);
  }
  const subject = await subjectIn(ledger, id);
  const { fields, body } = readSkill(existingDraft(subject));
  const saving = { verb: "revise", note: `Named ${name}.` };
  await commitDraft(ledger, subject, skillText({ ...fields, name }, body), saving);
}
