/**
 * Keeps a draft's open questions up to date, and in a draft that code wrote, its needs and
 * provenance. What a model wrote gets only questions, and those are never installed.
 *
 * @module
 */
import { short } from "../../ledger/format/paths.ts";
import type { Work } from "../../session/run.ts";
import { counted } from "../../system/plural.ts";
import { type Question, readSkill } from "../document/read.ts";
import { describeEvidence, type Evidence, evidenceFor, isInDoubt } from "../check/evidence.ts";
import { bullets, codeSpan, mention, plainText } from "../document/markup.ts";
import { needsOf } from "../check/needs.ts";
import { KEEP, MOST_QUESTIONS, PROVENANCE, REMOVE, withQuestions } from "../document/questions.ts";
import { sectionsOf, withSection } from "../document/sections.ts";
import { confirmedBy, type Source } from "./read_candidate.ts";
import { groupBy } from "../../text/collections.ts";

const DOUBT = "was never seen to work in the recorded runs.";

export function evidenceOf(text: string, source: Source): Evidence[] {
  const { commands, body } = readSkill(text);
  const lines = body.split("\n").map((line) => line.trim());
  return evidenceFor(commands, source.runs, {
    isConfirmed: confirmedBy(source),
    isMention: (command) => body.includes(`\`${command}\``) && !lines.includes(command),
    projectRuns: () => [
      ...source.nextTurns?.flatMap((turn): Work[] =>
        turn ? [{ kind: "run", turns: [turn] }] : []
      ) ?? [],
      ...source.projectRuns?.() ?? [],
    ],
  });
}

/** One question for each command, except that the last takes all that there is no room for. */
function doubts(evidence: readonly Evidence[], room: number): Question[] {
  const names = [...new Set(evidence.map(({ command }) => mention(command)))];
  const groups = [...names.slice(0, room - 1).map((name) => [name]), names.slice(room - 1)];
  return groups.filter((group) => group.length > 0).map((group) => ({
    question: `${group.length > 1 ? "Each of " : ""}${group.join(", ")} ${DOUBT} Is it right?`,
    answers: [REMOVE, KEEP],
  }));
}

function provenance({ id, project, runs }: Source, evidence: readonly Evidence[]): string {
  const days = [...new Set(runs.map(({ at }) => at.slice(0, 10)).filter(Boolean))].sort();
  const what = runs.every(({ source }) => source === "dictation") ? "dictation" : "run";
  const where = project ? ` in ${plainText(project)}` : "";
  const when = days.length > 1
    ? `, ${days[0]} to ${days.at(-1)}`
    : days.length
    ? `, ${days[0]}`
    : "";
  const marks = [...groupBy(evidence, describeEvidence)].map(([mark, all]) =>
    `${mark[0].toUpperCase()}${mark.slice(1)}: ${
      all.map(({ command }) => mention(command)).join(", ")
    }`
  );
  const origin = `Drafted by skill-ledger from ${
    counted(runs.length, what)
  }${where}${when} (candidate ${short(id)}).`;
  return `${origin}\n\n${bullets(marks)}`.trim();
}

function needs(text: string): string {
  const { programs, servers } = needsOf(text);
  const line = (label: string, names: string[]): string[] =>
    names.length > 0 ? [`${label}: ${names.map(codeSpan).join(", ")}`] : [];
  return bullets([...line("Programs", programs), ...line("MCP servers", servers)]);
}

/** Doing it twice changes nothing more. */
export function annotate(draft: string, source: Source): string {
  const evidence = evidenceOf(draft, source);
  const settled = new Set(source.answers?.map(({ question }) => question));
  const { questions: open, body } = readSkill(draft);
  const doubted = evidence.filter(isInDoubt);
  const names = (question: string) => ({ command }: Evidence): boolean =>
    question.includes(mention(command));
  const standing = open.filter(({ question }) =>
    question.includes(DOUBT) ? doubted.some(names(question)) : !settled.has(question)
  );
  const unasked = doubted.filter((each) =>
    !standing.some(({ question }) => question.includes(DOUBT) && names(question)(each))
  );
  const questions = [
    ...standing,
    ...doubts(unasked, Math.max(1, MOST_QUESTIONS - standing.length)),
  ];
  let text = withQuestions(draft, []);
  if (sectionsOf(body).some(({ heading }) => PROVENANCE.test(heading))) {
    text = withSection(text, "Needs", needs(withSection(text, "Needs", "")), {
      before: PROVENANCE,
    });
    text = withSection(text, "Provenance", provenance(source, evidence));
  }
  return withQuestions(text, questions);
}
