/**
 * The shape of a scrubbing rule, and the parts that rules share. Every pattern starts at a fixed
 * word or at the start of a run, and what it may give back is bounded, so that scrubbing stays
 * linear on hostile text.
 *
 * @module
 */

/** A match with the text around it. `before` and `after` are a few lines at most. */
export interface Find {
  before: string;
  lead: string;
  value: string;
  after: string;
}

export interface SecretRule {
  kind: string;
  /** A quick test that most texts fail. Rules that follow each other and share one test it once. */
  hint?: RegExp;
  /** Two groups that make up the whole match: what leads up to the secret, and the secret. */
  find: RegExp;
  accept?(find: Find): boolean;
  /** Private, but no credential. */
  personal?: boolean;
}

export const raw = String.raw;

/** The text inside the quote that was just opened, or else a bare word. */
export function quotedOr(bare: string): string {
  return raw`(?<=\\")[^"\\\n]+|(?<=")(?:[^"\\\n]|\\.){1,4096}|(?<=')[^'\n]+|(?<!["'])${bare}`;
}

export const QUOTE = raw`(?:\\?["'])?`;
export const ARGUMENT = quotedOr(raw`[^\s"'\x60;|&\\<>-][^\s"'\x60;|]*`);
/** The rest of one shell command, which may go on over escaped line ends. */
export const SAME_COMMAND = raw`(?:[^\n|;&]|(?<=\\)\n){0,240}?`;

export function after(kind: string, lead: string, value: string, flags = "g"): SecretRule {
  return { kind, find: new RegExp(`(${lead})(${value})`, flags) };
}

export function credential(
  lead: string,
  value: string,
  accept?: SecretRule["accept"],
  flags = "g",
): SecretRule {
  return { ...after("credential", lead, value, flags), accept };
}

/** The hook starts afresh for each event, and a pattern that is never run is never compiled. */
export function onlyIf(hint: RegExp, rules: SecretRule[]): SecretRule[] {
  return rules.map((rule) => ({ ...rule, hint }));
}

/** The part of the present shell command that comes before a find. */
export function commandBefore({ before }: Find): string {
  return before.replaceAll("\\\n", " ").split(/[\n;|&]/).at(-1)!;
}
