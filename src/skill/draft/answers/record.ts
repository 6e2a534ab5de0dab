/** Stores a person's answers to a draft's open questions, and the changed draft, as one commit. @module */
import type { Ledger } from "../../../ledger/ledger.ts";
import { makeScrub } from "../../../session/scrub/scrub.ts";
import { cleanText } from "../../../text/shorten.ts";
import { UsageError, UserError } from "../../../system/errors.ts";
import { annotate } from "../annotate.ts";
import { withAnswer } from "./apply.ts";
import { type Question, readSkill } from "../../document/read.ts";
import { commitDraft, type Written } from "../save.ts";
import {
  type Answered,
  blobIdOf,
  existingDraft,
  type Subject,
  subjectIn,
} from "../read_candidate.ts";

/** The question is given by its text, since numbers shift as others are answered. */
export interface Reply {
  question: string;
  answer: string;
}

const LONGEST_ANSWER = 6000;

export async function openQuestions(ledger: Ledger, id: string): Promise<Question[]> {
  return readSkill(existingDraft(await subjectIn(ledger, id))).questions;
}

/** The draft with the replies worked in, and the subject's answers with these after them. */
export function withReplies(
  subject: Subject,
  draft: string,
  replies: readonly Reply[],
): { text: string; answers: Answered[] } {
  const scrub = makeScrub(subject.settings.scrub);
  const answers = [...subject.answers];
  let text = draft;
  for (const reply of replies) {
    const answer = scrub(cleanText(reply.answer)).trim();
    if (answer === "" || answer.length > LONGEST_ANSWER) {
      throw new UsageError(`An answer must have 1 to ${LONGEST_ANSWER} characters.`);
    }
    if (!readSkill(text).questions.some(({ question }) => question === reply.question)) {
      throw new UserError(
        "That question is not open; `skill-ledger answer ID` lists those that are.",
      );
    }
    const { text: next, ...answered } = withAnswer(text, reply.question, answer);
    text = next;
    answers.push(answered);
  }
  return { text: annotate(text, { ...subject, answers }), answers };
}

export async function answerQuestions(
  ledger: Ledger,
  id: string,
  replies: readonly Reply[],
): Promise<Written> {
  const subject = await subjectIn(ledger, id);
  const { text, answers } = withReplies(subject, existingDraft(subject), replies);
  const given = answers.slice(subject.answers.length);
  // Answers are given again to a new draft, so they alone do not make this one an edited one.
  const blob = subject.edited ? undefined : blobIdOf(text);
  return commitDraft(ledger, { ...subject, answers }, text, {
    verb: "answer",
    note: given.map(({ question, answer }) => `${question}\n${answer}`).join("\n\n"),
    decisions: given.map((each) => ({
      kind: "answer",
      candidate: subject.id,
      by: "person",
      ...each,
      blob,
      sources: subject.sources.drafted,
    })),
  });
}
