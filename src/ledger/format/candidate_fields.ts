/** Tells the fields that we write in a candidate file from those that a person added. @module */
import type { Fields } from "./front_matter.ts";

export const OWN_FIELDS = new Set(
  "id title status note description project occurrences hint into hash".split(" "),
);

/** The front matter fields that are the person's own. */
export function foreignFields(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([name]) => !OWN_FIELDS.has(name)));
}
