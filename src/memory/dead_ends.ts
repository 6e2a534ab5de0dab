/**
 * Finds the approaches that the agent itself tried and gave up. A dead end has three parts: an
 * attempt, an obstacle and a turn to something else. An obstacle alone is most often the bug that
 * is being fixed, so it needs one of the others beside it.
 *
 * @module
 */
import { ownWords } from "../session/prompt.ts";
import { parseShell, type ShellCommand } from "../session/shell/parse.ts";
import { verbOf } from "../session/shell/verb.ts";
import { oneLine } from "../text/shorten.ts";
import { anyOf, GIVES_REASON, GIVES_UP } from "./statement/cues.ts";
import { type Failure, workIn } from "./failures.ts";
import { type Sentence, sentencesOf } from "../text/sentences.ts";
import { agentsWords, type FullTurn, type Item } from "./types.ts";

const LONGEST_COMMAND = 160;
/** A longer sentence weighs a design, and only mentions what would not work. */
const LONGEST_TELLING = 160;
/** How many sentences after an obstacle the turn away from it may come. */
const REACH = 2;

const ATTEMPT = anyOf(
  /\b(?:i|we)(?:'ve| have| had)?(?: \w{1,10})? (?:tried|attempted|experimented|considered|tested|prototyped|started with|thought about)\b|^tried\b/,
  /\b(?:my|our|this|that|the) (?:\S{1,30} ){0,3}(?:approach|attempt|idea|workaround|route|experiment|trick|theory|hypothesis)\b/,
  // An action as the subject: "Raising the limit only hid it".
  /^(?:(?:so|but|and|even|just|simply|unfortunately),? )?(?!\w{0,8}thing|during|looking|checking|running|existing|missing|interesting|warning|remaining|string|pending|trailing|testing|reading|according)[a-z]{2,20}ing (?!(?:is|for|fails)\b)/,
);
/** It cannot be done, or it was done and did no good. */
const FUTILE = anyOf(
  /(?:n't|\bnot|\bcannot) (?:\w{1,12} )?(?:(?:going to )?work|help|fix|solve|scale|survive|viable|possible|feasible|an option|suitable|enough|usable|be used)\b/,
  /\b(?:no (?:effect|difference|luck|good|use|improvement|gain|better)|(?:changed|did|gained|fixed) nothing|(?:\w{1,10} ){1,2}worse|(?:the )?same (?:error|failure|result)|backfired|went nowhere|unusable|unworkable|incompatible)\b/,
);
const OBSTACLE = anyOf(
  FUTILE,
  /\b(?:(?:can't|cannot|couldn't|won't)(?! (?:break|lose|fail|affect|hurt))|(?:is|are|gets?) blocked|promising,? but|(?:does|did|do|is|are)(?:n't| not) (?:\w{1,10} )?(?:support|allow|provide|respect|handle|accept|expose|available))/,
  /\b(?<!nothing |n't |not |never |longer )(?:fail(?:s|ed)|br(?:oke|eaks)|crashe[sd]|deadlock(?:s|ed)|hung|hangs|time[sd] out|leak(?:s|ed)|corrupt(?:s|ed)|rejects|refuse[sd]|loses|lost|ran out|slower|too (?!many|much)\w{3,20}|only (?:hid|mask|mov|delay)\w{0,3})\b/,
);
const TURNS_AWAY = anyOf(
  /\b(?:different|another|alternative|new) (?:approach|way|route|strategy|tack)\b|\binstead\b(?! of)/,
  /(?:^|\b(?:i|i'll|i've|i'm|me|we|we'll|let's|so|and) )(?:switch|revert|fall|fell|go|went|roll|back|mov)\w{0,4} (?:\w{1,6} )?(?:to|back|with|out|it|that)\b(?<!\b(?:mov|go)\w{0,4} (?:on )?(?:to|it|that))/,
  /\b(?:i|i'll|i've|i'm|me|so|and) (?:(?:dropp?|abandon|scrapp?|discard|remov)(?:ed|ing)? (?:it|that|this)|undid|sticking with|stayed)\b/,
);
/** Complete in themselves. */
const DEAD_END = anyOf(
  GIVES_UP,
  /\b(?:won't|can't|cannot|will not|wouldn't|(?:isn't|not) going to) work\b|^no luck\b|\bcan(?:'t|not) import\b|\b(?:approach|idea|theory) (?:feels|is|was) (?:wrong|flawed)/,
  /\b(?:let me|i'll|i've|i have) revert(?:ed)?\b.{0,80}\b(?:approach|original|since|because)\b/,
  /\bturn(?:s|ed) out (?:not to|to be (?:too|a dead|the wrong|un))|\b(?:was|is)(?:n't| not) the (?:cause|culprit|bottleneck)\b/,
);
/** It has not happened yet, or may not. */
const SUPPOSES = /\b(?:if|whether|why|might|may|in case|when|unless|to rule out)\b|^#|^\|/;
const NEXT_STEP = /^(?:let me|let's|now|i'll|want me|would you|should i)\b/;
/** The same command may well pass the next time. */
const PASSING = /timed? ?out|\[rejected\]|\.lock\b/i;
/** The command did its job, and found a fault in a line of the code. */
const IN_THE_CODE = /\.[a-z]{1,6}[:(]\d{1,6}[:,]\d/;
const NOT_INSTALLED = /command not found|: not found$/;

function states(bare: string, pattern: RegExp): boolean {
  const found = pattern.exec(bare);
  return !!found && !bare.endsWith("?") &&
    !SUPPOSES.test(bare.slice(0, found.index + found[0].length));
}

function endsAt(sentences: Sentence[], at: number): boolean {
  const { bare } = sentences[at];
  if (states(bare, DEAD_END)) return true;
  if (!states(bare, OBSTACLE)) return false;
  if (ATTEMPT.test(bare) || TURNS_AWAY.test(bare)) return true;
  // A test that fails and is then written another way is ordinary work.
  return !/\b(?:tests?|lint\w{0,3})\b/.test(bare) &&
    sentences.slice(at + 1, at + 1 + REACH).some((later) => states(later.bare, TURNS_AWAY));
}

export function givenUpIn(turn: FullTurn, index: number): Item[] {
  return agentsWords(turn).flatMap((said) => {
    const sentences = sentencesOf(ownWords(said));
    const found: Item[] = [];
    for (let at = 0; at < sentences.length; at++) {
      const { text, bare, line } = sentences[at];
      const next = sentences[at + 1]?.line === line ? sentences[at + 1] : undefined;
      // "I tried a lock. It hung." names the attempt first and the obstacle after it.
      const isToldNext = next && states(bare, ATTEMPT) && /\btried|attempt/.test(bare) &&
        states(next.bare, OBSTACLE);
      if (text.length > LONGEST_TELLING || (!isToldNext && !endsAt(sentences, at))) continue;
      const explains = isToldNext ||
        (next && !GIVES_REASON.test(bare) && !NEXT_STEP.test(next.bare));
      found.push({ text, turn: index, ...explains && { reason: next!.text } });
      if (explains) at++;
    }
    return found;
  });
}

/** A command apart from its values: the program, its subcommand and its flags. */
function wayOf(command: ShellCommand): string {
  const flags = command.args.filter((word) => word.startsWith("-")).map((flag) =>
    flag.split("=")[0]
  );
  return [command.program, verbOf(command), ...flags.sort()].join(" ");
}

/** Of several commands on a line, only one that the error names is known to be at fault. */
function blamed({ step, error }: Failure): ShellCommand | undefined {
  const commands = workIn(step).filter(({ text }) => !step.text.includes(`\`${text}\``));
  const named = commands.find(({ program }) => error.split(/[\s:]+/).includes(program));
  return named ?? (commands.length === 1 && !NOT_INSTALLED.test(error) ? commands[0] : undefined);
}

/**
 * Commands that failed and never passed later, where the job was then done another way or the
 * program is missing. A command that passed once the code was mended was the right one.
 */
export function wrongCommands(failures: Failure[], turns: readonly FullTurn[]): Item[] {
  const steps = turns.flatMap((turn) => turn.steps);
  const lastPassed = new Map<string, number>();
  steps.forEach((step, at) => {
    if (step.kind !== "shell" || step.outcome !== "ok") return;
    for (const command of parseShell(step.text)) lastPassed.set(wayOf(command), at);
  });
  const byError = new Map<string, Item>();
  for (const failure of failures) {
    const { step, turn, misuse, error, worked, edited } = failure;
    if (step.kind !== "shell" || step.subagent || byError.has(error) || PASSING.test(error)) {
      continue;
    }
    const wrong = !IN_THE_CODE.test(error) && blamed(failure);
    if (!wrong || (lastPassed.get(wayOf(wrong)) ?? -1) > steps.indexOf(step)) continue;
    const isReplaced = worked && (misuse || (edited.length === 0 && error.includes(" "))) &&
      !wrong.args.includes("--help");
    if (!isReplaced && !NOT_INSTALLED.test(error)) continue;
    const instead = worked && workIn(worked).map(({ text }) => text).join(" && ");
    byError.set(error, {
      text: oneLine(wrong.text, LONGEST_COMMAND),
      turn,
      reason: error,
      ...instead && { worked: oneLine(instead, LONGEST_COMMAND) },
    });
  }
  return [...byError.values()];
}
