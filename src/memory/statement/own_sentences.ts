/** Tells the person's own sentences from the logs, reviews and plans that they passed on. @module */
import { ownWords } from "../../session/prompt.ts";
import { isProse, withoutFindings } from "./prose.ts";
import { withoutQuotedPassages } from "./quoted_passages.ts";
import { BULLET, type Sentence, sentencesOf } from "../../text/sentences.ts";

const SOURCE =
  "logs?|output|console|terminal|trace|errors?|warnings?|feedback|comments?|review|readme|docs?|" +
  "documentation|guide|e-?mail|message|ticket|issue|report|plan|proposal|draft|article|post|" +
  "excerpt|snippet|transcript|text|notes|changelog|thread|page|file|spec|template|licen[cs]e";
/** Ends a line that hands over someone else's text. */
const HANDS_OVER = new RegExp(
  `\\b(?:says?|said|wrote|writes|reads|prints?|printed|shows?|sent|pasted?|quot\\w{1,3}|` +
    `translate|summari[sz]e|proofread|${SOURCE})\\b[^:.!?]{0,80}:(?= |$)`,
  "i",
);
/** What follows is the person's own after all. */
const OWNS =
  /\b(?:rules?|constraints?|requirements?|conventions?|remember|i (?:said|wrote|want)|my (?:feedback|comments?|notes)|follow (?:it|these|them|this)|from now on|always|never|don't|do not|must)\b/i;
/** Review tools write like this; people seldom do. */
const REVIEW =
  /^(?:Low|Medium|High|Critical) Severity$|(?:^|[.;,] )[Cc]onsider (?:\w{2,20}ing|whether)\b/m;
/** A line of a diff, a log or a listing. */
const OUTPUT =
  /^[\w.-]{1,40}@[\w.-]{1,60}[ :].{0,80}[%$#]|^\p{So}.{0,200}\d|^.{0,60}: \w{1,30}(?:Error|Exception): |\(at \/|^ {0,8}<\/?[a-z][^>]{0,200}>|^[-+] {3}|\w=\S{1,200} \w{1,40}=|\S {4,}\S|^ {2,8}\S.{0,600}\]$|^\{"| := |\bcommit [\da-f]{40}|^ {0,8}(?:\/\/ |(?:Author|Date): |\d{1,6} files? changed|create mode |[\w ]{1,30}: \/)/u;
/** Indented prose after this is a quotation. */
const QUOTES =
  /\b(?:got|get|getting|see|seeing|found|this|following|from \S{1,40}(?: \S{1,40})?):\s{0,9}$/i;
const LOG_LEVEL = /\b(?:WARN(?:ING)?|ERR(?:OR)?|INFO|FATAL|NOTICE|DEPRECATION)\b/;
const DIVIDER = /^(?:-{3}|⸻) {0,4}$/m;
const LAID_OUT = /^#{2,4} |^⸻|\*\*/m;
const OWN_HEADING =
  /^(?:#{1,4} |\*\*).{0,30}\b(?:rule|constraint|convention|requirement|important)/im;
/** People seldom type more than this in answer to the agent. */
const LONGEST_REMARK = 700;
const PLAN_HEADING = /^#{1,3} (?:\w{1,20} )?plan\b/im;
const SPEAKS =
  /^(?:-> |(?:question|please|can you|could you|can we|let's|anyway|also|btw|by the way|from now on|what|why|any|ok|okay|so|but|and|fix|implement|investigate|find|look|go ahead|remember)\b)|\b(?:I|[Mm]y)\b/i;

/** Of a pasted passage, the last line where it is the person speaking again. */
function afterPaste(lines: string[]): string[] {
  const last = lines.at(-1) ?? "";
  const apart = lines.length > 2 && lines.at(-2)!.trim() === "";
  const endsOutput = lines.length > 1 && lines.at(-2)!.trim() !== "" &&
    ownWords(lines.at(-2)!) === "";
  const resumes = lines.filter((line) => line.trim()).length > 1 && !BULLET.test(last) &&
    !last.startsWith("#");
  return resumes && (SPEAKS.test(last) || endsOutput || (apart && !lines.slice(1, -2).includes("")))
    ? [last]
    : [];
}

/** Whether a paste has marks of its own, such as a fence, which say where it ends. */
function isMarked(line: string): boolean {
  return /^\s{0,8}(?:```|<pasted_content|>|\[(?:Pasted|Image))/.test(line);
}

/** Another model's reply, pasted below a dividing line: long, and laid out with headings. */
function withoutPastedReply(prompt: string): string {
  const at = prompt.search(DIVIDER);
  const [lead, rest] = [prompt.slice(0, at), prompt.slice(at)];
  const isReply = at > 0 && rest.length > LONGEST_REMARK && LAID_OUT.test(rest);
  if (!isReply || OWNS.test(lead) || OWN_HEADING.test(rest)) return prompt;
  const last = rest.trim().split("\n").at(-1)!;
  return SPEAKS.test(last) ? `${lead}\n${last}` : lead;
}

function withoutPassages(prompt: string): string {
  const lines = prompt.trim().split("\n");
  let fenced = false;
  for (const [index, line] of lines.entries()) {
    if (line.split("```").length % 2 === 0) fenced = !fenced;
    if (fenced) continue;
    const handed = HANDS_OVER.exec(line.slice(0, 400));
    const end = handed ? handed.index + handed[0].length : 0;
    const handsOver = handed && !OWNS.test(line.slice(0, end)) && !BULLET.test(line);
    if (!handsOver && !PLAN_HEADING.test(line)) continue;
    const opening = [line.slice(end), ...lines.slice(index + 1, index + 4)].join("\n").trim();
    if (isMarked(opening) || /^["“][^\n"”]*["”]/.test(opening)) continue;
    const inline = line.slice(end).trim() !== "";
    if (handsOver && inline && !/\b(?:says|said|wrote|reads|feedback)\b/i.test(handed[0])) continue;
    const rest = [line.slice(end), ...lines.slice(index + 1)].join("\n").trim().split("\n");
    return [...lines.slice(0, index), line.slice(0, end), ...afterPaste(rest)].join("\n");
  }
  if (!REVIEW.test(prompt)) return prompt;
  return [...SPEAKS.test(lines[0].slice(0, 30)) ? [lines[0]] : [], ...afterPaste(lines)]
    .filter((line) => !REVIEW.test(line) && SPEAKS.test(line)).join("\n");
}

/**
 * Takes the indentation off each run of lines that are all prose, unless output comes before it.
 * Otherwise it would pass for code.
 */
function withoutIndents(prompt: string): string {
  const runs = prompt.split(/\n(?![ \t])/);
  let afterOutput = false;
  return runs.map((run) => {
    const [head, ...indented] = run.split("\n");
    if (head.trim()) afterOutput = isOutput(head) || LOG_LEVEL.test(head);
    const isOwn = !afterOutput && !QUOTES.test(head) &&
      indented.every((line) =>
        !line.trim() || isProse(line) || /^\s{0,12}\d{1,2}\. |^\s{0,12}[-*] \p{L}/u.test(line)
      );
    return isOwn
      ? [head, ...indented.map((line) => line.trim().replace(BULLET, "- "))].join("\n")
      : run;
  }).join("\n");
}

function isOutput(line: string): boolean {
  const plain = line.replace(BULLET, "");
  if (/^(?:i|we|please) /i.test(line)) return ownWords(line) === "";
  return line.trim() !== "" && !isMarked(line) &&
    (ownWords(line) === "" || (OUTPUT.test(line) && !(plain !== line && isProse(plain))));
}

/** Output pasted bare has lines that read like prose, between lines that plainly do not. */
function withoutOutput(prompt: string): string {
  const lines = prompt.split("\n");
  if (/```|<pasted_content/.test(prompt)) return prompt;
  const output = lines.map(isOutput);
  const [first, last] = [output.indexOf(true), output.lastIndexOf(true)];
  const isLong = output.filter(Boolean).length > 2;
  return lines.filter((line, index) => {
    if (first < 0 || index < first) return true;
    if (output[index]) return false;
    const apart = lines[index - 1].trim() === "";
    if (index < last) return apart && SPEAKS.test(line);
    return !isLong || apart || SPEAKS.test(line) || line.trimEnd().endsWith("?");
  }).join("\n");
}

const CLIENT_NOTICE = /Operation stopped by hook: [^]*/;
const PLAN_FEEDBACK = /\nUser feedback on this plan: /;
const OTHER_FENCE = /^(?:~~~|"""|''')\w{0,20} {0,4}$/gm;

/** The sentences of a prompt that are in the person's own voice. */
export function ownSentences(prompt: string): Sentence[] {
  const [request, feedback = ""] = prompt.replace(CLIENT_NOTICE, "").replace(OTHER_FENCE, "```")
    .split(PLAN_FEEDBACK);
  const typed = withoutIndents(
    withoutPassages(withoutPastedReply(request.replace(/^\/[\w:.-]{1,100} /, ""))),
  );
  const own = withoutFindings(withoutQuotedPassages(ownWords(withoutOutput(typed))));
  return sentencesOf(`${own}\n${feedback}`);
}

/** Whether the sentences are a brief or a paste with no marks, in which only a plain rule counts. */
export function isBrief(sentences: readonly Sentence[]): boolean {
  const words = sentences.map(({ text }) => text).join("");
  // In bytes, since a script with wide characters says more in each.
  return new TextEncoder().encode(words).length > LONGEST_REMARK;
}
