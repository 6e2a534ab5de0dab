/** Separates the person's words from what Codex's apps add to a prompt. @module */

const REQUEST_HEADING = /^## My request( for Codex)?:/gm;
/** The context opens with a heading such as `# Files mentioned by the user:`, or with a tag. */
const CONTEXT = /^\s*(?:#{1,2} [^\n]{1,100}:[ \t\r]*\n|<[a-z]|## My request)/;

/** The apps put the open files, the selection or the browser's page before the person's words. */
export function requestIn(prompt: string): string {
  const heading = [...prompt.matchAll(REQUEST_HEADING)].at(-1);
  const isWrapped = heading && (heading[1] || CONTEXT.test(prompt));
  return isWrapped ? prompt.slice(heading.index! + heading[0].length) : prompt;
}
