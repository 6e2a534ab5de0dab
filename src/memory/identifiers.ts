/** Finds the exact strings that cannot be guessed again, and the few paths that matter. @module */
import { isPlan, ownWords } from "../session/prompt.ts";
import { errorLineOf, type Failure, isAboutTheWork, stillFailing } from "./failures.ts";
import { deliveriesIn } from "./deliveries.ts";
import { showsFailure } from "../session/output.ts";
import { isRule, reportsFault } from "./rules/instruction.ts";
import { moodOf } from "./statement/mood.ts";
import { isBrief, ownSentences } from "./statement/own_sentences.ts";
import { agentsWords, type FullTurn, type Item } from "./types.ts";

const MOST_ERRORS = 3;
const ERROR_CODE = /\b(?:ERR_[A-Z_]{3,60}|E(?!RROR|XIT)[A-Z]{4,14}|[A-Z]{1,8}-?\d{3,6})\b/;
/** An error that nobody came back to after this many turns is taken to be over. */
const LATE_TURNS = 2;
const PLAN_FILE =
  /(?:^|\/)(?:plans?|todo|notes|handover)\b.{0,200}\.md$|(?:^|\/)(?:plan|todo)\.md$/i;
const TEMPORARY = /^\/(?:private\/)?(?:tmp\/tmp|var\/folders|usr\/bin|dev)\b/;

/** A link, a hash or a version of no named thing is for the request that it came with. */
const POINTS_AT_WORK = /^(?:https?:|v?\d{1,4}\.\d{1,4}\.\d{1,4}$|[\da-f-]{7,40}$)/;

