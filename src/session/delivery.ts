/** Tells the commands that hand finished work on, such as a push or a release. @module */

/** A command by its verb, as in `git tag`. The verb alone does not say that `git tag -l` only looks. */
interface Command {
  verb: string;
  changes: boolean;
}

/** Whether a command hands finished work on. It ends work, and never begins any. */
export function delivers(command: Command): boolean {
  const handsOn = /^git (?:commit|push)\b|^(?:gh pr|glab mr) (?:create|merge)/.test(command.verb);
  return (command.changes && handsOn) || ships(command);
}

/** Whether a command puts out a version, which is a procedure even with no other step. */
export function ships({ verb, changes }: Command): boolean {
  return changes &&
    /^git tag\b|\b(?:publish|deploy|release|upload)\b(?! (?:download|delete))/.test(verb);
}
