/** Picks the few lines of a tool's output that say how it went. The hook loads this. @module */
import { cap, cleanText, detached } from "../text/shorten.ts";
import type { Scrub } from "./types.ts";
import { CAPS, keepEnds, keepHead } from "./scrub/excerpt.ts";

/** The labels that task runners and containers put in front of each line. */
const LABEL = String.raw`^[ \t]{0,12}(?:\[[\w:. -]{1,40}\] {1,8}|[\w-]{1,40} {1,9}\| )?`;

const FAILURE = new RegExp(
  [
    `${LABEL}(?:${
      [
        /(?:--- )?FAIL(?:ED|URES?)?\b|not ok \d|[✗✘✖] (?!0 |\d{1,9} problems? \(0 errors)/,
        /(?:[Ee]rror|ERROR|fatal|FATAL|panic)(?:\[\w{1,12}\]| TS\d{1,6})?:|ERROR task|npm (?:ERR!|error)/,
        /Traceback \(most|[\w.]{1,60}(?:Error|Exception): |CONFLICT \(|! \[(?:remote )?rejected\]/,
        /[\w./@-]{1,200}(?::\d{1,6}:\d{1,4}:| ?\(\d{1,6},\d{1,4}\):) (?!warning|note|info)/,
        /make(?:\[\d\])?: \*\*\*|BUILD FAIL|gh: .{0,200}\(HTTP [45]|curl: \(\d|unknown (?:flag|command)/,
        /[1-9]\d{0,5} issues?:|Found [1-9]\d{0,5} errors?|# fail [1-9]|\d{1,6}:\d{1,4} {1,9}error /,
      ].map((pattern) => pattern.source).join("|")
    })`,
    /(?<![\w.#-])[1-9]\d{0,5} (?:failed|failing|failures?|errors?)(?=$|[,;.)|]| in | \||\s\()/
      .source,
    /: (?:command not found|No such file or directory|Permission denied)|: error[: ]/.source,
    /^(?:exit status|[Ee]xit(?: code)?:?|EXIT:) ?[1-9]|\b(?:failed|exited) with (?:exit )?code [1-9]/
      .source,
  ].join("|"),
  "m",
);

export function showsFailure(output: string): boolean {
  return FAILURE.test(output);
}

const ERROR_TEXT = new RegExp(
  `^\\s{0,9}(?:[❌✗⚠]\\W{0,4}|\\*\\*|\\[)?(?:${
    [
      /(?:\w{1,30} ?){0,2}(?:error|exception)(?: \(?-?\d{1,6}\)?)?(?:\*\*)?[:\]]|fatal:/,
      /#{1,3} Error\n|error \w{1,20}ing\b[^\n:]{0,100}:|an? (?:\w{1,20} )?error (?:has )?occurred/,
      /(?:failed|unable) to |could not |traceback \(most|(?:\w{1,30} ){1,3}failed(?::| with )/,
      /(?:the server returned )?HTTP [45]\d\d\b|[45]\d\d (?:bad|unauth|forb|not f|too m|internal|service)/,
      /(?:unauthorized|forbidden|(?:permission|access) denied|(?:\w{1,20} )?not found|rate limit exceeded)(?:[:.]|$)/,
    ].map((pattern) => pattern.source).join("|")
  })`,
  "i",
);
const LONGEST_ERROR = 20_000;

/** Whether an answer is an error from its first word, or a JSON object that says it is one. */
export function isErrorText(answer: string): boolean {
  if (!answer.startsWith("{")) return ERROR_TEXT.test(answer.slice(0, 300).trimEnd());
  if (answer.length > LONGEST_ERROR) return false;
  try {
    const { error, errors, data, ok, success, isError, status } = JSON.parse(answer);
    return !!error || (errors?.length > 0 && !data) || ok === false || success === false ||
      isError === true || status === "error";
  } catch {
    return false;
  }
}

const LONGEST_LINE = 160;
const SCANNED = 40_000;

/** Takes lines in the order given while they fit, and puts them back in their own order. */
function pick(lines: string[], order: number[], max: number, scrub: Scrub): string {
  const kept = new Map<number, string>();
  let room = max;
  for (const index of new Set(order)) {
    if (lines[index] === undefined) continue;
    if (room < 40) break;
    const longest = lines.length === 1 ? max : LONGEST_LINE;
    const line = cap(keepHead(lines[index], longest, scrub), room);
    kept.set(index, line);
    room -= line.length + 1;
  }
  return detached([...kept].sort(([a], [b]) => a - b).map(([, line]) => line).join("\n"));
}

/**
 * A scrubbed excerpt: the error lines first, then the first and last lines. Lines are scrubbed one
 * by one once they are picked, unless a secret could span several.
 */
export function excerptOf(output: string, failed: boolean, scrub: Scrub): string {
  const scrubFirst = output.length > SCANNED || output.includes("PRIVATE KEY");
  const text = scrubFirst ? keepEnds(output, SCANNED, scrub) : cleanText(output);
  const lines = text.split("\n").map((line) => line.trim()).filter((line) => line !== "");
  const errors: number[] = [];
  if (showsFailure(text)) {
    for (let index = 0; index < lines.length && errors.length < 6; index++) {
      if (showsFailure(lines[index].slice(0, LONGEST_LINE))) errors.push(index);
    }
  }
  const last = lines.length - 1;
  const ends = [last, 0, last - 1, 1, last - 2, 2, 3, 4];
  const order = [
    ...errors.slice(0, 1),
    ...(failed ? [0] : []),
    ...errors,
    ...errors.map((at) => at + 1),
    ...ends,
  ];
  const max = failed || errors.length > 0 ? CAPS.failure : CAPS.success;
  return cap(scrub(pick(lines, order, max, scrub)), max);
}
