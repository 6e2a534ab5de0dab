/** Finds each failed call's error, and what worked after it. @module */
import { effectsOf } from "../session/effects/effects.ts";
import { showsFailure } from "../session/output.ts";
import { parseShell, type ShellCommand } from "../session/shell/parse.ts";
import { oneLine } from "../text/shorten.ts";
import type { Step, Turn } from "../session/types.ts";
import { verbOf } from "../session/shell/verb.ts";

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
const NEAR = 3;
const OPENING_WORDS = 10;

/** The agent misused its own tools, which says nothing about the project. */
const OWN_ERROR =
  /tool_use_error|Sibling tool call|InputValidationError|has not been read|modified since read|to replace|No changes to make|exceeds maximum allowed|EISDIR|posix_spawn/;
const SAYS_NOTHING =
  /^(?:Exit code:? \d+|exit status \d+|FAIL(?:\s\S{1,200}\s[\d.]{1,9}s)?|\d+ issues?:|Usage:|Traceback .{0,40}|[{}[\]]|npm (?:ERR!|error)(?: code \w+)?)$|ERROR task failed|^make(?:\[\d\])?: \*\*\* \[|^=== |^(?:\[[\w:-]{1,40}\] )?\$ /;
const MISUSE =
  /command not found|not found: |unknown (?:flag|option|command|shorthand)|unrecogni[sz]ed (?:argument|option)|(?:invalid|illegal) option|HTTP 4\d\d|permission denied|missing script|no rule to make|no (?:such )?task|ERESOLVE|EACCES|EADDRINUSE|ECONNREFUSED|EUNSUPPORTED|not supported|unsupported|externally-managed|\[(?:remote )?rejected\]|connection refused|no matching (?:version|distribution)|already in use/i;
const GLUE = /^(?:cd|echo|head|tail|grep|cat|sleep|export|set|true|wc|sort|jq|tee|ls)$/;

export function errorLineOf(output: string): string | undefined {
  const lines = output.split("\n").map((line) => line.trim())
    .filter((line) => line !== "" && !SAYS_NOTHING.test(line));
  const line = lines.find((each) => MISUSE.test(each)) ?? lines.find(showsFailure) ??
    lines.find((each) => /error|fail|cannot|can't|not |invalid|denied|timed? ?out/i.test(each));
  return line && oneLine(line, LONGEST_ERROR);
}

/** The commands of a line, without those that only move about or trim output. */
export function workIn(step: Step): ShellCommand[] {
  return parseShell(step.text).filter(({ program }) => !GLUE.test(program));
}

export function jobsOf(step: Step): string[] {
  if (step.kind === "mcp") return [step.tool];
  if (step.kind !== "shell") return [step.text.replace(/\.\w{1,8}$/, "")];
  return workIn(step).map(verbOf);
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

function answerTo(
  failed: Step,
  misuse: boolean,
  later: Step[],
): Pick<Failure, "worked" | "edited" | "prepared"> {
  const jobs = jobsOf(failed);
  const edited = new Set<string>();
  const prepared: string[] = [];
  for (const [distance, step] of later.entries()) {
    if (step.outcome === "failed") continue;
    if (step.kind === "edit" || step.kind === "write") edited.add(step.text);
    const ran = step.outcome === "ok" || step.output !== undefined;
    if (step.kind !== failed.kind || !ran) continue;
    const own = jobsOf(step);
    const same = step.text === failed.text ||
      (jobs.length > 0 && jobs.every((job) => own.includes(job)) &&
        (!misuse || isNear(failed, step)));
    if (same || (misuse && distance < NEAR && isSwap(failed, step))) {
      return { worked: step, edited: [...edited], prepared };
    }
    if (step.kind === "shell" && !effectsOf(step).readOnly) prepared.push(step.text);
  }
  return { edited: [], prepared: [] };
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
    const misuse = step.kind !== "shell" || MISUSE.test(error);
    const later = steps.slice(index + 1, index + 1 + REACH);
    return [{ step, turn: turnOf[index], error, misuse, ...answerTo(step, misuse, later) }];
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
