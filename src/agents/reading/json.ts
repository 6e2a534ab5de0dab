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

/** The first few rows of a text of JSON lines. A bad line gives an empty row. */
export function firstRows(text: string): Row[] {
  return text.trimStart().split("\n", 4).map(parsedRow);
}

export function rowsOf(value: unknown): Row[] {
  return Array.isArray(value) ? value.filter(isRow) : [];
}

export function stringOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

/** `NaN` for any other value, so that every comparison with it is false. */
export function numberOf(value: unknown): number {
  return typeof value === "number" ? value : NaN;
}

/** An id, reduced to characters that are safe in a file name or a list. */
export function idOf(value: unknown): string {
  return stringOf(value).slice(0, 200).replace(/[^\w.:-]/g, "_");
}

/** A date or a count of milliseconds in ISO 8601, or `undefined` when the value is neither. */
export function timeOf(value: unknown): string | undefined {
  const time = new Date(typeof value === "number" ? value : stringOf(value));
  return Number.isNaN(time.getTime()) ? undefined : time.toISOString();
}

/** Content as a list of blocks; a plain string is one text block. */
export function blocksOf(content: unknown): Row[] {
  if (typeof content === "string") return [{ type: "text", text: content }];
  return rowsOf(content);
}

export function textOf(content: unknown): string {
  return blocksOf(content).map((block) => stringOf(block.text)).filter(Boolean).join("\n");
}
