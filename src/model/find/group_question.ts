/** The question that has a model group a digest into procedures and rules, and its answer. @module */
import FIND from "../../../prompts/find.md" with { type: "text" };
import RULES from "../../../prompts/find_rules.md" with { type: "text" };
import { type Judgement, WORTHS } from "../../detect/find/finding.ts";
import {
  bothEnds,
  type Line,
  sessionsIn,
  turnsOf,
  whatRan,
} from "../../detect/find/model/digest.ts";
import {
  asOneTitle,
  type Dropped,
  type Group,
  type Known,
  numbered,
} from "../../detect/find/model/groups.ts";
import { groupBy } from "../../text/collections.ts";
import type { Question } from "../model.ts";
import { asData, withSlots } from "../prompt.ts";
import { objectOf, type Schema } from "../schema.ts";

export interface Batch {
  /** In the order in which they were said. */
  lines: Line[];
  /** The bytes that one line's words may take. */
  width: number;
  known: Known[];
  knownRules: Known[];
  /** In how many sessions a job must be seen. Missing when other batches may have the rest. */
  fewestSessions?: number;
}

export interface GroupAnswer {
  procedures:
    ({ title: string; worth: Judgement["worth"]; value?: number; known?: number; ids: number[] })[];
  rules?: { wording: string; quotes: { id: number; text: string }[] }[];
}

/** What a batch of an 8,192-token window leaves for its answer. */
export const GROUP_ANSWER_TOKENS = 1800;
/** A line names one thing that ran for so many bytes of its words. */
const BYTES_PER_STEP = 60;
const FEWEST_STEPS = 3;
/** A model that gives no value has not called the job loose. */
const USUAL_VALUE = 4;

export const TITLE: Schema = { type: "string", maxLength: 120 };
const WORTH: Schema = { type: "string", enum: WORTHS };
const INTEGER: Schema = { type: "integer" };
export const IDS: Schema = { type: "array", items: INTEGER, maxItems: 200 };
export const SENTENCE: Schema = { type: "string", maxLength: 300 };
const SCHEMA = {
  ...objectOf({
    procedures: {
      type: "array",
      maxItems: 40,
      items: {
        ...objectOf({ title: TITLE, worth: WORTH, value: INTEGER, known: INTEGER, ids: IDS }),
        required: ["title", "worth", "ids"],
      },
    },
    rules: {
      type: "array",
      maxItems: 15,
      items: objectOf({
        wording: SENTENCE,
        quotes: { type: "array", maxItems: 6, items: objectOf({ id: INTEGER, text: SENTENCE }) },
      }),
    },
  }),
  required: ["procedures"],
};

/** A line of the digest, without its number. */
export function lineText({ times, words }: Line, width: number): string {
  const [turns] = times;
  const ran = whatRan(turns, Math.max(FEWEST_STEPS, Math.floor(width / BYTES_PER_STEP)));
  const skill = turns.find((turn) => turn.skill)?.skill;
  return [
    times.length > 1 && `x${times.length} in ${sessionsIn(times.flat())} sessions`,
    asData(bothEnds(words, width)),
    skill && `under ${asData(skill)}`,
    ran.length > 0 && `ran ${asData(ran.join(", "))}`,
  ].filter(Boolean).join(" ");
}

function digestOf({ lines, width }: Batch): string {
  const sessions = groupBy(lines.entries(), ([, line]) => line.times[0][0].session);
  return [...sessions.values()].flatMap((own, session) => [
    `Session ${session + 1}`,
    ...own.map(([at, line]) => `${at + 1} ${lineText(line, width)}`),
  ]).join("\n");
}

export function groupQuestion(batch: Batch): Question<GroupAnswer> {
  const { known, knownRules, fewestSessions } = batch;
  const prompt = withSlots(FIND, {
    recurrence: fewestSessions
      ? `It is asked for in ${fewestSessions} sessions or more.`
      : "You see only a part of the history, and the parts are joined afterwards. So also list a " +
        "job that only one or two sessions here ask for, if it is of a kind that comes up again. " +
        "List a rule that only one session here states too, if it is plainly meant to last.",
    rules: [
      RULES.trim(),
      ...knownRules.length > 0
        ? ["\nThe known rules:\n", ...knownRules.map(({ title }) => asData(title))]
        : [],
    ].join("\n"),
    known: known.map(({ title }, at) => `${at + 1} ${asData(title)}`).join("\n") || "(none)",
    digest: digestOf(batch),
  });
  return { prompt, schema: SCHEMA, answerTokens: GROUP_ANSWER_TOKENS };
}

export function groupsIn({ procedures }: GroupAnswer, batch: Batch, dropped: Dropped): Group[] {
  return procedures.flatMap(({ worth, value = USUAL_VALUE, ids, ...named }) => {
    const turns = turnsOf(numbered(batch.lines, ids, dropped));
    const [known] = numbered(batch.known, named.known ? [named.known] : [], dropped);
    const title = known?.title ?? asOneTitle(named.title);
    return title && turns.length > 0 ? [{ title, worth, value, turns, quotes: [], known }] : [];
  });
}

export function rulesIn({ rules = [] }: GroupAnswer, batch: Batch, dropped: Dropped): Group[] {
  return rules.flatMap(({ wording: title, quotes: given }): Group[] => {
    const said = given.flatMap(({ id, text }) =>
      numbered(batch.lines, [id], dropped).flatMap(({ times }) => times)
        .map(([turn]) => ({ turn, text }))
    );
    const turns = said.map(({ turn }) => turn);
    const quotes = said.map(({ turn, text }) => ({ turn: turn.id, text }));
    const known = batch.knownRules.find((rule) => rule.title === title);
    return said.length > 0 ? [{ title, worth: "rule", value: 0, turns, quotes, known }] : [];
  });
}
