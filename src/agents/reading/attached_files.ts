/** Takes out of a prompt the files that a client pasted into it. @module */

/** An image or an empty file leaves at most a note, on the same line. */
const NOTED = /^<file name="([^"\n]{1,1000})">.{0,2000}<\/file>$\n?/gm;
const PASTED = /^<file name="([^"\n]{1,1000})">[^]*?\n<\/file>\n?/gm;
const END = "\n</file>";

/** Each file becomes `@path`, as the person named it. */
export function withoutAttachedFiles(prompt: string): string {
  const text = prompt.replace(NOTED, "@$1\n");
  // Past the last end, every start would be searched from in vain.
  const last = text.lastIndexOf(END);
  const end = last < 0 ? 0 : last + END.length + 1;
  return (text.slice(0, end).replace(PASTED, "@$1\n") + text.slice(end)).trim();
}
