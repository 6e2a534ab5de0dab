/** Shows a draft to be read: all of it at first, and from then on what has changed. @module */
import type { Draft } from "../../guide/draft.ts";
import { paintedDiff } from "../print/diff.ts";
import type { Screen } from "./screen.ts";

function painted(screen: Screen, text: string): string[] {
  let fence = "";
  return text.trimEnd().split("\n").map((line) => {
    const mark = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    if (mark && mark.startsWith(fence)) {
      fence = fence ? "" : mark;
      return screen.paint("dim", line);
    }
    if (fence) return screen.paint("cyan", line);
    return /^#+ /.test(line) ? screen.paint("bold", line) : line;
  });
}

export function showDraft(screen: Screen, draft: Draft, before: string | null): void {
  const { text, findings, problem } = draft;
  if (before === null) screen.say(screen.paint("bold", "The draft"), "", ...painted(screen, text));
  else screen.say("The draft now:", ...paintedDiff(screen.term, "", before, text).slice(2));
  if (problem) screen.warn(problem);
  for (const finding of findings) screen.warn(`Check before you install: ${finding}`);
}
