/**
 * Removes from a run's actions what is no part of its procedure: fixes, and steps taken back.
 *
 * @module
 */
import { type Action, changes, isCodeEdit, isCommand } from "./action.ts";
import { keyOf } from "./same_step.ts";
import { isAskedFor } from "../request/asked.ts";
import { meaningsIn } from "../request/synonyms.ts";
import { ships } from "../../session/delivery.ts";
import { fixesIn } from "../../memory/failures.ts";
import { groupBy } from "../../text/collections.ts";

const UNDOING = new RegExp(
  "[ :._-](?:delete|remove|rmi?|uninstall|unpublish|yank|rollback|revert|undo|reset|down|downgrade" +
    "|destroy|drop|pop|stop|unlock|abort)(?![a-z])",
);
const ASKS_TO_UNDO = meaningsIn("remove revert reset downgrade reversible");
/** These count back from the latest, and so name nothing. */
const LATEST = /^(?:-?\d{1,2}|HEAD[~^]\d?|[A-Z]+=\d)$/;
/** A fix with more changes than this is work of its own. */
const LONGEST_FIX = 6;
/** How many changes from an undoing the first and the second try are looked for. */
const NEARBY = 12;

/** Whether an action is of the kind that takes back an earlier one. */
export function undoes(later: Action, earlier: Action): boolean {
  if (!UNDOING.test(keyOf(later)) || UNDOING.test(keyOf(earlier))) return false;
  if (later.verb === "git reset") return earlier.verb === "git commit";
  // Some programs have many families of subcommands.
  const family = (verb: string) => verb.split(" ", /^(?:git|gh|glab|aws) /.test(verb) ? 2 : 1);
  return family(later.verb).join() === family(earlier.verb).join();
}

/** Leaves the last try of a step that was taken back and redone, unless that was the request. */
export function withoutTakenBack(actions: readonly Action[], request: readonly string[]): Action[] {
  if (request.some((term) => ASKS_TO_UNDO.has(term))) return [...actions];
  const done = actions.filter((one) =>
    isCommand(one) && changes(one) && one.step.outcome !== "failed"
  );
  const dropped = new Set<Action>();
  for (const [at, action] of done.entries()) {
    const before = done.slice(Math.max(0, at - NEARBY), at);
    if (before.some((earlier) => writesOver(action, earlier))) dropped.add(action);
    const first = before.findLast((earlier) =>
      undoes(action, earlier) &&
      done.slice(at + 1, at + 1 + NEARBY).some((again) =>
        again.verb === earlier.verb && !UNDOING.test(keyOf(again))
      )
    );
    if (first && isAbout(action, before)) dropped.add(first).add(action);
  }
  return actions.filter((action) => !dropped.has(action));
}

/** To amend the run's own commit, or move its own tag, takes back and redoes in one step. */
function writesOver(later: Action, earlier: Action): boolean {
  if (later.verb !== earlier.verb || earlier.modifiers.length > 0) return false;
  const key = keyOf(later);
  return key === "git commit --amend" || (key === "git tag --force" && isAbout(later, [earlier]));
}

/** Whether all that an action names was named by those before it. */
function isAbout({ values }: Action, before: readonly Action[]): boolean {
  const names = values.filter(({ option, text }) => !/^-.*m/.test(option) && !LATEST.test(text))
    .map(({ text }) => text.replace(/^refs\/tags\/|^.+@/, ""));
  return names.every((name) => name === "origin" || before.some(({ text }) => text.includes(name)));
}

/**
 * Leaves out the few changes between a failure and the try that worked. What was asked for stays,
 * and so does code that was written to pass a check, unless a version then went out.
 */
export function withoutFixes(actions: readonly Action[], request: readonly string[]): Action[] {
  const asked = new Set(request);
  const isShipping = (one: Action) => ships({ verb: one.verb, changes: one.purpose === "change" });
  const releases = actions.some(isShipping);
  const byStep = groupBy(actions, ({ step }) => step);
  const fixes = new Set<Action>();
  for (const { failed, worked, between } of fixesIn([...byStep.keys()])) {
    const tried = byStep.get(failed)!.filter(({ purpose }) => purpose !== "look");
    const line = byStep.get(worked)!;
    // A fix may share the line of the second try, as in `git pull && git push`.
    const retry = line.findIndex(({ verb }) => tried.some((one) => one.verb === verb));
    const changed = [
      ...between.flatMap((step) => byStep.get(step)!),
      ...line.slice(0, Math.max(0, retry)),
    ]
      .filter(changes);
    if (tried.length === 0 || changed.length > LONGEST_FIX) continue;
    const fixesCode = releases || tried.some(({ purpose }) => purpose === "change");
    changed.filter((one) =>
      isCodeEdit(one) ? fixesCode : !isShipping(one) && !(isCommand(one) && isAskedFor(one, asked))
    ).forEach((one) => fixes.add(one));
  }
  return actions.filter((action) => !fixes.has(action));
}
