/** Compares texts word for word, ignoring case, wrapping and emphasis. @module */

/** Line wrapping, case, the shape of quotation marks and emphasis do not change the words. */
export function folded(text: string): string {
  return text.normalize("NFC").toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"')
    .replace(/\*\*|`/g, "").replace(/^[ \t]{0,8}> /gm, "").replace(/\s+/g, " ").trim();
}

/** What must be found of an item: its words, without the punctuation that closes them. */
export function wordsOf(text: string): string {
  return folded(text).replace(/[.,;:!?…。]{1,8}$/, "");
}

/** Whether a folded text holds the words whole, so that port 80 is not found in 8080. */
export function holds(text: string, words: string): boolean {
  const joins = (edge: string, beside = ""): boolean => /\w/.test(edge) && /\w/.test(beside);
  if (words === "") return false;
  for (let at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + 1)) {
    if (!joins(words[0], text[at - 1]) && !joins(words.at(-1)!, text[at + words.length])) {
      return true;
    }
  }
  return false;
}
