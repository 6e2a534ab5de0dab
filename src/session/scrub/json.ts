/** Scrubs and shortens a tool's arguments value by value, so that they stay valid JSON. @module */
import { markerOf } from "./scrub.ts";
import { isPlaceholder, isSecretName } from "./values.ts";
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

function shrink(value: unknown, hidden: boolean, limits: Limits, scrub: Scrub): unknown {
  const plain = typeof value === "string" || typeof value === "number";
  if (hidden && plain && !isPlaceholder(String(value))) return markerOf("credential");
  if (typeof value === "string") return keepHead(value, limits.characters, scrub);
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
  const { name, key } = value as Record<string, unknown>;
  const namesSecret = [name, key].some((text) => typeof text === "string" && isSecretName(text));
  return Object.fromEntries(
    Object.entries(value).slice(0, limits.items).map(([field, item]) => [
      keepHead(field, 80, scrub),
      shrink(
        item,
        hidden || isSecretName(field) || (namesSecret && field === "value"),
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
