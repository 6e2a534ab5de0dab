/** The page's routes for drafts: list, read, write, revise and answer. @module */
import { renameDraft } from "../../guide/draft.ts";
import type { Candidate } from "../../ledger/derive/state.ts";
import { findCandidate } from "../../ledger/lookup.ts";
import { draftOwner } from "../../ledger/format/paths.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { listed, type Row, rowOf } from "../../ledger/views/rows.ts";
import { evidenceOf } from "../../skill/draft/annotate.ts";
import { answerQuestions } from "../../skill/draft/answers/record.ts";
import { readSkill, type Skill, skillProblems } from "../../skill/document/read.ts";
import { type DraftPlan, planDraft, runDraft, WRITERS } from "../../skill/draft/write.ts";
import { draftOf } from "../../skill/draft/stored.ts";
import { describeEvidence, type Evidence, isInDoubt } from "../../skill/check/evidence.ts";
import { type Finding, findingsIn } from "../../skill/check/findings.ts";
import { type Survey, survey } from "../../skill/installed/inventory.ts";
import { installsOf, sourceOf } from "../../skill/installed/installs.ts";
import { planRevision, type RevisionPlan, runRevision } from "../../skill/draft/revise.ts";
import { type Revision, revisionsOf } from "../../skill/draft/revisions.ts";
import type { Declined, Written } from "../../skill/draft/save.ts";
import { subjectIn } from "../../skill/draft/read_candidate.ts";
import { UserError } from "../../system/errors.ts";
import { type Call, checkPreviewHash, previewHash, type Task } from "../call.ts";
import { hostWithAgent, type Preview } from "./models.ts";

export interface DraftRow extends Row {
  /** `null` until there is a draft. */
  name: string | null;
  questions: number;
  /** It was installed on this machine, and is still there. */
  installed: boolean;
  /** It was installed on this machine, and its folder has since been deleted. */
  gone: boolean;
}

export interface Proof extends Evidence {
  text: string;
  doubtful: boolean;
}

export interface DraftView extends DraftRow {
  draft:
    | null
    | Pick<Skill, "description" | "body" | "questions"> & {
      path: string;
      text: string;
      edited: boolean;
      evidence: Proof[];
      problems: string[];
      findings: Finding[];
    };
}

/** A draft that a person broke is still shown, with its problems. */
function parsed(text: string): Skill | null {
  try {
    return readSkill(text);
  } catch {
    return null;
  }
}

function draftRow(
  ledger: Ledger,
  { skills }: Survey,
  candidate: Candidate,
  text: string | null,
): DraftRow {
  const skill = text === null ? null : parsed(text);
  const last = installsOf(candidate).findLast(({ machine }) => machine === ledger.identity.machine);
  const isThere = skills.some((each) => sourceOf(ledger.state, each) === candidate);
  return {
    ...rowOf(candidate, ledger.settings.recurrence),
    name: text === null ? null : skill?.name ?? "",
    questions: skill?.questions.length ?? 0,
    installed: last?.kind === "install" && isThere,
    gone: last?.kind === "install" && !isThere,
  };
}

/** The candidates that have a draft, or are promoted and wait for one. */
export function inDrafting({ state, store }: Ledger): Candidate[] {
  const owners = [...store.files.keys()].flatMap((path) => draftOwner(path) ?? []);
  const drafted = new Set(owners.map((id) => state.groups.leader(id)));
  return listed(state).filter(({ id, status }) => status === "promoted" || drafted.has(id));
}

export function list({ reader }: Call): Promise<DraftRow[]> {
  return reader.read(async (ledger) => {
    const found = await survey(ledger);
    return Promise.all(
      inDrafting(ledger).map(async (candidate) =>
        draftRow(ledger, found, candidate, (await draftOf(ledger, candidate))?.text ?? null)
      ),
    );
  });
}

export function detail({ reader, id }: Call): Promise<DraftView> {
  return reader.read(async (ledger) => {
    const subject = await subjectIn(ledger, id);
    const { draft: text, dir, path, edited, settings } = subject;
    const row = draftRow(ledger, await survey(ledger), findCandidate(ledger.state, id), text);
    if (text === null) return { ...row, draft: null };
    const skill = parsed(text);
    const { description = "", body = text, questions = [] } = skill ?? {};
    const evidence = (skill ? evidenceOf(text, subject) : [])
      .map((each) => ({ ...each, text: describeEvidence(each), doubtful: isInDoubt(each) }));
    const problems = [
      ledger.problems.get(path) ?? [],
      skillProblems(text, undefined, settings.scrub),
    ]
      .flat();
    const draft = { path: `${dir}/${path}`, text, description, body, questions, edited };
    const findings = skill ? findingsIn(text, subject) : [];
    return { ...row, draft: { ...draft, evidence, problems, findings } };
  });
}

export function revisions({ reader, id }: Call): Promise<Revision[]> {
  return reader.read((ledger) => revisionsOf(ledger, findCandidate(ledger.state, id)));
}

async function draftPlan(task: Task): Promise<DraftPlan> {
  const { id, fields } = task;
  const writer = fields.oneOf("writer", WRITERS);
  const plan = await planDraft(
    writer === "agent" ? await hostWithAgent(task) : task.host,
    task,
    id,
    {
      writer,
      name: fields.optional("name") || undefined,
      note: fields.optional("note"),
      force: fields.flag("force"),
    },
  );
  if (plan.refusal) throw new UserError(plan.refusal);
  return plan;
}

async function revisionPlan(task: Task): Promise<RevisionPlan> {
  return planRevision(await hostWithAgent(task), task, task.id, task.fields.text("instruction"));
}

function resultOf(outcome: Written | Declined): string {
  if ("declined" in outcome) throw new UserError(`The agent declined: ${outcome.declined}`);
  return outcome.commit ? `Wrote the draft of ${outcome.name}.` : "The draft is up to date.";
}

export async function previewDraft(task: Task): Promise<Preview> {
  const { sending, labelsOnly } = await draftPlan(task);
  const note = labelsOnly
    ? "This model is small, so code writes the steps and the model only labels them."
    : "If code finds fault with the reply, this is sent once more, with the reply and the findings.";
  return { sending, notes: [note], seal: previewHash(sending) };
}

export async function write(task: Task): Promise<string> {
  const plan = await draftPlan(task);
  if (plan.sending) checkPreviewHash(task.fields, plan.sending);
  task.progress("Writing…");
  const result = resultOf(await runDraft(task.host, task, plan));
  if (plan.poor) task.warn(plan.poor);
  return result;
}

export async function previewRevision(task: Task): Promise<Preview> {
  const { sending } = await revisionPlan(task);
  return { sending, seal: previewHash(sending) };
}

export async function revise(task: Task): Promise<string> {
  const plan = await revisionPlan(task);
  checkPreviewHash(task.fields, plan.sending);
  return resultOf(await runRevision(task.host, task, plan));
}

export async function answer({ reader, id, fields }: Call): Promise<void> {
  const reply = { question: fields.text("question"), answer: fields.text("answer") };
  await reader.change((ledger) => answerQuestions(ledger, id, [reply]));
}

export async function rename({ reader, id, fields }: Call): Promise<void> {
  await reader.change((ledger) => renameDraft(ledger, id, fields.text("name").trim()));
}
