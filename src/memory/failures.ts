/** A failure and its fix: each failed call's error, and the later try that worked. @module */
import { effectsOf } from "../session/effects/effects.ts";
import { showsFailure } from "../session/output.ts";
import { parseShell, type ShellCommand } from "../session/shell/parse.ts";
import { oneLine } from "../text/shorten.ts";
import type { Step, Turn } from "../session/types.ts";
import { verbOf } from "../session/shell/verb.ts";
import { isIncidental } from "../session/shell/incidental.ts";
import { withoutLauncher } from "../session/shell/launcher.ts";

export interface Fix {
  failed: Step;
  /** The first later call for the same job that did not fail. */
  worked: Step;
  /** The calls between the two that did not fail. */
  between: Step[];
}

export interface Failure {
  step: Step;
  turn: number;
  /** The line of its output that says what went wrong. */
  error: string;
  /** The call was made the wrong way, as opposed to finding a fault in the code. */
  misuse: boolean;
  /** The first later call for the same job that did not fail. */
  worked?: Step;
  /** The files edited between the two. */
  edited: string[];
  /** The commands between the two that changed something. */
  prepared: string[];
}

const LONGEST_ERROR = 200;
/** How many calls later a success still counts as the answer to a failure. */
const REACH = 40;
/** A call spelled another way counts as a second try only this soon after the failure. */
const NEAR = 3;
const OPENING_WORDS = 10;

/** The agent misused its own tools, which says nothing about the project. */
const OWN_ERROR =
  /tool_use_error|Sibling tool call|InputValidationError|has not been read|modified since read|to replace|No changes to make|exceeds maximum allowed|EISDIR|posix_spawn/;
