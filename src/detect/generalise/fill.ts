/** Writes other text in place of a step's values, keeping the rest as it was typed. @module */
import { type Action, argumentsOf } from "../action/action.ts";

/** `fills` maps a value to what replaces it. */
export function fill({ step, text, verb }: Action, fills: ReadonlyMap<string, string>): string {
  if (fills.size === 0) return text;
  if (step.kind !== "shell" && step.kind !== "mcp") return fills.get(text) ?? text;
  if (step.kind === "mcp") {
    const filled = argumentsOf(text).map(([name, value]) => {
      const isText = typeof value === "string";
      const given = fills.get(isText ? value : JSON.stringify(value));
      // An object or a list with inputs inside it is JSON already.
      const json = !isText && given && /^[[{]/.test(given) ? given : JSON.stringify(given ?? value);
      return `${JSON.stringify(name)}:${json}`;
    });
    return `{${filled.join(",")}}`;
  }
  // A value is matched as it was typed, where quotes and backslashes may lie between its characters.
  const values = [...fills.keys()].sort((a, b) => b.length - a.length);
  // A value may be spelled like a word of the command itself, as in `git commit -m commit`.
  let result = text.startsWith(`${verb} `) ? verb : "";
  for (let index = result.length; index < text.length;) {
    const opens = index === 0 || /[\s"'=>]/.test(text[index - 1]);
    const found = opens && values.map((value) => ({ value, end: endOf(value, text, index) }))
      .find(({ end }) => end > 0);
    result += found
      ? requote(fills.get(found.value)!, text.slice(index, found.end), found.value)
      : text[index];
    index = found ? found.end : index + 1;
  }
  // A command that was too long to store whole ends inside its last value.
  return result.replace(/ (["'])<[a-z\d-]+>$/, "$&$1");
}

/** Where a value that starts at `start` ends in a command, or 0 when it does not start there. */
function endOf(value: string, text: string, start: number): number {
  let index = start;
  for (const unit of value.split("")) {
    while (index > start && text[index] !== unit && /["'\\]/.test(text[index] ?? "")) index++;
    if (text[index++] !== unit) return 0;
  }
  return /^[\s"';)|&]?$/.test(text[index] ?? "") ? index : 0;
}

/** In `body="some text"` the quote opens inside the value, so the filled text must open it too. */
function requote(filled: string, typed: string, value: string): string {
  const inner = /^[\w.-]+=(["'])/.exec(typed);
  if (!inner || value.startsWith(inner[0])) return filled;
  return filled.includes("=") ? filled.replace("=", `=${inner[1]}`) : inner[1] + filled;
}
