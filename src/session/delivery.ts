/** Tells the commands that hand finished work on, such as a push or a release. @module */

/** Whether a command hands finished work on. It ends work, and never begins any. */
export function delivers(verb: string): boolean {
  return /^git (?:commit|push)\b|^(?:gh pr|glab mr) (?:create|merge)/.test(verb) || ships(verb);
}

/** Whether a command puts out a version, which is a procedure even with no other step. */
export function ships(verb: string): boolean {
  return /^git tag\b|\b(?:publish|deploy|release|upload)\b/.test(verb);
}
