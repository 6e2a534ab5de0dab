/** Dates and captured text, as the page shows them. @module */

const DAY = new Intl.DateTimeFormat("en", { month: "short", day: "numeric" });
const DAY_AND_YEAR = new Intl.DateTimeFormat("en", { dateStyle: "medium" });
const CLOCK = new Intl.DateTimeFormat("en", { timeStyle: "short", hourCycle: "h23" });

export function dayOf(time: string | number): string {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return "undated";
  return (date.getFullYear() === new Date().getFullYear() ? DAY : DAY_AND_YEAR).format(date);
}

/** As in "Feb 11 – Mar 14". */
export function daysOf({ from, to }: { from: number; to: number }): string {
  const isThisYear = new Date(from).getFullYear() === new Date().getFullYear();
  return (isThisYear ? DAY : DAY_AND_YEAR).formatRange(from, to);
}

export function clockOf(time: string): string {
  return Number.isNaN(Date.parse(time)) ? "" : CLOCK.format(new Date(time));
}

export function ago(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (!(minutes >= 0 && minutes < 7 * 24 * 60)) return dayOf(time);
  if (minutes < 60) return minutes < 1 ? "just now" : `${minutes} min ago`;
  return minutes < 24 * 60
    ? `${Math.floor(minutes / 60)} h ago`
    : `${Math.floor(minutes / 1440)} d ago`;
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** What a person approves must read as it runs, so marks that hide or reorder text are spelled out. */
export function visible(text: string): string {
  return text.replace(
    /[\u200b\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu,
    (mark) => `‹U+${mark.codePointAt(0)!.toString(16).toUpperCase()}›`,
  );
}
