/**
 * The pass for a model that cannot group: it names the builtin finder's groups, or moves them up and
 * down the list, or both. They stay the builtin finder's, which goes on regrouping them.
 *
 * @module
 */
import { type Line, sessionsIn, turnsOf, wordsIn } from "../../../detect/find/model/digest.ts";
import { asOneTitle } from "../../../detect/find/model/groups.ts";
import { turnIdsOf } from "../../../ledger/derive/member.ts";
import type { Project } from "../../../ledger/derive/projects.ts";
import { type Candidate, isReady, isTouched, judgementOf } from "../../../ledger/derive/state.ts";
import type { FollowUp, Ledger } from "../../../ledger/ledger.ts";
import { type Intent, ofKind } from "../../../ledger/records/decision.ts";
import { type JudgeAnswer, judgeQuestion, namesThem } from "../../../model/find/judge_question.ts";
import type { FindingJob } from "../../../model/ollama/fitness/result.ts";
import { readRequests } from "../requests.ts";
import { proceduresOf } from "../targets.ts";
import { promptReader } from "./history.ts";
import type { Asking, Result, Work } from "./work.ts";

interface Subject {
  candidate: Candidate;
  lines: Line[];
}

const MOST_GROUPS = 30;
const MOST_REQUESTS = 6;
/** What a model's yes adds to a group's strength. */
const RAISE = 20;
/** What its no leaves, which is enough for a group of three sessions to stay listed. */
const LOWERED = 35;

function isOpen(candidate: Candidate): boolean {
  const judgement = judgementOf(candidate);
  return judgement?.finder === "builtin" && judgement.worth === "skill" && !isTouched(candidate);
}

/** A group is asked about again once the builtin finder has changed it. */
function isAnswered({ decisions }: Candidate): boolean {
  const last = ofKind(decisions, "occurrences", "rename").at(-1)!;
  return last.kind === "rename" || "judge" in last;
}

function decisionsOn(
  { candidate: { id }, lines }: Subject,
  { title, kind }: Partial<JudgeAnswer>,
  judge: string,
): FollowUp {
  return (state) => {
    const candidate = state.candidates.get(id);
    if (!candidate || !isOpen(candidate)) return [];
    const about = { by: "auto", candidate: id } as const;
    const decisions: Intent[] = [];
    if (kind) {
      const { worth, strength: was } = judgementOf(candidate)!;
      const strength = kind === "procedure" ? Math.min(100, was + RAISE) : Math.min(was, LOWERED);
      const note = `${judge} judged it: ${kind}.`;
      const facts = { finder: "builtin", worth, strength, judge, note };
      decisions.push({ kind: "occurrences", ...about, ...facts });
    }
    const sources = turnsOf(lines).map((turn) => turn.id);
    if (title) decisions.push({ kind: "rename", ...about, title, sources });
    return decisions;
  };
}

async function judge(
  subjects: readonly Subject[],
  jobs: readonly FindingJob[],
  { answers, dropped, progress }: Asking,
): Promise<Result> {
  const result: Result = { procedures: [], record: [] };
  for (const [at, subject] of subjects.entries()) {
    const { candidate, lines } = subject;
    progress(`${candidate.project.name}: group ${at + 1} of ${subjects.length}`);
    const answer = await answers.ask(judgeQuestion(lines));
    const kind = jobs.includes("judge") ? answer.kind : undefined;
    const isNamed = jobs.includes("title") && namesThem(answer.title, lines);
    if (jobs.includes("title") && !isNamed) dropped.titles++;
    const title = isNamed ? asOneTitle(answer.title) : undefined;
    if (!kind && !title) {
      answers.turnDown();
      continue;
    }
    const occurrences = candidate.members.length;
    result.procedures.push({ title: title ?? candidate.title, worth: "skill", occurrences });
    result.record.push(decisionsOn(subject, { title, kind }, answers.model.name));
  }
  return result;
}

/** Nothing when the builtin finder has no group that is new to the model. */
export function judgingIn(
  ledger: Ledger,
  project: Project,
  jobs: readonly FindingJob[],
  again: boolean,
): Work | undefined {
  const { state, settings } = ledger;
  const turns = new Map(readRequests(ledger, state, project).map((turn) => [turn.id, turn]));
  const promptOf = promptReader(ledger);
  const subjects = proceduresOf(state, project)
    .filter((one) => isReady(one, settings.recurrence) && isOpen(one))
    .sort((a, b) => judgementOf(b)!.strength - judgementOf(a)!.strength)
    .filter((one) => again || !isAnswered(one)).slice(0, MOST_GROUPS)
    .map((candidate) => {
      const all = candidate.members.flatMap((member) => turns.get(turnIdsOf(member)[0]) ?? []);
      const shown = all.filter((_, at) => at % Math.ceil(all.length / MOST_REQUESTS) === 0);
      const lines = shown.map((turn) => ({ times: [[turn]], words: wordsIn(promptOf(turn)) }));
      return { candidate, lines };
    }).filter(({ lines }) => lines.length > 1);
  if (subjects.length === 0) return undefined;
  const sent = turnsOf(subjects.flatMap(({ lines }) => lines));
  return {
    project,
    sessions: sessionsIn(sent),
    turns: sent.length,
    prompts: subjects.map(({ lines }) => judgeQuestion(lines).prompt),
    joins: false,
    run: (asking) => judge(subjects, jobs, asking),
  };
}
