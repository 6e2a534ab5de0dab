/** The clauses of a prompt that may state a rule. They depend on that turn alone. @module */
import type { Turn } from "../../session/types.ts";
import { folded } from "../../text/exact.ts";
import { stemsOf } from "../../text/words.ts";
import { isCorrection } from "../statement/correction.ts";
import { moodOf } from "../statement/mood.ts";
import { ownSentences } from "../statement/own_sentences.ts";
import { describes, FORCE, forceOf, isForNow, isNegative, WRITE_DOWN } from "./instruction.ts";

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
  /** Whether it plainly demands (1) or plainly forbids (-1) what it is about; else 0. */
  side: number;
}

const CLAUSE_END =
  /[,;:] (?!not |or )| [-–—]{1,2} | <- | \((?=[^)]{0,200},)|[，；：]|(?<= )(?=(?:and|but|then) (?:then |also |please )?(?:do not|don'?t|never|always|make sure|ensure|use|remember|keep|avoid)\b)/g;
/** What comes before such a clause is only its condition. */
const CONDITION = /^(?:(?:and|but|also|so) )?(?:if|when|whenever|before|after|once|for)\b/i;
const QUOTATION = /"{1,3}[^"]{18,}(?:"{1,3}|$)|“[^”]{16,}”/g;
const ELEMENT = /<([a-z][\w-]{1,40})[ >][^]{0,8000}<\/\1>/g;
/** Programs open a prompt with a tag, a heading or a role for the agent to play. */
const BY_PROGRAM = /^(?:<[a-z]|#{1,3} |You are (?:an?|the) )/;
const HEADING_OR_TAG = /^(?:#|\*\*|<)/;
const PATH_OR_ADDRESS = /\S{0,200}[/\\@]\S{0,200}/g;
/** Words that make a clause an instruction, whatever it is about. */
const GENERAL = new Set(stemsOf(
  "always never dont avoid stop remember ensure keep make used forward skip directly direct 直接 使用 shouldnt doesnt arent ever",
));

const LONGEST_CLAUSE = 220;
const MANY_WORDS = 16;
const FEWEST_STEMS = 2;
/** A prompt of more sentences is a specification. Only those at each end are read. */
const LONG_PROMPT = 8;
const ENDS_READ = 3;

/** What is said along with a commit or a pull request is how the person wants work handed on. */
const HANDS_ON =
  /(?:^|, |\b(?:and|then|please|let'?s|can you|can we) )(?:commit|push|(?:open|create|raise|make) (?:an? )?(?:\w{1,12} )?(?:pr|pull request))\b/;
const HANDING_ON = new Set(stemsOf(
  "commit push pr open create raise merge change branch git remote origin main code work file add " +
    "stage amend new current fix continue",
));
const LONGEST_RIDER = 3;
/** Outside an order, only these make a clause more than a mention of its subject. */
const DIRECTS = /\b(?:why|should|needs?|must|(?:you|u) can)\b|\p{sc=Han}/u;
/** Its object was named in the clause before: "address it if applicable". */
const POINTS_BACK =
  /^(?:\S{1,12} ){1,3}(?:it|them|these|those|this|that)(?= (?:if|when|for|to|in|on|as|first|too|or|and)\b|\W{0,3}$)/;

/** What a clause gains by following another request. */
const IN_PASSING = 0.25;
/** What is left of its weight for each sign that it is about one occasion. */
const DISCOUNT = 0.6;
/** A number, a name from the code or a quotation. */
const PARTICULAR = /\d|\w[._/]\w|`|___/;

/** The stems that say what an instruction is about. */
export function subjectOf(words: string): string[] {
  const plain = words.replace(WRITE_DOWN, " ").replace(PATH_OR_ADDRESS, " ");
  return stemsOf(plain).filter((stem) => !GENERAL.has(stem));
}

/** Each clause as written, and in the person's own voice, which leaves out what it quotes. */
function clausesOf(sentence: string): { text: string; own: string }[] {
  const masked = sentence.replace(QUOTATION, (found) => "_".repeat(found.length));
  const clauses: { text: string; own: string }[] = [];
  let from = 0;
  const close = (end: number): unknown =>
    clauses.push({ text: sentence.slice(from, end).trim(), own: masked.slice(from, end).trim() });
  for (const { index, 0: mark } of masked.matchAll(CLAUSE_END)) {
    const [before, after] = [masked.slice(from, index), masked.slice(index! + mark.length)];
    const isWhole = (words: string): boolean =>
      subjectOf(words).length >= FEWEST_STEMS || WRITE_DOWN.test(words);
    if (!isWhole(before) || subjectOf(after).length === 0) continue;
    if (mark === ", " && CONDITION.test(before) && !before.includes(",")) continue;
    close(index!);
    from = index! + mark.length;
  }
  close(sentence.length);
  return clauses;
}

interface Clause {
  text: string;
  own: string;
  under: string;
  /** Its sentence asks for a commit or a pull request. */
  handsOn: boolean;
}

function clausesIn(prompt: string): { clauses: Clause[]; isLong: boolean } {
  const all = BY_PROGRAM.test(prompt) ? [] : ownSentences(prompt.replace(ELEMENT, "\n"));
  const isLong = all.length > LONG_PROMPT;
  const read = isLong ? [...all.slice(0, ENDS_READ), ...all.slice(-ENDS_READ)] : all;
  const clauses = read.filter(({ text }) => !HEADING_OR_TAG.test(text))
    .flatMap(({ text, bare, under }) =>
      clausesOf(text).map((clause) => ({ ...clause, under, handsOn: HANDS_ON.test(bare) }))
    );
  return { clauses, isLong };
}

/** What an order adds to a bare "commit and push", if it adds only a word or two. */
function riderOf({ own, handsOn }: Clause, bare: string): string[] {
  const added = subjectOf(own).filter((stem) => !HANDING_ON.has(stem));
  return handsOn && moodOf(bare) === "order" && added.length <= LONGEST_RIDER ? added : [];
}

/** A clause with the one that it points back to, as the prompt has them, so that it stands alone. */
function quoted(prompt: string, clause: Clause, before?: Clause): string {
  if (!before || !POINTS_BACK.test(folded(clause.own))) return clause.text;
  const text = prompt.replace(/\s+/g, " ");
  const start = text.indexOf(before.text);
  const end = text.indexOf(clause.text, start) + clause.text.length;
  const isNext = start >= 0 && end > start &&
    end - start <= before.text.length + clause.text.length + 4;
  return isNext && end - start <= LONGEST_CLAUSE ? text.slice(start, end) : clause.text;
}

export function remarksIn(turn: Pick<Turn, "prompt" | "origin">): Remark[] {
  const { clauses, isLong } = clausesIn(turn.prompt);
  const isToWriteDown = (at: number): boolean => WRITE_DOWN.test(clauses[at]?.own ?? "");
  const corrects = isCorrection(turn);
  let said = turn.origin === "command" ? FEWEST_STEMS : 0;
  return clauses.flatMap((clause, at): Remark[] => {
    const { text, own, under } = clause;
    const subject = subjectOf(own);
    const isInPassing = said >= FEWEST_STEMS;
    said += subject.length;
    if (subject.length === 0 || text.length > LONGEST_CLAUSE) return [];
    const bare = folded(own).replace(/^[^\p{L}]+/u, "");
    const [worded, mood] = [forceOf(bare), moodOf(bare)];
    const rider = worded === 0 ? riderOf(clause, bare) : [];
    const force = [at - 1, at, at + 1].some(isToWriteDown) ? FORCE.standing : Math.max(
      worded,
      corrects && at === 0 ? FORCE.obliges : 0,
      rider.length > 0 ? FORCE.manner : 0,
    );
    const asks = /[?？]$/.test(bare);
    const doubts = [
      asks,
      isLong || under !== "",
      force < FORCE.standing && PARTICULAR.test(own),
      isForNow(bare),
      force < FORCE.standing && describes(bare),
      force < FORCE.obliges && mood !== "order" && !DIRECTS.test(bare),
      bare.split(" ").length > MANY_WORDS,
    ].filter(Boolean);
    return [{
      text: quoted(turn.prompt, clause, clauses[at - 1]),
      stems: rider.length > 0 ? rider : subject,
      weight: (force + (isInPassing ? IN_PASSING : 0)) * DISCOUNT ** doubts.length,
      side: asks || worded < FORCE.obliges ? 0 : isNegative(bare) ? -1 : 1,
      corrects: corrects && at === 0,
      isPlain: worded >= FORCE.ought || isToWriteDown(at),
    }];
  });
}
