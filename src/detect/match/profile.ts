/**
 * All that matching and ranking know of a run. It is cached for every run, so it is small, and it
 * depends on that run alone, so every machine computes the same.
 *
 * @module
 */
import { hashOf } from "../../text/hash.ts";
import { promptsOf, stepsOf, type Work } from "../../session/run.ts";
import { type Action, actionsIn, isCodeEdit, isCommand, isDistinctive } from "../action/action.ts";
import { withInputs } from "../action/inputs.ts";
import { keyOf } from "../action/same_step.ts";
import { isAskedFor } from "../request/asked.ts";
import { withoutFixes, withoutTakenBack } from "../action/detours.ts";
import { fileName, subjectOf } from "../action/file_role.ts";
import { type Opening, openingOf } from "../request/opening.ts";
import { productOf } from "./product.ts";
import { gistOf, requestTerms } from "../request/terms.ts";
import { directionsOf } from "../action/directions.ts";
import { correctionsIn } from "../../memory/statement/correction.ts";
import { recoveriesIn } from "../../memory/failures.ts";

export interface Profile {
  kind: Work["kind"];
  /** The keys of its distinctive changes, in order of first use. */
  changes: string[];
  /** The keys of what it asked of services. */
  queries: string[];
  /** How many more distinctive actions it had than fit here. */
  more: number;
  /** The keys of its everyday commands, other than those that stage and commit. */
  upkeep: string[];
  /** Which of `code`, `tests`, `check` and `commit` it had. */
  loop: string[];
  /** How many files of code it changed. */
  files: number;
  /** It had more prompts than one procedure takes. */
  long: boolean;
  /** The type of document that it was asked for and made, such as `pptx`; else empty. */
  product: string;
  /** What the opening request is about, for ranking. See opening.ts. */
  aim: string;
  /** The keys of the changes that it made for the opening request. */
  opening: string[];
  /** A hash of its destructive steps and those with a word of safety or meaning; else empty. */
  safety: string;
  /** Which way its changes go. See action/directions.ts. */
  directions: string[];
  /** Its steps without those that mended a failure, where it had any. */
  direct?: Course;
  /** Hashes of the short arguments of its first MCP call that counts, each with its name. */
  settings: string[];
  /** The first terms of the opening request. None when every prompt is a bare reply. */
  gist: string[];
  /** The terms of the opening request. */
  request: string[];
  /** The other terms of its prompts, the earliest first. */
  later: string[];
  /** How many of its distinctive actions the prompts name. */
  asked: number;
  /** Failures that were put right. */
  recoveries: number;
  corrections: number;
}

type Course = Pick<
  Profile,
  "changes" | "queries" | "more" | "files" | "upkeep" | "loop" | "opening"
>;

interface Reading {
  course: Course;
  /** The commands whose safety and sense the run is held to. */
  decisive: Action[];
}

/** Bytes of JSON for each list, which keep a profile with no fix under 1.5 KB. */
const ROOM = { changes: 300, queries: 160, upkeep: 100, opening: 120, request: 200, later: 200 };
const LONGEST_KEY = 64;
const MOST_PROMPTS = 10;
const MOST_SETTINGS = 8;
/** A longer argument is the text of one occasion. */
const LONGEST_SETTING = 200;

export function profileOf(given: Work): Profile {
  const work = withInputs(given);
  const opening = openingOf(work.turns);
  const wanted = requestTerms(opening.prompt);
  const actions = withoutTakenBack(actionsIn(work.turns), wanted);
  const distinctive = distinctiveActions(actions);
  const terms = new Set(work.turns.flatMap((turn) => requestTerms(turn.prompt)));
  const request = fit(wanted, ROOM.request);
  const whole = courseOf(actions, opening.actions);
  const direct = directCourse(actions, opening);
  const { decisive } = direct ?? whole;
  return {
    kind: work.kind,
    ...whole.course,
    ...direct && { direct: direct.course },
    long: work.turns.length > MOST_PROMPTS,
    product: productOf(work.turns, actions),
    aim: shorten(opening.aim),
    safety: safetyOf(decisive),
    directions: directionsOf(decisive, promptsOf(work).join("\n").toLowerCase()),
    settings: settingsOf(distinctive),
    gist: gistOf(opening.prompt),
    request,
    later: fit([...terms].filter((term) => !request.includes(term)), ROOM.later),
    asked: distinctive.filter((action) => isAskedFor(action, terms)).length,
    recoveries: recoveriesIn(stepsOf(work)).length,
    corrections: correctionsIn(work.turns).length,
  };
}

/** A run as it went, and without its fixes. What mended one run may be a plain step of another. */
export function readingsOf(run: Profile): Profile[] {
  return run.direct ? [run, { ...run, ...run.direct }] : [run];
}

