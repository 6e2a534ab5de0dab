/** Splits text into words, and reduces them to the stems that carry its meaning. @module */
import { stem } from "porter2";
import { memoised } from "./memo.ts";
import { detached } from "./shorten.ts";

export { stem };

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
const WORDS = new Intl.Segmenter("en", { granularity: "word" });
/** Punctuation parts words even inside a name such as `user_id`. The limit keeps segmenting linear. */
const UNBROKEN = /[\p{L}\p{M}\p{N}]{1,500}/gu;
/** As in `1.2.0` and `1.2.0-rc1`. */
const VERSION = /\d{1,9}(?:\.\d{1,9}){1,3}(?:[-.]?[a-z]{1,10}\d{1,4})?/g;
/** As in `s3`, `ec2`, `k8s` and `sha256`. */
const NAME_WITH_DIGITS = /^\p{L}+\d{1,3}\p{L}*$/u;
/** As in `v2`, and a hash or a piece of a UUID. */
const VERSION_OR_HASH = /^(?:v\d+|[\da-f]{4,})$/;
/** Japanese writes its particles and endings in this script. */
const HIRAGANA = /^\p{sc=Hiragana}+$/u;

/** The segmenter is slow, and most runs of letters come up again and again. */
const segmented = memoised((letters) =>
  Array.from(WORDS.segment(letters), ({ segment }) => segment)
);

/** Every word of a text in lower case, also in scripts that put no spaces between words. */
export function splitWords(text: string): string[] {
  const runs = text.toLowerCase().match(UNBROKEN) ?? [];
  return runs.flatMap((letters) => segmented(detached(letters)));
}

/** A number, an amount, a version or a hash: it differs from one occasion to the next. */
function isValue(word: string): boolean {
  return /\d/.test(word) && (!NAME_WITH_DIGITS.test(word) || VERSION_OR_HASH.test(word));
}

function carriesMeaning(word: string): boolean {
  return word.length > 1 && !FILLER.has(word) && !HIRAGANA.test(word) && !isValue(word);
}

const stemsIn = memoised((letters) => splitWords(letters).filter(carriesMeaning).map(stem));

/** The distinct stems of a text, in order, without filler words and values. */
export function stemsOf(text: string): string[] {
  const plain = text.toLowerCase().replace(/\bpull[ -]requests?\b|\bprs\b/g, "pr")
    .replace(VERSION, " ");
  return [...new Set((plain.match(UNBROKEN) ?? []).flatMap((run) => stemsIn(detached(run))))];
}
