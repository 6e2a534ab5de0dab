/** Suggests the command or flag that a mistyped word most likely meant. @module */

/** Edits, counting a swap of two neighbours as one, that turn one word into the other. */
function distance(a: string, b: string): number {
  const rows = [[...Array(b.length + 1).keys()]];
  for (let i = 1; i <= a.length; i++) {
    const row = rows[i] = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row[j] = Math.min(
        rows[i - 1][j] + 1,
        row[j - 1] + 1,
        rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]),
        swapped ? rows[i - 2][j - 2] + 1 : Infinity,
      );
    }
  }
  return rows[a.length][b.length];
}

/** The name that a mistyped word most likely meant, if any is near. */
export function closest(word: string, names: string[]): string | undefined {
  const typed = word.toLowerCase().slice(0, 40);
  const [best] = names
    .map((name) => ({
      name,
      far: typed.length > 2 && name.startsWith(typed) ? 1 : distance(typed, name),
    }))
    .sort((a, b) => a.far - b.far);
  return best && best.far <= (typed.length > 4 ? 2 : 1) ? best.name : undefined;
}
