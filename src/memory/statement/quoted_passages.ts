/** Takes out of a prompt the passages that a person pasted between quotation marks. @module */

/** People close these with any number of marks from three up, or not at all. */
const TRIPLE_QUOTED = /"{3,}[^]*?(?:"{3,}|$)/g;
const MARK = /["“”]/g;
/** A longer quotation is a passage, even on one line. */
const LONGEST_QUOTATION = 200;

/** Whether the mark at a place opens a quotation. One with space on both sides may do either. */
function opens(text: string, at: number, isInside: boolean): boolean {
  if (text[at] !== '"') return text[at] === "“";
  const [before = " ", after = " "] = [text[at - 1], text[at + 1]];
  return /[\s(:[]/.test(before) && (!isInside || /[^\s.,;:?)]/.test(after));
}

/** A short quotation stays in its sentence, and so does a mark that nothing closes. */
export function withoutQuotedPassages(prompt: string): string {
  const text = prompt.replace(TRIPLE_QUOTED, "\n");
  const open: number[] = [];
  let [kept, from] = ["", 0];
  for (const { index } of text.matchAll(MARK)) {
    if (opens(text, index!, open.length > 0)) {
      open.push(index!);
      continue;
    }
    const start = open.pop();
    if (start === undefined || open.length > 0) continue;
    const quoted = text.slice(start, index);
    if (quoted.length <= LONGEST_QUOTATION && !quoted.includes("\n")) continue;
    kept += `${text.slice(from, start)}\n`;
    from = index! + 1;
  }
  return kept + text.slice(from);
}