/** Where a pattern has a group, the group is the string. */
const SETTINGS = [
  /\bports?(?: is| to| number)?[ =:]{1,2}(\d{2,5})\b/gi,
  /\b(?:localhost|\d{1,3}(?:\.\d{1,3}){3}|[a-z][\w-]{0,60}(?:\.[\w-]{1,60}){0,4}\.(?:internal|local|com|net|io|dev)):\d{2,5}\b/g,
  /(?<![\w@/.-])@?[a-z][\w./-]{0,60}(?:@[~^]?|==|~=|>=)v?\d{1,4}(?:\.\d{1,4}){1,3}(?:-[\w.]{0,20}\w)?/gi,
  /\bpin(?:ned|ning)?\b[^\n.]{0,60}?\b(v?\d{1,4}(?:\.\d{1,4}){1,3})/gi,
];
/** These matter when the person took the trouble to type them. */
const TYPED = [
  /\bhttps?:\/\/[^\s<>"'`)\]]{1,300}[\w/]/g,
  /(?<![\w.@=/-])v?\d{1,4}\.\d{1,4}\.\d{1,4}(?:-[\w.]{0,20}\w)?(?!\.?\w)/g,
  /\b(?:node|python|go(?= v?1\.)|ruby|java|postgres(?:ql)?|react|php|deno|rust|version) v?\d{1,3}(?:\.\d{1,3})?(?!\.?\w)/gi,
  /\b(?!UTF|SHA|ISO)[A-Z]{2,8}-\d{2,6}\b/g,
  /\b[A-Z][A-Z\d]{1,30}(?:_[A-Z\d]{1,30}){1,8}(?:=[\w./:-]{0,80}\w)?(?![\w.]\w)/g,
  /(?<![\w/-])(?=[a-f]{0,39}\d)(?=\d{0,39}[a-f])[\da-f]{7,40}(?![\w/-])/g,
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/g,
  /\b(?:branch|bucket|cluster|namespace|region|database|profile|queue|host)(?: is| called| named)? `?(\w{1,40}(?:[/_.-]\w{1,40}){1,12})/gi,
];
const PATH =
  /(?<![\w/:.~@-])(?:(?:~|\.{1,2})?\/?(?:[\w.-]{1,80}\/){1,16}[\w.-]{0,80}\.[a-z]\w{0,7}|(?:~|\.\.)?\/(?:[\w.-]{1,80}\/){1,16}[\w.-]{0,80}\w|[\w-]{1,80}\.(?:md|json|ya?ml|toml|sql|sh|env|lock))(?![\w/])/g;

function matchesIn(text: string, patterns: RegExp[], turn: number): Item[] {
  return patterns.flatMap((pattern) =>
    [...text.matchAll(pattern)].map((match) => ({ text: match[1] ?? match[0], turn }))
  );
}

function isLate({ turn }: Item, turns: readonly FullTurn[]): boolean {
  return turn >= turns.length - LATE_TURNS;
}

/** What the person typed themselves, apart from a question, news of a fault and the words around a paste. */
function typedIn(turns: readonly FullTurn[], patterns: RegExp[]): Item[] {
  return turns.flatMap(({ prompt }, turn) => {
    const own = ownSentences(prompt);
    const isDoubtful = isBrief(own) ||
      own.reduce((sum, { text }) => sum + text.length, 0) < prompt.length / 2;
    return own.filter(({ bare }) =>
      isRule(bare) || (!isDoubtful && !reportsFault(bare) && moodOf(bare) !== "question")
    )
      .flatMap(({ text }) => matchesIn(text, patterns, turn));
  });
}

/** Those that no call has used. Once one has, the string has done its work. */
function unused(items: Item[], turns: readonly FullTurn[]): Item[] {
  const calls = turns.flatMap(({ steps }) => steps.map(({ text }) => text)).join("\n");
  return items.filter(({ text, turn }) =>
    !calls.includes(text.replace(/^~/, "")) &&
    !(POINTS_AT_WORK.test(text) && turns[turn].steps.length > 0)
  );
}

function errorsIn(turns: readonly FullTurn[], failures: Failure[]): Item[] {
  const isOpen = (item: Item): boolean =>
    !isAboutTheWork(item.text) && (isLate(item, turns) || ERROR_CODE.test(item.text));
  const reported = turns.flatMap(({ prompt }, turn) => {
    const lines = isPlan(prompt) ? [] : prompt.split("\n");
    const text = errorLineOf(lines.filter((line) => showsFailure(line.slice(0, 400))).join("\n"));
    return text ? [{ text, turn }] : [];
  });
  const failing = stillFailing(failures.filter(({ step }) => !step.subagent), turns)
    .map(({ error, turn }) => ({ text: error, turn }));
  return [reported, failing].flatMap((errors) => errors.filter(isOpen).slice(-MOST_ERRORS));
}

export function identifiersOf(turns: readonly FullTurn[], failures: Failure[]): Item[] {
  const inUse = turns.flatMap((turn, index) => [
    ...matchesIn(ownWords(agentsWords(turn).join("\n")), SETTINGS, index),
    ...turn.steps.filter((step) => step.kind === "shell" && step.outcome === "ok" && !step.subagent)
      .flatMap((step) => matchesIn(step.text.split("\n", 1)[0], SETTINGS, index)),
  ]).filter((item) => isLate(item, turns));
  const named = [...typedIn(turns, SETTINGS), ...unused(typedIn(turns, TYPED), turns), ...inUse];
  return [...named, ...errorsIn(turns, failures)].sort((a, b) => a.turn - b.turn);
}

function touchedIn(turns: readonly FullTurn[], kinds: string[]): Item[] {
  return turns.flatMap(({ steps }, turn) =>
    steps.filter((step) => kinds.includes(step.kind) && step.outcome !== "failed")
      .flatMap((step) => step.text.split("\n").filter(Boolean).map((text) => ({ text, turn })))
  );
}

/** The files that were changed, the most often changed first. */
export function editedFiles(turns: readonly FullTurn[]): Item[] {
  const files = new Map<string, { item: Item; edits: number }>();
  for (const item of touchedIn(turns, ["edit", "write"])) {
    files.set(item.text, { item, edits: (files.get(item.text)?.edits ?? 0) + 1 });
  }
  return [...files.values()].sort((a, b) => b.edits - a.edits || b.item.turn - a.item.turn)
    .map(({ item }) => item);
}

/** The paths that the person named and no call has reached, and a plan that is still open. */
export function pathsOf(turns: readonly FullTurn[]): Item[] {
  const plans = touchedIn(turns, ["edit", "write"]).filter(({ text }) => PLAN_FILE.test(text));
  const isOpen = ({ turn }: Item): boolean =>
    !turns.slice(turn + 1).some(({ steps }) => steps.flatMap(deliveriesIn).length > 0);
  return [
    ...unused(typedIn(turns, [PATH]), turns).filter(({ text }) =>
      text.includes("/") && !TEMPORARY.test(text)
    ),
    ...plans.slice(-1).filter(isOpen).map((item) => ({ ...item, faint: true })),
  ];
}

/** Every file that was read or changed. Most of them need not be remembered. */
export function bulkPaths(turns: readonly FullTurn[]): Item[] {
  return touchedIn(turns, ["read", "edit", "write"]);
}
