/**
 * Visits every piece of captured or written text in a run's or a decision's file, as it was before
 * it was indented or escaped. Ids, unknown fields and a person's remarks keep their places.
 *
 * @module
 */
import { hasJsonText, scrubStored, scrubValues } from "../../session/scrub/json.ts";
import {
  type Fields,
  inline,
  isFields,
  MOST_DEPTH,
  readDocument,
  writeDocument,
} from "./front_matter.ts";
import { readSections, writeSection } from "./sections.ts";

export type Rewrite = (text: string, isCommand?: boolean) => string;

/** Fields that are matched against other records, or that say who decided. */
const IDS = new Set("calls session who machine parts keys clues after entry marks".split(" "));
const SECTION_START = /^(?=#{2,4} \w+(?: `[^`\n]*`)? *$)/m;

/** Headings hold facts, and the lines that are not indented are remarks. */
function rewriteSection(block: string, rewrite: Rewrite): string {
  const [section] = readSections(block);
  const remarks = block.split("\n").slice(1).filter((line) => line && !line.startsWith("    "))
    .join("\n");
  const { kind } = section.facts;
  const text = scrubStored(
    section.text,
    hasJsonText(kind),
    (each) => rewrite(each, kind === "shell"),
  );
  const newRemarks = rewrite(remarks);
  if (text === section.text && newRemarks === remarks) return block;
  const { text: _encoding, ...facts } = section.facts;
  return writeSection({ ...section, facts, text }) + (newRemarks && `\n${newRemarks}\n`) +
    (block.endsWith("\n\n") ? "\n" : "");
}

function rewriteFields(fields: Fields, rewrite: Rewrite): Fields {
  return Object.fromEntries(
    Object.entries(fields).map(([name, value]) => {
      const isData = typeof value === "string" || Array.isArray(value) || isFields(value);
      if (IDS.has(name) || !isData || value instanceof Date) return [name, value];
      return [name, Object.values(scrubValues({ [name]: value }, rewrite) as Fields)[0]];
    }),
  );
}

/** Gives the very same text when nothing changes. Throws `Malformed`. */
export function rewriteTexts(file: string, rewrite: Rewrite): string {
  const { fields, body } = readDocument(file, MOST_DEPTH + 1);
  const newFields = rewriteFields(fields, rewrite);
  const heading = `# ${inline(String(fields.title ?? fields.kind))}\n`;
  const newBody = body.split(SECTION_START).map((block) => {
    if (SECTION_START.test(block)) return rewriteSection(block, rewrite);
    if (!block.startsWith(heading)) return rewrite(block);
    const title = inline(String(newFields.title ?? fields.kind));
    return `# ${title}\n${rewrite(block.slice(heading.length))}`;
  }).join("");
  const isSame = newBody === body && JSON.stringify(newFields) === JSON.stringify(fields);
  return isSame ? file : writeDocument(newFields, newBody);
}
