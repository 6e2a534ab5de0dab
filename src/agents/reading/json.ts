/** Reads fields of JSON that another program wrote, where any of them may be missing or odd. @module */

export type Row = Record<string, unknown>;

export function isRow(value: unknown): value is Row {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function rowOf(value: unknown): Row {
  return isRow(value) ? value : {};
}

/** An object, or the JSON text of one. */
export function parsedRow(value: unknown): Row {
  try {
    return rowOf(typeof value === "string" ? JSON.parse(value) : value);
  } catch {
    return {};
  }
}

export function rowsOf(value: unknown): Row[] {
  return Array.isArray(value) ? value.filter(isRow) : [];
}

export function stringOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

/** An id, reduced to characters that are safe in a file name or a list. */
export function idOf(value: unknown): string {
  return stringOf(value).slice(0, 200).replace(/[^\w.:-]/g, "_");
}

/** A time in ISO 8601, or `undefined` when the value is none. */
export function timeOf(value: unknown): string | undefined {
  const time = Date.parse(stringOf(value));
  return Number.isNaN(time) ? undefined : new Date(time).toISOString();
}

/** Content as a list of blocks; a plain string is one text block. */
export function blocksOf(content: unknown): Row[] {
  if (typeof content === "string") return [{ type: "text", text: content }];
  return rowsOf(content);
}

export function textOf(content: unknown): string {
  return blocksOf(content).map((block) => stringOf(block.text)).filter(Boolean).join("\n");
}
