/** Reads a SKILL.md, whoever wrote it, and holds it to the Agent Skills rules. @module */
import type { Tokens } from "marked";
import {
  CONFLICT_MARKER,
  type Fields,
  isFields,
  parseFrontMatter,
} from "../../ledger/format/front_matter.ts";
import { findSecrets } from "../../session/scrub/scrub.ts";
import { messageOf, UserError } from "../../system/errors.ts";
import { partsOf, QUESTIONS_HEADING, type Section, sectionsOf } from "./sections.ts";
import { commandsOf } from "./commands.ts";

export interface Question {
  /** As markdown, on one line. */
  question: string;
  /** Suggested answers, the likeliest first. */
  answers: string[];
  /** As written in the draft. It stays when other questions are answered. */
  number?: number;
}

export interface Skill {
  /** Empty when the front matter has none. */
  name: string;
  description: string;
  body: string;
  questions: Question[];
  commands: string[];
  /** The whole front matter. */
  fields: Fields;
  /** A draft's has `candidate`, the id that it was drafted from. */
  metadata: Fields;
}

export const LONGEST_NAME = 64;
export const LONGEST_DESCRIPTION = 1024;
const LONGEST_COMPATIBILITY = 500;
const STANDARD_FIELDS = /^(?:name|description|license|compatibility|metadata|allowed-tools)$/;

function questionsOf(sections: readonly Section[]): Question[] {
  const line = (text: string): string => text.replace(/\s+/g, " ").trim();
  const fromItem = ({ tokens, raw }: Tokens.ListItem): Question => ({
    number: parseInt(raw) || undefined,
    question: line(tokens.filter(({ type }) => type !== "list").map(({ raw }) => raw).join(" ")),
    answers: tokens.flatMap((token) => token.type === "list" ? token.items : [])
      .map((item: Tokens.ListItem) => line(item.text)),
  });
  const found = sections.filter(({ heading }) => QUESTIONS_HEADING.test(heading))
    .flatMap(({ tokens }) => tokens).flatMap((token): Question[] => {
      if (token.type === "list") return token.items.map(fromItem);
      const asks = token.type === "paragraph" && token.raw.includes("?");
      return asks ? [{ question: line(token.raw), answers: [] }] : [];
    }).filter(({ question }) => !/^(?:none\.?)?$/i.test(question));
  return numbered(found);
}

/** A question keeps its number where that is above the one before it, and else takes the next. */
export function numbered(questions: readonly Question[]): Question[] {
  let last = 0;
  return questions.map((each) => ({
    ...each,
    number: last = Math.max(last + 1, each.number ?? 0),
  }));
}

/** Throws `UserError` when the text is no skill at all. `skillProblems` finds lesser faults. */
export function readSkill(text: string): Skill {
  const [head, body] = partsOf(text);
  if (!head) {
    throw new UserError(
      "The skill has no front matter; begin it with name and description between two --- lines.",
    );
  }
  let fields: unknown;
  try {
    fields = parseFrontMatter(head).fields;
  } catch (error) {
    const cause = messageOf(error).split("\n", 1)[0].replace(/:$/, "");
    throw new UserError(
      `The skill's front matter is not valid YAML (${cause}); put its values in quotes.`,
    );
  }
  if (!isFields(fields)) {
    throw new UserError(
      "The skill's front matter has no fields; give it a name and a description.",
    );
  }
  const textOf = (value: unknown): string => typeof value === "string" ? value.trim() : "";
  const sections = sectionsOf(body);
  return {
    name: textOf(fields.name),
    description: textOf(fields.description),
    body: body.replace(/^\n+/, ""),
    questions: questionsOf(sections),
    commands: commandsOf(sections),
    fields,
    metadata: isFields(fields.metadata) ? fields.metadata : {},
  };
}

export function isSkillName(name: string): boolean {
  return name.length <= LONGEST_NAME && name === name.toLowerCase() &&
    name.split("-").every((word) => /^[\p{L}\p{N}]+$/u.test(word));
}

export const NAME_RULE =
  `1 to ${LONGEST_NAME} lower-case letters and digits, with single hyphens between them`;

/** Fields that one agent may read, such as `argument-hint`, but that the format does not have. */
export function foreignFields({ fields }: Skill): string[] {
  return Object.keys(fields).filter((name) => !STANDARD_FIELDS.test(name));
}

/** A sentence for each broken rule and each secret. `patterns` are the user's own for secrets. */
export function skillProblems(
  text: string,
  folderName?: string,
  patterns: readonly string[] = [],
): string[] {
  const secrets = findSecrets(text, patterns)
    .map(({ kind, line }) => `Line ${line} holds what looks like a secret (${kind}); remove it.`);
  let skill: Skill;
  try {
    skill = readSkill(text);
  } catch (error) {
    return [messageOf(error), ...secrets];
  }
  const { name, description, body, fields: { compatibility, metadata } } = skill;
  const broken: [boolean, string][] = [
    [!isSkillName(name), `The name must be ${NAME_RULE}.`],
    [
      name !== "" && folderName !== undefined &&
      name.normalize("NFKC") !== folderName.normalize("NFKC"),
      `The name "${name}" differs from its folder, "${folderName}"; rename one of them.`,
    ],
    [description === "", "There is no description; say what the skill does and when to use it."],
    [
      [...description].length > LONGEST_DESCRIPTION,
      `The description is over ${LONGEST_DESCRIPTION} characters; shorten it.`,
    ],
    [
      compatibility !== undefined &&
      (typeof compatibility !== "string" || compatibility.length > LONGEST_COMPATIBILITY),
      `The compatibility field must be text of at most ${LONGEST_COMPATIBILITY} characters.`,
    ],
    [metadata !== undefined && !isFields(metadata), "The metadata field must map names to text."],
    [body.trim() === "", "There are no instructions after the front matter; write some."],
    [CONFLICT_MARKER.test(text), "It holds conflict markers; keep one side of each."],
  ];
  return [...broken.filter(([is]) => is).map(([, problem]) => problem), ...secrets];
}
