/** Words a count for a message. @module */

/** A count with its noun, as in "1 run" and "2 runs". */
export function counted(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}