const SAYS_NOTHING =
  /^(?:Exit code:? \d+|exit status \d+|FAIL(?:\s\S{1,200}\s[\d.]{1,9}s)?|\d+ issues?:|Usage:|Traceback .{0,40}|[{}[\]]|npm (?:ERR!|error)(?: code \w+)?)$|ERROR task failed|^make(?:\[\d\])?: \*\*\* \[|^=== |^(?:\[[\w:-]{1,40}\] )?\$ /;
const MISUSE =
  /command not found|not found: |unknown (?:flag|option|command|shorthand)|unrecogni[sz]ed (?:argument|option|subcommand)|unexpected argument|(?:invalid|illegal) option|HTTP 4\d\d|permission denied|missing script|no rule to make|no (?:such )?task|ERESOLVE|EACCES|EADDRINUSE|ECONNREFUSED|EUNSUPPORTED|not supported|unsupported|externally-managed|\[(?:remote )?rejected\]|connection refused|no matching (?:version|distribution)|already in use/i;
const ABOUT_THE_WORK =
  /\.[a-z]{1,6}[:(]\d|^(?:--- )?FAIL|^CONFLICT|could not apply|\b\d{1,6} (?:errors?|fail|passed)|^\w{0,30}(?:Syntax|Type|Key)Error/;

function tellingLines(output: string): string[] {
  return output.split("\n").map((line) => line.trim())
    .filter((line) => line !== "" && !SAYS_NOTHING.test(line));
}

/** The line of an output that reads as an error, if one does. */
export function errorLineOf(output: string): string | undefined {
  const lines = tellingLines(output);
  const line = lines.find((each) => MISUSE.test(each)) ?? lines.find(showsFailure) ??
    lines.find((each) =>
      /error|fail|cannot|can't|not |invalid|denied|missing|timed? ?out/i.test(each)
    );
  return line && oneLine(line, LONGEST_ERROR);
}

/** What a failed call printed: its error line, else its first line that says anything. */
export function messageOf({ output = "" }: Step): string {
  return errorLineOf(output) ?? oneLine(tellingLines(output)[0] ?? "", LONGEST_ERROR);
}

/** Whether an error is about one line, test or merge, or only counts them. It goes with the mending. */
export function isAboutTheWork(error: string): boolean {
  return ABOUT_THE_WORK.test(error);
}

/** Whether an error says that a command cannot work here as it was given. */
export function saysMisuse(error: string): boolean {
  return MISUSE.test(error);
}

/** Whether a failed call was made the wrong way, as opposed to finding a fault in the code. */
export function isMisuse(step: Step): boolean {
  return step.kind !== "shell" || saysMisuse(step.output ?? "");
}

/** The commands that a line is there to run. An incidental one counts if it could not be run. */
export function workIn(step: Step): ShellCommand[] {
  const blamed = step.outcome === "failed" && isMisuse(step) ? messageOf(step).split(/[\s:]+/) : [];
  return parseShell(step.text)
    .filter((command) => !isIncidental(command) || blamed.includes(command.program));
}

/** What a call attempts, whatever its flags and values, since a second try often changes those. */
export function jobsOf(step: Step): string[] {
  if (step.kind === "mcp") return [step.tool];
  if (step.kind !== "shell") return [step.text.replace(/\.\w{1,8}$/, "")];
  return workIn(step).map(withoutLauncher).map(verbOf);
}

/** Whether a call attempts all that a failed one did. `flyway repair` is no `flyway migrate`. */
function repeatsJobs(failed: Step, next: Step): boolean {
  const [jobs, own] = [failed, next].map(jobsOf);
  const [words, ownWords] = [failed, next].map((step) =>
    step.kind === "shell" ? workIn(step).map(withoutLauncher).map(possibleSubcommand) : []
  );
  const agree = (one?: string, other?: string): boolean => !one || !other || one === other;
  return jobs.length > 0 &&
    jobs.every((job, at) =>
      own.some((other, place) => other === job && agree(words[at], ownWords[place]))
    );
}

/** A bare first word, which is the subcommand of many a program that `verbOf` does not know. */
function possibleSubcommand({ args: [first = ""] }: ShellCommand): string | undefined {
  return /^[a-z][a-z:_-]{1,30}$/.test(first) ? first : undefined;
}

/** Whether a call begins with most of the words of one that failed. */
export function isNear(failed: Step, next: Step): boolean {
  const [before, after] = [failed, next].map(({ text }) =>
    text.match(/[a-z]{2,40}|(?<=\s)-\w\b/gi)?.slice(0, OPENING_WORDS) ?? []
  );
  const lacking = before.filter((word) => !after.includes(word)).length;
  return lacking <= Math.max(1, before.length / 4);
}

/** `pnpm install` after `npm install`: the same words given to another program. */
function isSwap(failed: Step, next: Step): boolean {
  const [before, after] = [failed, next].map(({ text }) => text.split(/\s+/).slice(1, 6));
  return next.kind === "shell" && jobsOf(next)[0] !== jobsOf(failed)[0] &&
    before.some((word) => /^\w{3}/.test(word) && after.includes(word));
}

/** The fix of the step at a place, if it failed and a later try worked. */
function fixAt(steps: readonly Step[], at: number): Fix | undefined {
  const failed = steps[at];
  if (failed.outcome !== "failed" || failed.refused) return undefined;
  const misuse = isMisuse(failed);
  const later = steps.slice(at + 1, at + 1 + REACH);
  const distance = later.findIndex((step, distance) => {
    const ran = step.outcome === "ok" || (step.outcome === "unknown" && step.output !== undefined);
    if (step.kind !== failed.kind || !ran) return false;
    return step.text === failed.text ||
      (repeatsJobs(failed, step) && (!misuse || isNear(failed, step))) ||
      (misuse && distance < NEAR && isSwap(failed, step));
  });
  if (distance < 0) return undefined;
  const between = later.slice(0, distance).filter(({ outcome }) => outcome !== "failed");
  return { failed, worked: later[distance], between };
}

/** Every failed command or service call that a later try got past, in order. */
export function fixesIn(steps: readonly Step[]): Fix[] {
  return steps.flatMap(({ kind }, at) =>
    kind === "shell" || kind === "mcp" ? fixAt(steps, at) ?? [] : []
  );
}

/** One fix for each try that worked, from the last failure before it. A failed look is no setback. */
export function recoveriesIn(steps: readonly Step[]): Fix[] {
  const setbacks = fixesIn(steps).filter(({ failed }) =>
    failed.kind === "mcp" || workIn(failed).length > 0
  );
  return [...new Map(setbacks.map((fix) => [fix.worked, fix])).values()];
}

function errorOf(step: Step): string | undefined {
  const { outcome, refused, output = "", kind } = step;
  if (outcome !== "failed" || refused || OWN_ERROR.test(output)) return undefined;
  if (kind === "shell") return errorLineOf(output);
  if (kind === "mcp") return errorLineOf(output) ?? (oneLine(output, LONGEST_ERROR) || undefined);
  const missing = kind === "read" && /does not exist/.test(output);
  return missing ? `File does not exist: ${oneLine(step.text, LONGEST_ERROR)}` : undefined;
}

export function failuresOf(turns: readonly Turn[]): Failure[] {
  const steps = turns.flatMap((turn) => turn.steps);
  const turnOf = turns.flatMap((turn, index) => turn.steps.map(() => index));
  return steps.flatMap((step, index) => {
    const error = errorOf(step);
    if (!error) return [];
    const { worked, between = [] } = fixAt(steps, index) ?? {};
    const edits = between.filter(({ kind }) => kind === "edit" || kind === "write");
    const commands = between.filter((one) => one.kind === "shell" && !effectsOf(one).readOnly);
    return [{
      step,
      turn: turnOf[index],
      error,
      misuse: isMisuse(step),
      worked,
      edited: [...new Set(edits.map(({ text }) => text))],
      prepared: commands.map(({ text }) => text),
    }];
  });
}

/** The failures that no later run of the same job put behind it. */
export function stillFailing(failures: Failure[], turns: readonly Turn[]): Failure[] {
  const latest = new Map<string, Step>();
  for (const step of turns.flatMap((turn) => turn.steps)) {
    if (step.refused || (step.kind !== "shell" && step.kind !== "mcp")) continue;
    for (const job of jobsOf(step)) latest.set(job, step);
  }
  return failures.filter(({ step, worked }) =>
    !worked && jobsOf(step).some((job) => latest.get(job) === step)
  );
}
