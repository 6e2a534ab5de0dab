/** Finds the commands that a skill tells an agent to run. What it only quotes is left out. @module */
import type { Token } from "marked";
import { parse } from "unbash";
import { parseShell, type ShellCommand } from "../../session/shell/parse.ts";
import { subcommandsOf } from "../../session/shell/verb.ts";
import { QUESTIONS_HEADING, type Section } from "./sections.ts";

/** An input, as in `git tag v<version>`. A model may write one in several words. */
export const INPUT = /(?<!<)<([A-Za-z][\w-]{0,40}(?: [A-Za-z][\w-]{0,20}){0,6})>/g;

/** Sections whose code spans are examples, errors or someone's words. */
const QUOTING =
  /^(?:inputs|pitfalls|rules|corrections|provenance|needs|when to use|what was asked|answers|destructive commands)\b/i;
const SHELL_LANGUAGE = /^(?:sh|bash|shell|zsh|console|terminal|powershell|pwsh|!)$/;
const PROGRAM = /^(?:\.{0,2}\/)?[a-z][\w./+-]{0,200}$/;
const TOLD_TO_RUN = /\b(?:run|runs|running|rerun|execute)[: ]{1,3}$/i;
const TOLD_NOT_TO = /\b(?:never|not|don't|avoid|instead of|rather than)\b[^.,;:]{0,20}$/i;

/** The shell would read an input as two redirections. The length stays, so positions do too. */
function masked(line: string): string {
  return line.replace(INPUT, (_, name) => `＜${name.replaceAll(" ", "␣")}＞`);
}

/** The simple commands of a line that may hold inputs. */
export function commandsIn(line: string): ShellCommand[] {
  const restore = (text: string): string =>
    text.replace(/＜([\w␣-]{1,200})＞/g, (_, name) => `<${name.replaceAll("␣", " ")}>`);
  return parseShell(masked(line)).map((command) => ({
    ...command,
    program: restore(command.program),
    args: command.args.map(restore),
    writes: command.writes.map(restore),
    text: restore(command.text),
  }));
}

/** A script's statements, one for each line that begins one. */
function statementsIn(block: string): string[] {
  const prompted = block.split("\n").filter((line) => line.startsWith("$ "));
  const script = prompted.length > 0 ? prompted.map((line) => line.slice(2)).join("\n") : block;
  let starts = [0];
  try {
    starts = parse(masked(script)).commands.map(({ pos }) => pos)
      .filter((at) => script.slice(script.lastIndexOf("\n", at) + 1, at).trim() === "");
  } catch {
    // A script that cannot be parsed counts as one command.
  }
  return starts.map((at, index) => {
    const lines = script.slice(at, starts[index + 1]).split("\n");
    return lines.slice(0, lines.findLastIndex((line) => /^\s*[^#\s]/.test(line)) + 1).join("\n");
  }).map((statement) => statement.trim()).filter(Boolean);
}

function looksLikeCommand(text: string): boolean {
  const [first] = commandsIn(text);
  if (!first || !PROGRAM.test(first.program) || first.args.length === 0) return false;
  return subcommandsOf(first).length > 0 || first.program.startsWith("./") ||
    first.args.some((arg) => /^--?[a-zA-Z]/.test(arg));
}

function commandsUnder(tokens: readonly Token[], spans: boolean): string[] {
  return tokens.flatMap((token, index): string[] => {
    if (token.type === "blockquote") return [];
    if (token.type === "code") {
      const language = (token.lang ?? "").split(/\s/)[0].toLowerCase();
      if (SHELL_LANGUAGE.test(language)) return statementsIn(token.text);
      return language ? [] : statementsIn(token.text).filter(looksLikeCommand);
    }
    if (token.type === "codespan") {
      const lead = (tokens[index - 1]?.raw ?? "").slice(-40);
      const text = token.text.trim();
      if (lead.endsWith("!")) return [text];
      // A command that is cut short only points to its step.
      if (text.endsWith("…")) return [];
      const told = TOLD_TO_RUN.test(lead) && PROGRAM.test(text.split(" ")[0]);
      return spans && !TOLD_NOT_TO.test(lead) && (told || looksLikeCommand(text)) ? [text] : [];
    }
    if (token.type === "list") return commandsUnder(token.items, spans);
    if (token.type === "table") {
      return commandsUnder(
        token.rows.flat().flatMap((cell: { tokens: Token[] }) => cell.tokens),
        spans,
      );
    }
    return commandsUnder("tokens" in token ? token.tokens ?? [] : [], spans);
  });
}

/** In order, each once: shell blocks, and code spans that read as a command. */
export function commandsOf(sections: readonly Section[]): string[] {
  const found = sections.filter(({ heading }) => !QUESTIONS_HEADING.test(heading))
    .flatMap(({ heading, tokens }) => commandsUnder(tokens, !QUOTING.test(heading)));
  return [...new Set(found)];
}
