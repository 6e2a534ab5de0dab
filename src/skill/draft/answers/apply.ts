/** Changes a draft's text to follow a person's answer to one of its open questions. @module */
import { readSkill } from "../../document/read.ts";
import { codeSpan, defuse, listItem, mention } from "../../document/markup.ts";
import { KEEP, PROVENANCE, REMOVE, withQuestions } from "../../document/questions.ts";
import {
  partsOf,
  QUESTIONS_HEADING,
  sectionsOf,
  sectionText,
  withSection,
} from "../../document/sections.ts";
import type { Answered } from "../read_candidate.ts";

const indentOf = (line: string): number => line.length - line.trimStart().length;
const isFence = (line = ""): boolean => /^\s*(?:```|~~~)/.test(line);
const isItem = (line: string): boolean => /^ {0,8}(?:\d{1,3}[.)]|[-*+]) /.test(line);

/** Where a command stands by itself, as in a code block. */
function linesOf(lines: readonly string[], command: string): [start: number, end: number] | null {
  const wanted = command.split("\n").map((line) => line.trim());
  const start = lines.findIndex((_, at) =>
    wanted.every((line, offset) => lines[at + offset]?.trim().replace(/^\$ /, "") === line)
  );
  return start < 0 ? null : [start, start + wanted.length];
}

/** The list item around these lines, unless it holds another code block; else just the lines. */
function itemAround(lines: readonly string[], start: number, end: number): [number, number] {
  const first = lines.slice(0, start + 1).findLastIndex((line, at) =>
    line.trim() !== "" && (isItem(line) || indentOf(line) === 0) &&
    (at === start || indentOf(line) < indentOf(lines[start]) || indentOf(line) === 0)
  );
  if (first < 0 || !isItem(lines[first])) return [start, end];
  const next = lines.findIndex((line, at) =>
    at >= end && line.trim() !== "" && indentOf(line) <= indentOf(lines[first])
  );
  const last = next < 0 ? lines.length : next;
  const others = [...lines.slice(first, start), ...lines.slice(end, last)];
  if (others.some((line) => isFence(line) || /`[^`\s]+ [^`]+`/.test(line))) return [start, end];
  // The blank line before whatever follows the list stays.
  return [first, next >= 0 && !isItem(lines[next]) && lines[last - 1] === "" ? last - 1 : last];
}

function renumbered(lines: readonly string[]): string[] {
  let [number, fenced] = [0, false];
  return lines.map((line) => {
    if (isFence(line)) fenced = !fenced;
    if (line.startsWith("#") && !fenced) number = 0;
    // Only a number of the same width leaves the item's other lines where they belong.
    return fenced ? line : line.replace(/^\d{1,3}(?=\. )/, (old) => {
      return `${++number}`.length <= old.length ? `${number}` : old;
    });
  });
}

function changedIn(section: string, command: string, replacement: string | null): string {
  const lines = section.split("\n");
  const span = `\`${command}\``;
  for (let found = linesOf(lines, command); found; found = linesOf(lines, command)) {
    const [start, end] = found;
    if (replacement !== null) {
      lines.splice(start, end - start, " ".repeat(indentOf(lines[start])) + replacement);
      continue;
    }
    const alone = isFence(lines[start - 1]) && isFence(lines[end]);
    const [from, to] = alone ? itemAround(lines, start - 1, end + 1) : found;
    lines.splice(from, to - from);
  }
  if (replacement !== null) return lines.join("\n").split(span).join(codeSpan(replacement));
  for (let at; (at = lines.findIndex((line) => line.includes(span))) >= 0;) {
    const named = (lines[at].match(/`[^`]+`/g) ?? []).length;
    if (named > 1 || !isItem(lines[at])) lines[at] = lines[at].replace(span, "(removed)");
    else {
      const [from, to] = itemAround(lines, at, at + 1);
      lines.splice(from, to - from);
    }
  }
  const text = lines.join("\n");
  return text === section ? section : renumbered(lines).join("\n");
}

/** The person's quoted words are never changed. */
function withCommand(text: string, command: string, replacement: string | null): string {
  if (replacement?.trim() === command) return text;
  const [head, body] = partsOf(text);
  return head +
    sectionsOf(body).map(({ heading, raw }) =>
      /^(?:Rules|Corrections|Answers|What was asked)$/.test(heading)
        ? raw
        : changedIn(raw, command, replacement)
    ).join("");
}

/**
 * "Remove it" takes out the commands that the question names, and an answer that is one code span
 * replaces the one that it names. Any other answer but "Keep it" is added to the draft.
 */
export function withAnswer(
  draft: string,
  question: string,
  answer: string,
): Answered & { text: string } {
  const skill = readSkill(draft);
  const named = skill.commands.filter((command) => question.includes(mention(command)));
  const says = (words: string): boolean =>
    named.length > 0 && answer.toLowerCase().replace(/\.$/, "") === words.toLowerCase();
  const replacement = named.length === 1 ? /^`([^`\n]+)`$/.exec(answer)?.[1].trim() : undefined;
  const text = withQuestions(draft, skill.questions.filter((each) => each.question !== question));
  const done = (text: string, commands: string[]) => ({ text, question, answer, commands });
  if (says(REMOVE)) {
    return done(named.reduce((rest, command) => withCommand(rest, command, null), text), []);
  }
  if (replacement) return done(withCommand(text, named[0], replacement), [replacement]);
  return done(says(KEEP) ? text : withNotedAnswer(text, question, answer), named);
}

export function withNotedAnswer(text: string, question: string, answer: string): string {
  const item = listItem("-", `${question} **Answer:** ${defuse(answer.replace(/\s+/g, " "))}`);
  const earlier = sectionText(text, "Answers") ||
    "The user settled these points. Their answers outrank the steps.\n";
  const before = new RegExp(`^Needs$|${QUESTIONS_HEADING.source}|${PROVENANCE.source}`, "i");
  return earlier.includes(item)
    ? text
    : withSection(text, "Answers", `${earlier}\n${item}`, { before });
}

/** Gives a new draft the answers that an earlier one got. */
export function withAnswers(draft: string, answers: readonly Answered[]): string {
  return answers.reduce((text, { question, answer }) => {
    const acted = [KEEP, REMOVE].includes(answer) || /^`[^`]+`$/.test(answer);
    const applies = readSkill(text).commands.some((command) => question.includes(mention(command)));
    return acted && !applies && question.includes("`")
      ? text
      : withAnswer(text, question, answer).text;
  }, draft);
}
