/** The inline scripts that recur in a candidate's runs, as files for the skill's `scripts/`. @module */
import { stepsOf, type Work } from "../../session/run.ts";
import { groupBy } from "../../text/collections.ts";
import { hashOf } from "../../text/hash.ts";

export interface Script {
  /** Inside the skill's folder. */
  path: string;
  text: string;
  /** The script's call as it was typed, and the call that feeds it the file in the same way. */
  inline: string;
  call: string;
}

export const SKILL_FOLDER = "<skill-folder>";

const PROGRAM = String.raw`(?<call>\b(?<program>python|node|ruby|perl|bash|sh)[\d.]*`;
const HEREDOC = new RegExp(
  String
    .raw`${PROGRAM}(?: [^\n<|;&]*?)?) ?<< ?(?<quote>['"]?)(?<mark>\w+)\k<quote>\n(?<body>[^]*?)\n\k<mark>$`,
  "gm",
);
const ARGUMENT = new RegExp(
  String.raw`${PROGRAM} -[ce]) (?<quote>['"])(?<body>(?:(?!\k<quote>)[^])*)\k<quote>(?=\s|$)`,
  "g",
);
const ENDINGS: Record<string, string> = { python: "py", node: "js", ruby: "rb", perl: "pl" };
const FEWEST_LINES = 3;
/** Part of it was cut or scrubbed when it was recorded. */
const NOT_WHOLE = /^…$|\[REDACTED/m;

function scriptsIn(line: string): Script[] {
  return [...line.matchAll(HEREDOC), ...line.matchAll(ARGUMENT)].flatMap((match) => {
    const { call, program, quote, mark, body } = match.groups!;
    const isLiteral = quote === "'" || (mark && quote) || !/[$`]|\\["\\\n]/.test(body);
    const text = `${body.replace(/^\n+/, "").trimEnd()}\n`;
    if (!isLiteral || NOT_WHOLE.test(text) || text.split("\n").length <= FEWEST_LINES) return [];
    const path = `scripts/${program}-${hashOf(text).slice(0, 6)}.${ENDINGS[program] ?? "sh"}`;
    const file = `${SKILL_FOLDER}/${path}`;
    const fed = mark ? `${call.trimEnd()} < ${file}` : `${call} "$(cat ${file})"`;
    return [{ path, text, inline: match[0], call: fed }];
  });
}

/** Those that ran without failing in two runs or more, each in its latest call. */
export function recurringScripts(runs: readonly Work[]): Script[] {
  const found = runs.flatMap((work, run) =>
    stepsOf(work).filter(({ kind, outcome }) => kind === "shell" && outcome !== "failed")
      .flatMap(({ text }) => scriptsIn(text)).map((script) => ({ script, run }))
  );
  return [...groupBy(found, ({ script }) => script.path).values()]
    .filter((uses) => uses[0].run !== uses.at(-1)!.run).map((uses) => uses.at(-1)!.script);
}

/** The command with each of these scripts read from its file. */
export function withScriptFiles(command: string, scripts: readonly Script[]): string {
  return scriptsIn(command).filter(({ path }) => scripts.some((script) => script.path === path))
    .reduce((text, { inline, call }) => text.replace(inline, () => call), command);
}

/** The files that a draft names, by their paths. */
export function scriptsNamedIn(draft: string, runs: readonly Work[]): Record<string, string> {
  const named = recurringScripts(runs).filter(({ path }) => draft.includes(path));
  return Object.fromEntries(named.map(({ path, text }) => [path, text]));
}
