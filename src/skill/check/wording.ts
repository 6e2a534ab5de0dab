/** Checks a draft's sentences against the turns: its quotations, its counts and its rules. @module */
import { ownWords } from "../../session/prompt.ts";
import { promptsOf } from "../../session/run.ts";
import { sharedWords } from "../../text/likeness.ts";
import { splitSentences } from "../../text/sentences.ts";
import { oneLine } from "../../text/shorten.ts";
import { splitWords, stemsOf } from "../../text/words.ts";
import { INPUT } from "../document/commands.ts";
import { quote } from "../document/markup.ts";
import type { Skill } from "../document/read.ts";
import { QUESTIONS_HEADING, sectionsOf } from "../document/sections.ts";
import type { Source } from "../draft/read_candidate.ts";
import type { Evidence } from "./evidence.ts";
import type { Finding } from "./finding.ts";
import { isSaidForGood, timesSaid, wordsOnly } from "./said.ts";

const FENCED = /^ *(`{3,}|~{3,})[^]*?^ *\1/gm;
const CODE_SPAN = /(`+).*?\1/g;
const QUOTATION = /"([^"]+)"|“([^”]+)”|「([^」]+)」/g;
const COUNT = /\b(\d+) (?:out )?of (?:the )?(\d+) (?:runs|occurrences|sessions|times)\b/;
/** Fewer words in quotation marks are a term or a label. */
const SHORTEST_QUOTATION = 4;
const FEWEST_SHARED = 3;
/** The share of a remark's words that a line must have, to rest on it. */
const ECHO = 0.6;

/** The lines of prose, without what the owner's answers put there. */
function linesOf({ body }: Skill): string[] {
  return sectionsOf(body).filter(({ heading }) =>
    !QUESTIONS_HEADING.test(heading) && !/^(?:Answers|Provenance|Note from the user)$/.test(heading)
  ).flatMap(({ raw }) => raw.replace(FENCED, "").split("\n")).filter((line) =>
    /^\s*[^#\s]/.test(line)
  );
}

function quotationsIn(line: string): string[] {
  return [...line.replace(CODE_SPAN, "…").matchAll(QUOTATION)].map(([, ...kinds]) =>
    kinds.join("")
  );
}

function untrueQuotations(lines: readonly string[], { runs, nextTurns = [] }: Source): Finding[] {
  const quotations = lines.flatMap(quotationsIn)
    .filter((words) => splitWords(words).length >= SHORTEST_QUOTATION && !words.match(INPUT));
  if (quotations.length === 0) return [];
  const texts = [...runs.flatMap(({ turns }) => turns), ...nextTurns.flatMap((turn) => turn ?? [])]
    .flatMap(({ prompt, reply, steps }) => [
      prompt,
      reply,
      ...steps.flatMap(({ text, output = "" }) => [text, output]),
    ]);
  const recorded = wordsOnly(texts.join("\n"));
  const isRecorded = (part: string): boolean => recorded.includes(wordsOnly(part).trim());
  return quotations.filter((words) => !words.split(/…|\.{3}/).every(isRecorded)).map((words) => (
    { kind: "quotation", text: `No turn holds the quotation ${quote(oneLine(words, 200))}.` }
  ));
}

function untrueCount(line: string, { runs }: Source, evidence: readonly Evidence[]): Finding[] {
  const [stated, times, total] = COUNT.exec(line) ?? [];
  if (!stated) return [];
  const [words] = quotationsIn(line);
  const command = evidence.find(({ command }) => line.includes(`\`${command}\``));
  const right = words ? [timesSaid(words, runs)] : command ? [command.ran, command.succeeded] : [];
  const holds = right.length > 0 ? right.includes(Number(times)) : Number(times) <= runs.length;
  if (holds && Number(total) === runs.length) return [];
  const truth = right.length > 0 ? `${right[0]} of ${runs.length}` : `${runs.length} in all`;
  return [{ kind: "count", text: `The draft says ${quote(stated)}; the records have ${truth}.` }];
}

/** Lines that echo what the person said in one occurrence, and in no other, and not for good. */
function oneOccasionRules(lines: readonly string[], { runs, nextTurns = [] }: Source): Finding[] {
  if (runs.length < 2 || runs.some(({ source }) => source === "dictation")) return [];
  const said = runs.map((run, at) =>
    [...promptsOf(run), nextTurns[at]?.prompt ?? ""].map(ownWords)
  );
  const vocabularies = said.map((prompts) => stemsOf(prompts.join("\n")));
  const remarks = said.flatMap((prompts, run) =>
    prompts.flatMap((prompt) => splitSentences(prompt))
      .map((text) => ({ text, run, stems: stemsOf(text) }))
  );
  return lines.flatMap((line): Finding[] => {
    const own = stemsOf(line.replace(CODE_SPAN, " "));
    const echoed = remarks.map((remark) => ({ ...remark, shared: sharedWords(remark.stems, own) }))
      .filter(({ shared, stems }) => shared.length >= Math.max(FEWEST_SHARED, stems.length * ECHO));
    if (echoed.length === 0 || echoed.some(({ text }) => isSaidForGood(text))) return [];
    const recurs = echoed.some(({ run, shared }) =>
      vocabularies.some((words, other) =>
        other !== run && sharedWords(shared, words).length >= shared.length * ECHO
      )
    );
    return recurs ? [] : [{
      kind: "one-occasion",
      text: `${
        quote(oneLine(line.replace(/^\s*(?:[-*]|\d+\.) /, ""), 120))
      } rests on one occasion, where the person said ${quote(oneLine(echoed[0].text, 200))}.`,
    }];
  });
}

export function wordingFindings(
  skill: Skill,
  source: Source,
  evidence: readonly Evidence[],
): Finding[] {
  const lines = linesOf(skill);
  return [
    ...untrueQuotations(lines, source),
    ...lines.flatMap((line) => untrueCount(line, source, evidence)),
    ...oneOccasionRules(lines, source),
  ];
}
