/** Tells prose from output, and a person's prose from a review tool's, by how each is written. @module */

const WORD = /^["'(]?\p{L}[\p{L}'’-]{0,30}[.,;:!?)"']{0,3}$/u;
const FEWEST_WORDS = 3;
const MOSTLY = 0.7;
const SHORTEST_FINDING = 120;

/** A name from the code, or a place in it. */
const CODE_NAME =
  /\b[a-z]{1,30}[A-Z]\w|\b[A-Z][a-z]{1,30}[A-Z]\w|\w\(\)|\blines? \d|\w\.\w{1,4}:\d/;
const DEFECT =
  /\b(?:this (?:causes|means|can|could|will|would|makes|leads|results)|causing|leading to|resulting in|however|incorrectly|silently|misleading|unused|but (?:\S{1,40} ){0,8}?(?:never|not|doesn't|isn't)|(?:is|are) (?:never|not|only) \w{2,20}ed)\b/i;
const LEAD_IN = /^[^:]{1,80}: /;
const PERSONAL = /\b(?:I|[Ww]e|[Mm]y|me|[Oo]ur|us|[Yy]our?|[Pp]lease|[Ll]et's)\b|\?/;
const COMMANDS =
  /(?:^|[.;:,] )(?:so )?(?:never|always|do not|don't|use|keep|avoid|leave|make sure|no)\b|\bmust\b/i;

/** Plain words with single spaces between them. */
export function isProse(line: string): boolean {
  const words = line.replace(/`[^`]{1,200}`/g, "code").trim().split(" ");
  return words.length >= FEWEST_WORDS && !words.includes("") &&
    !/[{};=]$|^(?:at|\/\/|#) /.test(line.trim()) &&
    words.filter((word) => WORD.test(word)).length >= MOSTLY * words.length;
}

function isImpersonal(paragraph: string): boolean {
  return !PERSONAL.test(paragraph) && !COMMANDS.test(paragraph);
}

/** A finding describes a defect in named code, at length, to nobody, and gives no order. */
function isFinding(paragraph: string): boolean {
  return paragraph.length >= SHORTEST_FINDING && /^[A-Z`]|^\S{0,80}[a-z][A-Z.]/.test(paragraph) &&
    CODE_NAME.test(paragraph) && DEFECT.test(paragraph) && isImpersonal(paragraph);
}

/** Drops each finding, with the paragraphs after it until the person speaks again. */
export function withoutFindings(text: string): string {
  let inside = false;
  return text.split("\n").map((line) => {
    const leadIn = LEAD_IN.exec(line)?.[0] ?? "";
    if (inside && isImpersonal(line) && /^[A-Z`]/.test(line)) return "";
    inside = isFinding(line) || isFinding(line.slice(leadIn.length));
    return !inside ? line : isFinding(line) ? "" : leadIn;
  }).join("\n");
}
