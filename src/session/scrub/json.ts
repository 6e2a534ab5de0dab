/** Scrubs and shortens a tool's arguments value by value, so that they stay valid JSON. @module */
import { markerOf } from "./scrub.ts";
import { isSecretName, isSecretVariable, mentionsSecret } from "./names.ts";
import { isPlaceholder } from "./values.ts";
import type { Scrub } from "../types.ts";
import { keepHead } from "./excerpt.ts";

interface Limits {
  characters: number;
  items: number;
  depth: number;
}

/** Tried in turn until the result fits. */
const LIMITS: readonly Limits[] = [
  { characters: 1_000, items: 40, depth: 6 },
  { characters: 200, items: 20, depth: 4 },
  { characters: 60, items: 12, depth: 2 },
  { characters: 40, items: 12, depth: 1 },
];

const UNLIMITED: Limits = { characters: Infinity, items: Infinity, depth: 40 };

/** The fields that say where a text goes, as a browser's tools have them. */
const PLACE =
  /^(?:element|selector|locator|target|field|label|placeholder|xpath|css|ref|id|type)(?:_?(?:name|id|description))?$/i;
const CONTENT = /^(?:values?|text|keys|input)$/i;

/** Whether an object pairs a secret's name, or a field that takes one, with its content. */
function isAboutSecret(fields: object): boolean {
  return Object.entries(fields).some(([field, text]) => {
    if (typeof text !== "string") return false;
    if (PLACE.test(field)) return mentionsSecret(text) && text !== "token";
    if (/^secret_?(?:name|id)$/i.test(field)) return true;
    if (!/^(?:name|key|description)$/i.test(field)) return false;
    const isField = "ref" in fields || "action" in fields || / (?:field|input|box)$/.test(text);
    return isSecretVariable(text) || (isField && mentionsSecret(text));
  });
}

function shrink(value: unknown, hidden: boolean, limits: Limits, scrub: Scrub): unknown {
  const plain = typeof value === "string" || typeof value === "number";
  if (hidden && plain && !isPlaceholder(String(value))) return markerOf("credential");
  const short = (text: string, most: number): string =>
    limits.characters === Infinity ? scrub(text) : keepHead(text, most, scrub);
  if (typeof value === "string") return short(value, limits.characters);
  if (typeof value !== "object" || value === null) return value;
  if (limits.depth === 0) return "…";
  const inner = { ...limits, depth: limits.depth - 1 };
  if (Array.isArray(value)) {
    const followsFlag = (index: number) =>
      /^--?\w/.test(`${value[index - 1]}`) && isSecretName(value[index - 1]);
    return value.slice(0, limits.items).map((item, index) =>
      shrink(
        item,
        hidden || (typeof value[index - 1] === "string" && followsFlag(index)),
        inner,
        scrub,
      )
    );
  }
  const namesSecret = isAboutSecret(value);
  return Object.fromEntries(
    Object.entries(value).slice(0, limits.items).map(([field, item]) => [
      short(field, 80),
      shrink(
        item,
        hidden || isSecretName(field) || (namesSecret && CONTENT.test(field)),
        inner,
        scrub,
      ),
    ]),
  );
}

export function scrubJson(value: unknown, max: number, scrub: Scrub): string {
  for (const limits of LIMITS) {
    const json = JSON.stringify(shrink(value ?? {}, false, limits, scrub));
    if (json.length <= max) return json;
  }
  return "{}";
}

/** Scrubs parsed data that is already short, and cuts nothing from it. */
export function scrubValues(value: unknown, scrub: Scrub): unknown {
  return shrink(value, false, UNLIMITED, scrub);
}

/** Whether a step of this kind has a tool's arguments for its text. */
export function hasJsonText(kind?: string): boolean {
  return kind === "mcp" || kind === "other";
}

/** Scrubs a stored text once more. A tool's arguments stay valid JSON. */
export function scrubStored(text: string, isArguments: boolean, scrub: Scrub): string {
  if (!isArguments) return scrub(text);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return scrub(text);
  }
  const json = JSON.stringify(scrubValues(value, scrub));
  return json === JSON.stringify(value) ? text : json;
}
