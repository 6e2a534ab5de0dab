/** Takes out of a prompt the files that a client pasted into it. @module */

/** A note about an image is on one line. A file's text ends before a tag that stands alone. */
const ATTACHED = /^<file name="([^"\n]{1,1000})">(?:.{0,2000}<\/file>|\n[^]*?\n<\/file>)$\n?/gm;

/** Each file becomes `@path`, as the person named it. */
export function withoutAttachedFiles(prompt: string): string {
  const end = prompt.lastIndexOf("</file>");
  if (end < 0) return prompt;
  const closed = prompt.slice(0, end + "</file>\n".length);
  return (closed.replace(ATTACHED, "@$1 ") + prompt.slice(closed.length)).trim();
}
