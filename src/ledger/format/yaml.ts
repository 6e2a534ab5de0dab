/** Writes the YAML front matter of ledger files and skills, with each value on one line. @module */
import { Document, type ScalarTag, visit } from "yaml";

/** JSON leaves these as they are, but YAML forbids them or reads them as line breaks. */
const UNPRINTABLE = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** The `\uXXXX` form of one character, for use inside double quotes. */
export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** A value as JSON that is also valid YAML. */
export function quoted(value: unknown): string {
  return JSON.stringify(value).replace(UNPRINTABLE, unicodeEscape);
}

/** Wraps a value that `writeYaml` is to write as compact JSON, which YAML reads as a flow value. */
export class AsJson {
  constructor(readonly value: unknown) {}
}

const JSON_TAG: ScalarTag = {
  tag: "!json",
  default: true,
  identify: (value) => value instanceof AsJson,
  resolve: (text) => text,
  stringify: ({ value }) => JSON.stringify((value as AsJson).value),
};

/**
 * Strings get double quotes unless `mayBeBare` accepts them. Words that an older YAML reader would
 * take for another type, such as `yes` and `off`, always get them.
 */
export function writeYaml(
  value: unknown,
  mayBeBare: (text: string, isKey: boolean) => boolean,
): string {
  const options = { compat: "yaml-1.1", customTags: [JSON_TAG], aliasDuplicateObjects: false };
  const document = new Document(value, options);
  visit(document, {
    Scalar(place, node) {
      if (typeof node.value !== "string") return;
      node.type = mayBeBare(node.value, place === "key") ? "PLAIN" : "QUOTE_DOUBLE";
    },
  });
  return document.toString({ doubleQuotedAsJSON: true, lineWidth: 0 })
    .replace(UNPRINTABLE, unicodeEscape);
}
