/** The words of a request that carry its meaning, without the values of one occasion. @module */
import { memoised } from "./memo.ts";
import { detached } from "./shorten.ts";

const FILLER = new Set(
  (`about above actually after again ahead all already also and another any anything are aren
  back because been before being both but can cannot could did didn does doesn doing don done each
  else etc even every everything few first for from get give going good got great had has have help
  her here hey him his how instead into isn its just know let lets like look looks may maybe might
  more most much must need needs next nor not nothing now off okay once one only onto other our out
  over own please pls quick really right same see she should some something sounds still such sure
  take tell than thank thanks that the their them then there these they thing things think this
  those through too try two under until use using very via want was way well were what when where
  whether which while who why will with without won would yeah yep yes yet you your
  am an as at be by do go he hi if in is it ll me my no of oh ok on or re so to up us ve we
  aber auch auf aus bitte das dem den der die ein eine einen für ich ist jetzt mit nicht und von zu
  avec dans de des du en est et la le les pas pour que sur un une con del el las los para por una`)
    .split(/\s+/),
);
const UNSPACED = /[\p{sc=Han}\p{sc=Katakana}\p{sc=Thai}ー]+/gu;
const LONGEST_STEM = 7;

/** A crude stem, so that "releases", "released" and "releasing" are one word. */
export const stem: (word: string) => string = memoised((word) => {
  const base = word.replace(/(?<=\p{L}{2})ies$/u, "y")
    .replace(/(?<=\p{L}{3})(?:ing|ed)$|(?<=\p{L}[^s])s$/u, "");
  return base.replace(/(?<=\p{L}{3})e$/u, "").replace(/(?<=\p{L}{2})(\p{L})\1$/u, "$1")
    .slice(0, LONGEST_STEM);
});

/** The distinct stems of a text, in order. Scripts without spaces give pairs of characters. */
export function stemsOf(text: string): string[] {
  const spaced = text.toLowerCase().replace(/\bpull[ -]requests?\b/g, "pr")
    .replace(/\p{sc=Hiragana}+/gu, " ").replace(UNSPACED, pairsOf);
  const words = (spaced.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [])
    .filter((word) => word.length > 1 && !/\d/.test(word) && !FILLER.has(word));
  return [...new Set(words.map((word) => stem(detached(word))))];
}

function pairsOf(run: string): string {
  const characters = [...run];
  return ` ${characters.slice(1).map((next, index) => characters[index] + next).join(" ")} `;
}