function courseOf(actions: readonly Action[], opening: readonly Action[]): Reading {
  const distinctive = distinctiveActions(actions);
  const keys = (holds: (action: Action) => boolean) => distinctive.filter(holds).map(shortKey);
  const changes = fit(keys((action) => action.purpose !== "query"), ROOM.changes);
  const queries = fit(keys((action) => action.purpose === "query"), ROOM.queries);
  const kept = new Set(actions);
  const early = opening.filter((action) => kept.has(action));
  const first = distinctiveActions(early).filter((one) => one.purpose === "change");
  const course = {
    changes,
    queries,
    more: distinctive.length - changes.length - queries.length,
    files: new Set(actions.filter(isCodeEdit).flatMap((action) => action.files)).size,
    upkeep: fit([...new Set(actions.filter(isRoutineCommand).map(shortKey))], ROOM.upkeep),
    loop: [...new Set(actions.flatMap(partOfLoop))].sort(),
    opening: fit(first.map(shortKey), ROOM.opening),
  };
  const decisive = effective(isFocused(course) && course.files <= 1 ? actions : early);
  return { course, decisive: decisive.filter(isChangeCommand) };
}

/** Nothing where the run had no fix, or where the fix was the work. */
function directCourse(actions: readonly Action[], opening: Opening): Reading | undefined {
  const rest = withoutFixes(actions, requestTerms(opening.prompt));
  if (rest.length === actions.length) return undefined;
  const direct = courseOf(rest, opening.actions);
  return isFocused(direct.course) && direct.decisive.length > 0 ? direct : undefined;
}

/** Whether the distinctive steps are the work, and not the edge of a long piece of coding. */
export function isFocused(run: Pick<Profile, "more" | "files" | "changes">): boolean {
  return run.more === 0 && run.files <= run.changes.length + 1;
}

/** One action for each key. */
function distinctiveActions(actions: readonly Action[]): Action[] {
  return [...new Map(effective(actions).map((action) => [shortKey(action), action])).values()];
}

/**
 * The distinctive actions. Leaves out failed tries, rehearsals of a step that followed, and trials of
 * the code or the document just written. A rehearsal that nothing followed counts as the change that it stood for.
 */
function effective(actions: readonly Action[]): Action[] {
  const edited = new Set(actions.filter(isCodeEdit).flatMap((one) => one.files.map(fileName)));
  const triesOwnCode = (action: Action) =>
    action.step.kind === "shell" &&
    action.verb.split(" ").some((word) => edited.has(fileName(word)));
  const written = new Set(
    actions.filter(({ verb }) => /^(?:edit|write) doc$/.test(verb)).map(({ text }) =>
      subjectOf(text)
    ),
  );
  // A plain program that is given the document, and no address to send it to, builds or reads it.
  const buildsOwnDocument = ({ verb, values, destructive, step }: Action) =>
    step.kind === "shell" && /^[\w-]+$/.test(verb) && !destructive &&
    values.some(({ text }) => written.has(subjectOf(text))) &&
    !values.some(({ text }) => text.includes(":"));
  const rehearses = (action: Action) => action.modifiers.includes("--dry-run");
  const done = actions.filter((action) =>
    (isDistinctive(action) || rehearses(action)) && action.step.outcome !== "failed" &&
    !triesOwnCode(action) && !buildsOwnDocument(action)
  );
  const inEarnest = new Set(done.filter((one) => !rehearses(one)).map((one) => one.verb));
  return done.filter((action) => !rehearses(action) || !inEarnest.has(action.verb))
    .map((action): Action => rehearses(action) ? { ...action, purpose: "change" } : action);
}

function isChangeCommand(action: Action): boolean {
  return action.purpose === "change" && isCommand(action);
}

function isRoutineCommand(action: Action): boolean {
  return action.purpose === "upkeep" && action.step.kind === "shell" &&
    action.step.outcome !== "failed" && action.verb.includes(" ") &&
    !/^git (?:add|commit)$/.test(keyOf(action));
}

function safetyOf(commands: readonly Action[]): string {
  const keys = commands.filter((one) => one.modifiers.length > 0 || one.destructive).map(keyOf);
  return keys.length > 0 ? hashOf(...new Set(keys.sort())).slice(0, 8) : "";
}

function settingsOf(distinctive: readonly Action[]): string[] {
  const calls = distinctive.filter((action) => action.step.kind === "mcp");
  const call = calls.find((action) => action.purpose === "change") ?? calls[0];
  if (!call) return [];
  const short = call.values.filter(({ text }) => text.length <= LONGEST_SETTING);
  return short.map(({ option, text }) => `${option}=${text}`).sort().slice(0, MOST_SETTINGS)
    .map((setting) => hashOf(call.verb, setting).slice(0, 6));
}

function shortKey(action: Action): string {
  return shorten(keyOf(action));
}

/** Long keys lose their middle, since the end of a URL and the modifiers say the most. */
function shorten(text: string): string {
  if (text.length <= LONGEST_KEY) return text;
  const key = [...text];
  return `${key.slice(0, LONGEST_KEY / 2).join("")}…${key.slice(-LONGEST_KEY / 2).join("")}`;
}

function partOfLoop(action: Action): string[] {
  if (action.purpose === "check") return ["check"];
  if (action.verb === "git commit") return ["commit"];
  if (!isCodeEdit(action)) return [];
  return [action.verb.endsWith("test") ? "tests" : "code"];
}

function fit(items: readonly string[], bytes: number): string[] {
  const encoder = new TextEncoder();
  return items.filter((item) => (bytes -= encoder.encode(JSON.stringify(item)).length + 1) >= 0);
}
