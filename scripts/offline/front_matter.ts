/** Stands in for the YAML entry points of `@std/front-matter` where JSR is out of reach. @module */
import { parse } from "yaml";

/** Like the real one, it reads an unquoted date as a `Date` unless the schema is `core`. */
export function extract<T>(
  text: string,
  options?: { schema?: "core" },
): { frontMatter: string; body: string; attrs: T } {
  const found = /^\ufeff?---[ \t]*\r?\n((?:[^\n]*\n)*?)---[ \t]*(?:\r?\n|$)/.exec(text);
  if (!found) throw new TypeError("Unexpected end of input");
  const frontMatter = found[1].trim();
  const customTags = options?.schema ? [] : ["timestamp" as const];
  const attrs = frontMatter ? parse(frontMatter, { logLevel: "error", customTags }) : {};
  return { frontMatter, body: text.slice(found[0].length).replace(/^\s*\n/, ""), attrs };
}
