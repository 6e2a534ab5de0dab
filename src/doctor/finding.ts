/** The result of one of `doctor`'s checks, and helpers to word it. @module */

export interface Finding {
  /** A `note` is worth knowing; a `problem` means that work is not reaching the ledger, or a secret has. */
  status: "ok" | "note" | "problem";
  text: string;
  /** Missing where the text is an error message, which has its own. */
  fix?: string;
}

export const ok = (text: string): Finding => ({ status: "ok", text });
export const note = (text: string, fix?: string): Finding => ({ status: "note", text, fix });
export const problem = (text: string, fix?: string): Finding => ({ status: "problem", text, fix });

export function minutesBetween(earlier: string, later: string): number {
  return (Date.parse(later) - Date.parse(earlier)) / 60_000;
}

/** As in `2026-03-02 09:15 UTC (3 h ago)`. */
export function when(time: string | null, now: string): string {
  if (!time) return "never";
  const minutes = Math.max(0, Math.floor(minutesBetween(time, now)));
  const hours = Math.floor(minutes / 60);
  const age = hours < 1
    ? `${minutes} min`
    : hours < 48
    ? `${hours} h`
    : `${Math.floor(hours / 24)} days`;
  return `${time.slice(0, 16).replace("T", " ")} UTC (${age} ago)`;
}
