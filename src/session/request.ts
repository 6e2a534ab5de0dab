/** The words of a prompt that say what it asks for. @module */
import { stemsOf } from "../text/words.ts";
import { ownWords } from "./prompt.ts";

/** What a prompt asks for: the person's own words, less the paths and addresses in them. */
export function requestStems(prompt: string): string[] {
  const words = (planHeading(prompt) ?? ownWords(prompt)).split(/\s+/);
  return stemsOf(words.filter((word) => !isValue(word)).join(" "));
}

/** The heading of a plan that a prompt hands over after a short introduction. */
export function planHeading(prompt: string): string | null {
  const [introduction, heading = ""] = prompt.split("\n").filter((line) => line.trim() !== "");
  if (!/\bplan\b/i.test(introduction ?? "") || !introduction.trimEnd().endsWith(":")) return null;
  if (!/^#{1,3} /.test(heading)) return null;
  return heading.replace(/^#+ +(?:(?:implementation )?plan ?[:–—-] *)?/i, "").trim() || null;
}

function isValue(word: string): boolean {
  return /^[\x21-\x7e]+$/.test(word) && /.\/|\w\.[a-z]|^\W?--/i.test(word);
}
