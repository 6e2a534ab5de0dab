/** Finds each call's result in what a script printed. @module */
import { isRow, type Row } from "../../reading/json.ts";
import { HOLE } from "./values.ts";

/** The client puts this before a print that it shortened. */
const SHORTENED = /^Warning: truncated output[^\n]*\n(?:Total output lines: \d+\n)?\n/;

/** The results of commands that a text holds as JSON, in order. */
function resultsIn(text: string): Row[] {
  const found: Row[] = [];
  try {
    JSON.parse(text, (_, value) => {
      const isResult = isRow(value) && typeof value.output === "string" &&
        ("exit_code" in value || "session_id" in value);
      if (isResult) found.push(value);
      return value;
    });
  } catch {
    return [];
  }
  return found;
}

/** The text in each hole. `parts` are the literal parts, with a hole's name between each two. */
function fill(parts: string[], text: string): [name: string, value: string][] {
  if (!text.startsWith(parts[0])) return [];
  const filled: [string, string][] = [];
  let from = parts[0].length;
  for (let index = 1; index < parts.length; index += 2) {
    const after = parts[index + 1];
    const isLast = index + 2 === parts.length;
    const end = isLast ? text.lastIndexOf(after) : after ? text.indexOf(after, from) : -1;
    if (end < from) break;
    filled.push([parts[index], text.slice(from, end)]);
    from = end + after.length;
  }
  return filled;
}

/**
 * By the call's number: as much of `output`, `exit_code` and `session_id` as was printed. `prints`
 * is what the script was seen to print, and `printed` what it did print.
 */
export function resultsOf(calls: number, prints: string[], printed: string[]): Row[] {
  const results = Array.from({ length: calls }, (): Row => ({}));
  const texts = printed.map((text) => text.replace(SHORTENED, ""));
  const whole = texts.flatMap(resultsIn);
  const areInStep = texts.length === prints.length;
  for (const [index, text] of (areInStep ? texts : []).entries()) {
    const parts = prints[index].split(HOLE);
    const named = parts.filter((name, at) => at % 2 === 1 && name);
    const numbers = [...new Set(named.map((name) => parseInt(name)))];
    const asJson = /^[[{]/.test(prints[index]) ? resultsIn(text) : [];
    if (asJson.length === numbers.length) {
      numbers.forEach((number, at) => Object.assign(results[number] ?? {}, asJson[at]));
      continue;
    }
    for (const [name, value] of fill(parts, text)) {
      const [number, field] = name.split(" ");
      const result = results[parseInt(number)] ?? {};
      if (field === "output") result.output = value;
      else if (/^-?\d+$/.test(value)) result[field] = Number(value);
    }
  }
  if (calls === 1 && Object.keys(results[0]).length === 0) {
    return [(whole.length === 1 && whole[0]) || { output: texts.join("\n") }];
  }
  return results;
}
