/** Adds the sections that code writes to any draft: warnings, needs, provenance, open questions. @module */
import { short } from "../../ledger/format/paths.ts";
import { commandEffects } from "../../session/effects/effects.ts";
import { counted } from "../../system/plural.ts";
import { type Question, readSkill } from "../document/read.ts";
import { describeEvidence, type Evidence, evidenceFor, isInDoubt } from "../check/evidence.ts";
import { bullets, codeSpan, mention, plainText } from "../document/markup.ts";
import { needsOf } from "../check/needs.ts";
import { KEEP, MOST_QUESTIONS, PROVENANCE, REMOVE, withQuestions } from "../document/questions.ts";
import { withSection } from "../document/sections.ts";
import { commandsIn } from "../document/commands.ts";
import { confirmedBy, type Source } from "./subject.ts";
import { groupBy } from "../../text/collections.ts";

const DOUBT = "was never seen to work in the recorded runs.";

export function evidenceOf(text: string, source: Source): Evidence[] {
  return evidenceFor(readSkill(text).commands, source.runs, confirmedBy(source));
}

/** One question for each command, except that the last takes all that there is no room for. */
function doubts(evidence: readonly Evidence[], room: number): Question[] {
  const names = [...new Set(evidence.filter(isInDoubt).map(({ command }) => mention(command)))];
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

/** A writer that left out the warnings gets them back in a section of their own. */
function warnings(text: string): string {
  const { body, commands } = readSkill(text);
  if (body.includes("**Destructive:**")) return "";
  return bullets(commands.flatMap((command) => {
    const why = commandsIn(command).map((each) => commandEffects(each).destructive).find(Boolean);
    return why
      ? [`${mention(command)} is destructive: it ${why}. Ask the user before running it.`]
      : [];
  }));
}

/** Writes the sections that code owns. Doing it twice changes nothing more. */
export function annotate(draft: string, source: Source): string {
  const own = ["Destructive commands", "Needs", "Provenance"];
  let text = own.reduce((rest, heading) => withSection(rest, heading, ""), draft);
  const evidence = evidenceOf(text, source);
  const settled = new Set(source.answers?.map(({ question }) => question));
  const asked = readSkill(text).questions
    .filter(({ question }) => !question.includes(DOUBT) && !settled.has(question));
  const questions = [...doubts(evidence, Math.max(1, MOST_QUESTIONS - asked.length)), ...asked];
  text = withQuestions(text, []);
  text = withSection(text, own[0], warnings(text), { before: /^(?:steps|procedure)/i });
  text = withSection(text, own[1], needs(text));
  text = withSection(text, own[2], provenance(source, evidence), { replaces: PROVENANCE });
  return withQuestions(text, questions.slice(0, MOST_QUESTIONS));
}
