/** Separates the person's words from the editor context in a Codex prompt. @module */

const REQUEST_HEADING = "## My request for Codex:";

/** Codex's editor extension puts the open files and the selection before the person's words. */
export function requestIn(prompt: string): string {
  const at = prompt.lastIndexOf(REQUEST_HEADING);
  return at < 0 ? prompt : prompt.slice(at + REQUEST_HEADING.length);
}
