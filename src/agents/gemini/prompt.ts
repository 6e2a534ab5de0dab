/** Separates the person's words from what Gemini CLI adds to a prompt. @module */

/** What the client appends to a prompt: the files that `@path` names, and other hooks' context. */
const APPENDED = /--- Content from referenced files ---|<hook_context>/;
/** What it sends in the person's name. */
const CLIENT_PROMPT = /^(?:System: |Please continue\.$|I ran the following shell command:)/;

/** The person's words, or nothing. */
export function requestIn(prompt: string): string {
  const request = prompt.split(APPENDED, 1)[0].trim();
  return CLIENT_PROMPT.test(request) ? "" : request;
}
