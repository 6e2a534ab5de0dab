/**
 * When two steps are the same: their actions have equal keys. There are three degrees.
 *
 * | Key           | `git push --force` and `git push` | `psql -c "select…"` and `psql -f x.sql` |
 * | ------------- | --------------------------------- | --------------------------------------- |
 * | `looseKeyOf`  | the same                          | the same                                |
 * | `keyOf`       | different                         | the same                                |
 * | `strictKeyOf` | different                         | different                               |
 *
 * @module
 */
import { type Action, changes } from "./types.ts";

/** What an action does and to which kind of file. To write a file anew is to edit it. */
export function looseKeyOf({ step, verb, target }: Action): string {
  return [step.kind === "write" ? verb.replace("write", "edit") : verb, target]
    .filter(Boolean).join(" ");
}

/** Adds the flags that change safety or meaning. Decisions in the ledger store these keys. */
export function keyOf(action: Action): string {
  return [looseKeyOf(action), ...action.modifiers].filter(Boolean).join(" ");
}

/** Adds the effects, since a value can turn a query into a change, or a change into a deletion. */
export function strictKeyOf(action: Action): string {
  return [keyOf(action), changes(action), action.destructive].join("\0");
}
