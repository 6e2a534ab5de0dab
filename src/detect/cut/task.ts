/**
 * The task so far, as cutting sees it before each prompt: its words, files and commands.
 *
 * @module
 */
import type { Turn } from "../../session/types.ts";
import { type Action, actionsIn, changes, isDistinctive } from "../action/action.ts";
import { keyOf } from "../action/same_step.ts";
import { roleOf, subjectOf } from "../action/file_role.ts";
import { stemsOf } from "../../text/words.ts";
import { type Wording, wordingOf } from "./wording.ts";
import { delivers } from "../../session/delivery.ts";

/** A turn with its actions and wording, worked out once. */
export interface ParsedTurn extends Wording {
  turn: Turn;
  actions: Action[];
  /** The stems of the whole prompt, pasted text included, and those of the reply. */
  promptStems: ReadonlySet<string>;
  replyStems: ReadonlySet<string>;
}

/** A prompt, and what lies after it. */
export interface Ahead {
  now: ParsedTurn;
  /** The prompt's own turn, then the turns that plainly carry it on. */
  ledTo: ParsedTurn[];
  next?: ParsedTurn;
}

export function parseTurn(turn: Turn): ParsedTurn {
  const actions = actionsIn([turn]);
  const [promptStems, replyStems] = [turn.prompt, turn.reply].map((text) => new Set(stemsOf(text)));
  return { ...wordingOf(turn), turn, actions, promptStems, replyStems };
}

export function subjectsOf(actions: readonly Action[]): string[] {
  return actions.flatMap((action) => action.files).filter((file) => roleOf(file) !== "scratch")
    .map(subjectOf);
}

export function edits({ step }: Action): boolean {
  return step.kind === "edit" || step.kind === "write";
}

/** Committing, pushing, and opening or updating a pull request. */
export function handsOn({ verb }: Action): boolean {
  return /^git (?:add|commit|push|checkout|switch)\b|^(?:gh pr|glab mr) (?:create|edit|ready|merge)/
    .test(verb);
}

/** The commands and calls that tell one job from another. */
export function isOperation(action: Action): boolean {
  return isDistinctive(action) && !edits(action) && !handsOn(action);
}

export function programOf({ verb }: Action): string {
  return verb.split(" ")[0];
}

export class Task {
  /** The words of its prompts, and of the names of the files that it changed. */
  readonly stems = new Set<string>();
  /** The files that it changed or that its prompts named, by subject. */
  readonly subjects = new Set<string>();
  /** Those and the files that it read. */
  readonly seen = new Set<string>();
  /** Its slash commands. */
  readonly commands = new Set<string>();
  /** Its distinctive changes by key, each with the text that it last had. */
  readonly changes = new Map<string, string>();
  /** The key of each operation, with the number of the last turn that ran it. */
  readonly operations = new Map<string, number>();
  readonly programs = new Set<string>();
  changed = false;
  /** It was handed on, and no file has been edited since. */
  closed = false;
  turns = 0;
  steps = 0;
  beforeLast?: ParsedTurn;
  last: ParsedTurn;

  constructor(readonly first: ParsedTurn) {
    this.last = first;
    this.add(first);
  }

  add(parsedTurn: ParsedTurn): void {
    if (this.turns++ > 0) this.beforeLast = this.last;
    this.last = parsedTurn;
    const { actions, stems, files, command } = parsedTurn;
    const changed = subjectsOf(actions.filter(changes));
    this.steps += actions.length;
    this.commands.add(command);
    for (const stem of [...stems, ...stemsOf(changed.join(" "))]) this.stems.add(stem);
    for (const name of [...files, ...changed]) this.subjects.add(name);
    for (const name of [...files, ...subjectsOf(actions)]) this.seen.add(name);
    for (const action of actions) {
      if (action.purpose === "change") this.changes.set(keyOf(action), action.text);
      if (isOperation(action)) {
        this.operations.set(keyOf(action), this.turns);
        this.programs.add(programOf(action));
      }
      this.changed ||= changes(action);
      if (delivers({ verb: action.verb, changes: changes(action) })) {
        this.closed = action.step.outcome !== "failed";
      } else if (edits(action)) this.closed = false;
    }
  }
}
