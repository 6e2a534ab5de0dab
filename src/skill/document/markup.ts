/** Formats names and captured text for a SKILL.md, so that none of it acts as markup. @module */
import { oneLine } from "../../text/shorten.ts";
import { LONGEST_NAME } from "./read.ts";
import { skillYaml } from "./write.ts";

const NAME_WORDS = 5;
/** The Agent Skills format reserves the first two; the others only lengthen a name. */
const LEFT_OUT =
  /claude|anthropic|^(?:a|an|the|this|that|and|to|of|for|in|into|on|with|from|my|our|it|at|me|we|you|what|would|some|have|\d+)$/;

/** As in "10-minute" or "120 to 180 words", which would leave a stray unit. */
const AMOUNT = /\b\d{1,6}(?:-| to \d{1,6} )[a-z]{1,20}/g;
/** Where the verb and its object end, and the details begin. */
const DETAILS = /^(?:and|of|for|in|into|on|with|from|to|that|then|so|because|after|before|when)$/;

/** Lower-case letters, digits and single hyphens, as the Agent Skills format asks. */
export function skillName(title: string, id: string): string {
  const plain = title.normalize("NFKD").replace(/[\p{M}']/gu, "").toLowerCase().replace(AMOUNT, "");
  const words: string[] = [];
  for (const word of plain.match(/[a-z\d]+/g) ?? []) {
    if (words.length === NAME_WORDS || (words.length > 2 && DETAILS.test(word))) break;
    if (!LEFT_OUT.test(word) && !words.includes(word)) words.push(word);
  }
  return words.join("-").slice(0, LONGEST_NAME).replace(/-$/, "") || `procedure-${id.slice(0, 8)}`;
}

/** A string that has just one reading as a YAML value, and cannot end the front matter. */
export function yamlString(text: string): string {
  return skillYaml(text).trimEnd();
}

export function plainText(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>#&]/g, "\\$&");
}

/** Padded after a `!` or backtick, since agents run a span that follows `!` when a skill loads. */
export function codeSpan(text: string): string {
  const line = defuse(text.replace(/\s+/g, " "));
  const fence = "`".repeat(longestFence(line) + 1);
  const pad = /^`|[`!]$/.test(line) ? " " : "";
  return `${fence}${pad}${line}${pad}${fence}`;
}

export function codeBlock(text: string, language: string): string {
  const fence = "`".repeat(Math.max(3, longestFence(text) + 1));
  return `${fence}${language}\n${defuse(text)}\n${fence}`;
}

/** Claude Code runs a command written as !`command`, or in a fence marked `!`, on loading a skill. */
export function defuse(text: string): string {
  return text.replaceAll("!`", "! `").replaceAll("```!", "``` !");
}

function longestFence(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

/** Someone's words, unchanged: in quotation marks, or in a code span if they could act as markup. */
export function quote(words: string): string {
  const line = words.replace(/\s+/g, " ").trim();
  if (/[\\`*_[\]<>&@$~“”]/.test(line)) return codeSpan(line);
  return line.includes('"') ? `“${line}”` : `"${line}"`;
}

/** How a command is named outside its step. */
export function mention(command: string): string {
  const [first, ...rest] = command.split("\n");
  return codeSpan(oneLine(rest.length > 0 ? `${first} …` : first, 120));
}

/** A list item, whose later lines stay inside it. */
export function listItem(marker: string, ...blocks: (string | false | null | undefined)[]): string {
  const indent = " ".repeat(marker.length + 1);
  return `${marker} ${blocks.filter(Boolean).join("\n\n").replace(/\n(?=[^\n])/g, `\n${indent}`)}`;
}

export function bullets(items: readonly string[]): string {
  return items.map((item) => listItem("-", item)).join("\n");
}
