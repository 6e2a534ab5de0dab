/** Reads a model's reply: the JSON that was asked for, or the line with which it declines. @module */
import type { Scrub } from "../session/types.ts";
import { cleanText, oneLine } from "../text/shorten.ts";
import { mismatchIn, type ObjectSchema } from "./schema.ts";

export type JsonReply<T> = { answer: T } | { fault: string; cutOff?: boolean };

/** The outermost objects in a text, unparsed, and whether the text ends inside one. */
function objectsIn(text: string): { objects: string[]; cutOff: boolean } {
  const objects: string[] = [];
  let [start, depth, inString] = [0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (depth === 0) {
      // A brace in a sentence, as in `{name}`, opens no object.
      if (character === "{" && /^\s*(?:["}]|$)/.test(text.slice(at + 1))) [start, depth] = [at, 1];
    } else if (inString) {
      if (character === "\\") at++;
      else inString = character !== '"';
    } else if (character === '"') inString = true;
    else if (character === "{") depth++;
    else if (character === "}" && --depth === 0) objects.push(text.slice(start, at + 1));
  }
  return { objects, cutOff: depth > 0 };
}

/**
 * The object that fits the schema, bare, in a code fence or between sentences. Its strings are
 * scrubbed one by one, since scrubbing the JSON text could take a closing quote with a secret.
 */
export function jsonIn<T>(
  reply: string,
  schema: ObjectSchema,
  scrub: Scrub,
  accept: (answer: T) => boolean = () => true,
): JsonReply<T> {
  const { objects, cutOff } = objectsIn(reply);
  if (cutOff) return { fault: "the JSON stops before its end", cutOff };
  const answers = new Map<string, T>();
  let fault = "it holds no JSON object";
  for (const text of objects) {
    let value: T;
    try {
      value = JSON.parse(
        text,
        (_, part) => typeof part === "string" ? scrub(cleanText(part)) : part,
      );
    } catch {
      fault = "its JSON is not valid";
      continue;
    }
    const mismatch = mismatchIn(value, schema);
    if (!mismatch && accept(value)) answers.set(JSON.stringify(value), value);
    else fault = mismatch ?? "it leaves out what was asked";
  }
  if (answers.size > 1) return { fault: "it holds several different answers" };
  return answers.size === 1 ? { answer: [...answers.values()][0] } : { fault };
}

/** The reason on a `SKILL-LEDGER-DECLINE:` line, which the prompts in commands/ offer as a way out. */
export function declineIn(reply: string): string | null {
  // Inside a skill, the line can only be something that the skill quotes.
  const line = /^SKILL-LEDGER-DECLINE:(.*)$/m.exec(reply.split(/^---\nname:/m, 1)[0]);
  return line && (oneLine(line[1], 500) || "No reason was given.");
}
