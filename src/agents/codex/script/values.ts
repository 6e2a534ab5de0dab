/**
 * The values met in following a script. What is not known is a hole in a string, so that it
 * survives being joined to other text, and a hole for part of a result says which part it is.
 *
 * @module
 */

/** Holes are written between two of Unicode's noncharacters. */
const hole = (name: string): string => `\ufdd0${name}\ufdd1`;
export const HOLE = /\ufdd0([^\ufdd1]*)\ufdd1/;
export const UNKNOWN = hole("");

const LONGEST_TEXT = 2 ** 21;
const MOST_PARTS = 20_000;

export class Closure {
  constructor(readonly call: (args: unknown[]) => unknown) {}
}

/** What the script's call with this number returns. */
export function resultOf(call: number): Record<string, string> {
  const fields = ["output", "exit_code", "session_id"];
  return Object.fromEntries(fields.map((field) => [field, hole(`${call} ${field}`)]));
}

export function isKnown(value: unknown): boolean {
  return typeof value !== "string" || !value.includes(UNKNOWN[0]);
}

function limited(text: string): string {
  if (text.length > LONGEST_TEXT) throw new RangeError("the text is too long");
  return text;
}

function jsonOf(value: unknown): string {
  let [parts, length] = [0, 0];
  return JSON.stringify(value, (_, part) => {
    length += typeof part === "string" ? part.length : 0;
    if (++parts > MOST_PARTS || length > LONGEST_TEXT) {
      throw new RangeError("the value is too large");
    }
    return typeof part === "bigint" ? UNKNOWN : part;
  }) ?? UNKNOWN;
}

export function textOfValue(value: unknown): string {
  return typeof value === "object" && value !== null ? jsonOf(value) : `${value}`;
}

export function memberOf(value: unknown, key: string): unknown {
  if (typeof value !== "object" || value === null || value instanceof Closure) return UNKNOWN;
  if (Object.hasOwn(value, key)) return (value as Record<string, unknown>)[key];
  // A result has more fields than the three that are followed.
  return isKnown(key) && !("exit_code" in value) ? undefined : UNKNOWN;
}

export function combine(operator: string, left: unknown, right: unknown): unknown {
  if (typeof left === "number" && typeof right === "number") {
    const results: Record<string, unknown> = {
      "+": left + right,
      "-": left - right,
      "*": left * right,
      "<": left < right,
      "<=": left <= right,
      ">": left > right,
      "===": left === right,
    };
    return results[operator] ?? UNKNOWN;
  }
  const joins = operator === "+" && typeof left !== "object" && typeof right !== "object";
  return joins ? limited(`${left}${right}`) : UNKNOWN;
}

/** A call of one of JavaScript's own functions, by its whole name or as a method of `target`. */
export function applyMethod(
  name: string,
  target: unknown,
  method: string,
  args: unknown[],
): unknown {
  const [first] = args;
  switch (name) {
    case "Promise.all":
      return first;
    case "Promise.allSettled":
      return Array.isArray(first) ? first.map((value) => ({ status: UNKNOWN, value })) : UNKNOWN;
    case "JSON.stringify":
      return jsonOf(first);
    case "String":
      return textOfValue(first);
    case "Object.entries":
      return typeof first === "object" && first ? Object.entries(first) : UNKNOWN;
  }
  if (typeof target === "string" && method === "trim") return target.trim();
  if (!Array.isArray(target)) return UNKNOWN;
  if (method === "entries") return [...target.entries()];
  if (method === "push") return target.push(...args);
  if (method !== "join") return UNKNOWN;
  return target.map(textOfValue)
    .reduce((text, item, index) => limited(index ? `${text}${first ?? ","}${item}` : item), "");
}
