/**
 * Finds the values in a command that belong to one occasion, however many runs had the same one: a
 * message, the number of a pull request, a hash, a version, a date, a branch, a host
 * that is known by its address.
 *
 * @module
 */
import { VERSION } from "./pieces.ts";

export interface PastValue {
  /** As it stands in the command, and where. */
  text: string;
  at: number;
  /** What to call the input that takes its place. */
  name: string;
}

/** Each pattern's group `value` is the value. `name` may be made from its group `noun`. */
type Rule = [name: (noun: string) => string, pattern: RegExp, command?: RegExp];

const HEREDOC = String.raw`\$\(cat <<-? ?['"]?\w+['"]?\n[^]*?\n\s*\w+\n\s*\)`;
const CARRIED = /^\$\(cat <<-? ?['"]?(?<mark>\w+)['"]?\n(?<words>[^]*)\n[ \t]*\k<mark>\n[ \t]*\)$/;
/** The text between quotes, or one bare word. */
const WORDS = String
  .raw`["']?(?<value>(?<=")(?:${HEREDOC}|(?:[^"\\]|\\[^])+)|(?<=')[^']+|(?<!["'])[^\s"'@-][^\s;&|]*)`;
const PROSE = "message|title|subject|body|notes|comment|description|text";
const MESSAGE = new RegExp(`(?:${PROSE})$`);
const SHORT_FLAGS: Record<string, string> = { t: "title", b: "body", m: "message", c: "comment" };
const LASTING_BRANCH = /^(?:\w+\/)?(?:main|master|trunk|dev|develop|staging|production|HEAD)$/;

const pattern = (source: string): RegExp => new RegExp(source, "dg");
const singular = (noun: string): string =>
  noun.replace(/^pulls?$/, "pr").replace(/ies$/, "y").replace(/s$/, "").replaceAll("_", "-");

const RULES: readonly Rule[] = [
  [
    (noun) => noun === "commit" ? "message" : `${noun}-message`,
    pattern(
      String
        .raw`\bgit (?:-C \S+ )?(?<noun>commit|tag|merge|stash)\b[^\n;&|"']*? -[a-z]*m ?${WORDS}`,
    ),
  ],
  [() => "commit-details", pattern(String.raw`["'] -m ${WORDS}`), /\bgit /],
  [(noun) => noun, pattern(String.raw`\s--(?<noun>${PROSE})[ =]${WORDS}`)],
  [
    (program) => program === "git" ? "message" : "body",
    pattern(
      String
        .raw`\b(?<noun>git|gh|glab|curl|mail|cat)\b[^\n&;]*?(?<!<)<<-? ?['"]?(?<mark>\w+)['"]?[^\n]*\n(?<value>[^]*?)\n\s*\k<mark>\b`,
    ),
    /\b(?:git (?:commit|tag)|gh|glab|curl|mail) /,
  ],
  [() => "pr-number", pattern(String.raw`\bpullRequest\(number: ?(?<value>\d+)`)],
  [(noun) => noun, pattern(String.raw`\s(?:-[fFd]|--[a-z-]+) (?<noun>${PROSE})=${WORDS}`)],
  [(noun) => noun, pattern(String.raw`\s-[fFd] "(?<noun>${PROSE})=(?<value>(?:[^"\\]|\\[^])+)`)],
  [(noun) => noun, pattern(String.raw`\s-[fFd] '(?<noun>${PROSE})=(?<value>[^']+)`)],
  [
    (noun) => noun,
    pattern(String.raw`(?:"(?=\w+")|[{,(] ?)(?<noun>${PROSE})"?: ?"(?<value>(?:[^"\\]|\\[^])+)`),
  ],
  [
    (flag) => SHORT_FLAGS[flag],
    pattern(String.raw`\s-(?<noun>[tbmc]) ${WORDS}`),
    /\b(?:gh|glab) (?:pr|mr|issue|release) /,
  ],
  [
    (noun) => noun === "run" ? "run-id" : `${noun}-number`,
    pattern(
      String
        .raw`\b(?:gh|glab) (?<noun>pr|mr|issue|run) [a-z-]+ (?:-[^\n;&|]*? )??["#]*(?<!(?:--limit|-L|--interval|-i) )(?<value>\d+)(?![\w>])`,
    ),
  ],
  [
    (noun) => `${singular(noun)}-${/^(?:pull|issue|merge)/.test(noun) ? "number" : "id"}`,
    pattern(String.raw`/(?<noun>[a-z_]{2,30}s|pull)/(?<value>\d+)(?![\w.-])`),
  ],
  [
    (noun) => noun.replace(/(?<=[a-z])(?=[A-Z])|_/g, "-").toLowerCase(),
    pattern(
      String
        .raw`\b(?<noun>\w{0,30}(?:[nN]umber|Id|_id|reply_to)|id|pr|PR|issue|job)\\?"?(?:=|: ?)\\?"?(?<value>\d+|[A-Z]{1,5}_[\w-]{8,})\b`,
    ),
  ],
  [() => "id", pattern(String.raw`\b(?<value>[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\b`)],
  [
    () => "hash",
    pattern(String.raw`(?<![\w#-])(?=\d*[a-f])(?=[a-f]*\d)(?<value>[\da-f]{7,40})(?![\w-])`),
  ],
  [
    () => "branch",
    pattern(
      String
        .raw`(?:\bgit (?:(?:checkout|switch|rebase|merge|branch)(?: -[\w-]+)*|(?:push|pull|fetch)(?: -[\w-]+)* \w+)|--(?:head|branch|base)) "?(?<value>\w[\w./-]*)(?![\w./<-])(?<!\.[a-z]{1,4})`,
    ),
  ],
  [
    () => "ticket",
    pattern(String.raw`(?<![\w/-])(?!UTF|SHA|ISO)(?<value>[A-Z]{2,10}-\d+)(?![\w-])`),
  ],
  [() => "date", pattern(String.raw`(?<![\d=])(?<value>20\d\d-\d\d-\d\d)(?!\d)`)],
  [() => "version", pattern(String.raw`(?<![@/]|[a-z][a-z]-?)(?<value>${VERSION.source})`)],
  [
    () => "host",
    pattern(String.raw`@(?!127\.)(?<value>[a-z\d-]{0,20}?(?:\d{1,3}[.-]){3}\d{1,3}[\w.-]{0,80})`),
  ],
  [() => "process-id", pattern(String.raw`\bkill (?:-\w+ )?(?<value>\d+(?: \d+)*)`)],
];

/** An input, a variable, or a message that is made of one and a few fixed words, as `Release <version>`. */
function isOpen(name: string, text: string): boolean {
  if (name === "branch") return LASTING_BRANCH.test(text) || /^v?$|^\d+$/.test(text);
  return /<[a-z][^<>\n]{0,80}>/i.test(text) || /^\$(?!\(cat <<)/.test(text);
}

function valuesIn(command: string, isWanted: (name: string, text: string) => boolean): PastValue[] {
  const found: PastValue[] = [];
  for (const [nameOf, rule, only] of RULES) {
    for (const match of only?.test(command) === false ? [] : command.matchAll(rule)) {
      const [{ value: text, noun = "" }, [at, end]] = [match.groups!, match.indices!.groups!.value];
      const name = nameOf(noun);
      const isFree = found.every((other) => other.at >= end || other.at + other.text.length <= at);
      if (isFree && isWanted(name, text)) found.push({ text, at, name });
    }
  }
  return found.sort((a, b) => a.at - b.at);
}

/** In the order of the text. The command may hold inputs already. */
export function pastValuesIn(command: string): PastValue[] {
  return valuesIn(command, (name, text) => !isOpen(name, text));
}

/** `values` are in the order of the text. */
export function replaceValues(
  command: string,
  values: readonly PastValue[],
  inputFor: (value: PastValue) => string,
): string {
  return values.reduceRight(
    (rest, value) =>
      rest.slice(0, value.at) + inputFor(value) + rest.slice(value.at + value.text.length),
    command,
  );
}

/** Puts one input in place of each whole message, be it a past one or an outline with inputs. */
export function withoutMessages(command: string): string {
  const runsNothing = (text: string): boolean =>
    /^\$\(cat <<-? ?'/.test(text) || !/\$\(|`/.test(text);
  const messages = valuesIn(command, (name, text) => MESSAGE.test(name) && runsNothing(text));
  return replaceValues(command, messages, ({ name }) => `<${name}>`);
}

/** A value as it is shown to people: a message without the heredoc that carried it. */
export function shownValue(value: string): string {
  return CARRIED.exec(value)?.groups?.words ?? value;
}
