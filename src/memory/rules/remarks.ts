/** The clauses of a prompt that may state a rule. They depend on that turn alone. @module */
import type { Turn } from "../../session/types.ts";
import { folded } from "../../text/exact.ts";
import { stemsOf } from "../../text/words.ts";
import { isCorrection } from "../statement/correction.ts";
import { type Mood, moodOf } from "../statement/mood.ts";
import { type Clause, clausesIn, FEWEST_STEMS } from "./clauses.ts";
import { describes, FORCE, forceOf, isForNow, isNegative, WRITE_DOWN } from "./instruction.ts";
import { subjectOf } from "./subject.ts";

export interface Remark {
  /** Word for word. */
  text: string;
  /** What it is about. */
  stems: string[];
  /** How likely its wording and its place make it a rule. Mostly from 0 to 1. */
  weight: number;
  /** Its own words make it an instruction, wherever it stands. */
  isPlain: boolean;
  /** It opens a prompt that puts the agent right. */
  corrects: boolean;
  /** Whether it asks for (1) or forbids (-1) what it is about; else 0. */
  side: number;
}

const LONGEST_CLAUSE = 220;
const MANY_WORDS = 16;
/** What a clause gains by following another request. */
const IN_PASSING = 0.25;
/** What is left of its weight for each sign that it is about one occasion. */
const DISCOUNT = 0.6;
/** A thing at hand, a number, a name from the code or a quotation. */
const PARTICULAR = /\b(?:this|these) \w|\d|\w[._/]\w|`|___/;

/** What is said along with a commit or a pull request is how the person wants work handed on. */
const HANDS_ON =
  /(?:^|, |\b(?:and|then|please|let'?s|can you|can we) )(?:commit|push|(?:open|create|raise|make) (?:an? )?(?:\w{1,12} )?(?:pr|pull request))\b/;
/** The words with which any piece of work is asked for and handed on. */
const ROUTINE = new Set(stemsOf(
  "commit push pr open create raise merge change branch git remote origin main code work file add " +
    "stage amend new current fix issue continue nice",
));
const LONGEST_RIDER = 3;
/** Outside an order, only these make a clause more than a mention of its subject. */
const DIRECTS = /\b(?:why|should|needs?|must|(?:you|u) can)\b|\p{sc=Han}/u;
/** Asks after a step that the agent left out. */
const REMINDS =
  /^(?:\w{1,5},? ){0,2}(?:(?:do|does) (?:it|we|you) (?:also )?need (?:to )?(?:add|update|run|write)|why did(?:n'?t| not) you)\b/;
/** Its object was named in the clause before: "address it if applicable". */
const POINTS_BACK =
  /^(?:\S{1,12} ){1,3}(?:it|them|these|those|this|that)(?= (?:if|when|for|to|in|on|as|first|too|or|and)\b|\W{0,3}$)/;
/** Half of a comparison, or of a quotation. */
const FRAGMENT = /^(?:instead of|rather than)|^[^"]*(?:"[^"]*"[^"]*)*"[^"]*$/;
/** The most that stands between two clauses that follow each other. */
const LONGEST_JOINT = " and then ".length;

/** How hard a clause's own words instruct. To state that something uses a means instructs nobody. */
function wordedForce(bare: string, mood: Mood): number {
  if (REMINDS.test(bare)) return FORCE.manner;
  const force = forceOf(bare);
  return force === FORCE.manner && mood === "statement" && !DIRECTS.test(bare) ? 0 : force;
}

/** A clause with the one that it points back to, as the prompt has them, so that it stands alone. */
function quoted(prompt: string, { text, own }: Clause, before?: Clause): string {
  if (!before || !POINTS_BACK.test(folded(own))) return text;
  const spaced = prompt.replace(/\s+/g, " ");
  const start = spaced.indexOf(before.text);
  const joint = spaced.indexOf(text, start + before.text.length) - start - before.text.length;
  const length = before.text.length + joint + text.length;
  const isNext = start >= 0 && joint >= 0 && joint <= LONGEST_JOINT;
  return isNext && length <= LONGEST_CLAUSE ? spaced.slice(start, start + length) : text;
}

export function remarksIn(turn: Pick<Turn, "prompt" | "origin">): Remark[] {
  const { clauses, isLong } = clausesIn(turn.prompt);
  const isToWriteDown = (at: number): boolean => WRITE_DOWN.test(clauses[at]?.own ?? "");
  const opensCorrection = isCorrection(turn);
  let said = turn.origin === "command" ? FEWEST_STEMS : 0;
  return clauses.flatMap((clause, at): Remark[] => {
    const { text, own, sentence, under } = clause;
    const subject = subjectOf(own);
    const isInPassing = said >= FEWEST_STEMS;
    said += subject.length;
    const bare = folded(own).replace(/^[^\p{L}"]+/u, "");
    if (subject.length === 0 || text.length > LONGEST_CLAUSE || FRAGMENT.test(bare)) return [];
    const mood = moodOf(bare);
    const worded = wordedForce(bare, mood);
    const corrects = opensCorrection && at === 0;
    const added = subject.filter((stem) => !ROUTINE.has(stem));
    if (added.length === 0 && worded < FORCE.obliges && !corrects) return [];
    const isRider = worded === 0 && mood === "order" && HANDS_ON.test(sentence) &&
      added.length > 0 && added.length <= LONGEST_RIDER;
    const force = [at - 1, at, at + 1].some(isToWriteDown)
      ? FORCE.standing
      : Math.max(worded, corrects ? FORCE.obliges : 0, isRider ? FORCE.manner : 0);
    const directs = mood === "order" || REMINDS.test(bare);
    const asks = /[?？]$/.test(bare) && !REMINDS.test(bare);
    const doubts = [
      asks,
      isLong || under !== "",
      force < FORCE.standing && PARTICULAR.test(own),
      isForNow(bare),
      force < FORCE.standing && describes(bare),
      force < FORCE.obliges && !directs && !DIRECTS.test(bare),
      bare.split(" ").length > MANY_WORDS,
    ].filter(Boolean);
    const takesSide = !asks && (worded >= FORCE.obliges || mood === "order");
    return [{
      text: quoted(turn.prompt, clause, clauses[at - 1]),
      stems: isRider ? added : subject,
      weight: (force + (isInPassing ? IN_PASSING : 0)) * DISCOUNT ** doubts.length,
      side: !takesSide ? 0 : isNegative(bare) ? -1 : 1,
      corrects,
      isPlain: worded >= FORCE.ought || isToWriteDown(at),
    }];
  });
}
