/** Separates the person's words from what Gemini CLI adds to a prompt. @module */

/** What the client appends to a prompt: the files that `@path` names, and other hooks' context. */
const APPENDED = /--- Content from referenced files ---|<hook_context>/;
/** What it sends in the person's name. */
const CLIENT_PROMPT =
  /^(?:\[?System: |Please continue\.$|I ran the following shell command:|Background execution update:|Here is (?:the user's editor context|a summary of changes in the user's editor context))/;
/** How it passes on what the person typed in mid-turn. */
const STEERING = /^User (?:steering update|hints):\n<user_input>\n([^]*)\n<\/user_input>/;

/** The person's words, or nothing. */
export function requestIn(prompt: string): string {
  const request = prompt.split(APPENDED, 1)[0].trim();
  return CLIENT_PROMPT.test(request) ? "" : STEERING.exec(request)?.[1] ?? request;
}
