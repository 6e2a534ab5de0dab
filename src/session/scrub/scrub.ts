/** Replaces secrets with `[REDACTED:kind]`. Everything captured passes here before disk. @module */
import { messageOf, UserError } from "../../system/errors.ts";
import type { SecretRule } from "./rule.ts";
import { SECRET_RULES } from "./rules.ts";
import { isPlaceholder } from "./values.ts";
import type { Scrub } from "../types.ts";

/** Gives the text that takes a secret's place. */
type Replace = (kind: string, secret: string) => string;

const MOST_PASSES = 4;
/** How many characters on each side of a match a rule may look at. */
const CONTEXT = 600;
const MARKER = /(\[REDACTED:[a-z-]{1,20}\])/;

export function markerOf(kind: string): string {
  return `[REDACTED:${kind}]`;
}

function compile(pattern: string): RegExp {
  try {
    return new RegExp(pattern, "gm");
  } catch (error) {
    throw new UserError(
      `A scrub pattern cannot be used (${messageOf(error)}); mend the "scrub" setting.`,
    );
  }
}

/** A pattern may be saved with its accents as separate characters, which typed text lacks. */
function compileAll(patterns: readonly string[]): RegExp[] {
  return [...new Set(patterns.flatMap((pattern) => [pattern, pattern.normalize()]))].map(compile);
}

function applyRule(text: string, rule: SecretRule, replace: Replace): string {
  return text.replace(rule.find, (match: string, lead: string, value: string, at: number) => {
    const end = at + match.length;
    const inMarker = text.endsWith("[REDACTED:", at + lead.length);
    if (inMarker || isPlaceholder(value)) return match;
    const before = text.slice(Math.max(0, at - CONTEXT), at);
    const after = text.slice(end, end + CONTEXT);
    if (rule.accept && !rule.accept({ before, lead, value, after })) return match;
    return lead + replace(rule.kind, value);
  });
}

/** A user's pattern never sees the markers, so that scrubbing twice changes nothing. */
function applyPattern(text: string, pattern: RegExp, replace: Replace): string {
  return text.split(MARKER).map((part, index) =>
    index % 2 ? part : part.replace(pattern, (match) => match && replace("custom", match))
  ).join("");
}

function redact(text: string, rules: readonly SecretRule[], own: RegExp[], replace: Replace) {
  let hint: RegExp | undefined;
  let applies = true;
  for (const rule of rules) {
    if (rule.hint !== hint) applies = (hint = rule.hint)?.test(text) ?? true;
    if (applies) text = applyRule(text, rule, replace);
  }
  for (const pattern of own) text = applyPattern(text, pattern, replace);
  return text;
}

function scrubWith(rules: readonly SecretRule[], patterns: readonly string[]): Scrub {
  const own = compileAll(patterns);
  return (text) => {
    // A marker changes what its neighbours look like, so a text that changed is read again.
    for (let passes = 0, before; text !== before && passes < MOST_PASSES; passes++) {
      before = text;
      text = redact(text, rules, own, markerOf);
    }
    return text;
  };
}

/** `patterns` are the user's own regular expressions; all that they match is removed. */
export function makeScrub(patterns: readonly string[] = []): Scrub {
  return scrubWith(SECRET_RULES, patterns);
}

const CREDENTIAL_RULES = SECRET_RULES.filter((rule) => !rule.personal);

/** Like `makeScrub`, but it leaves addresses and hosts. */
export function makeCredentialScrub(patterns: readonly string[]): Scrub {
  return scrubWith(CREDENTIAL_RULES, patterns);
}

/** Whether a marker of this kind stands for something private that is no credential. */
export function isPersonalKind(kind: string): boolean {
  return kind === "user" || SECRET_RULES.some((rule) => rule.personal && rule.kind === kind);
}

/** How many markers of each kind a text has. */
export function markedKinds(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const [, kind] of text.matchAll(/\[REDACTED:([a-z-]{1,20})\]/g)) {
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
  }
  return counts;
}

/** The credentials in a text, in order, with lines counted from 1. It never returns a secret. */
export function findSecrets(
  text: string,
  patterns: readonly string[] = [],
): { kind: string; line: number }[] {
  // Each find leaves a flag after its marker, and its line ends, so that lines can be counted.
  const flagged = redact(
    text.replaceAll("\0", " "),
    CREDENTIAL_RULES,
    compileAll(patterns),
    (kind, secret) => `${markerOf(kind)}\0${secret.replace(/[^\n]+/g, "")}`,
  );
  return flagged.split("\n").flatMap((line, index) =>
    [...line.matchAll(/\[REDACTED:([a-z-]+)\]\0/g)].map(([, kind]) => ({ kind, line: index + 1 }))
  );
}
