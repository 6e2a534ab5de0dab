/** Turns a procedure that a person dictated into a draft's steps, keeping their words. @module */
import type { Question } from "../../document/read.ts";
import { defuse, listItem } from "../../document/markup.ts";
import { splitSentences } from "../../../text/sentences.ts";

const LIST_MARK = /^ {0,3}(?:\d{1,3}[.)]|[-*+]) /m;
const TRIGGER = /^(?:when(?:ever)?|every|each time|before|after) [^,.:\n]{3,160}/i;
const VERIFIES =
  /\b(?:check|verif|confirm|make sure|ensure|test|should|until|expect|pass|succe|done when|green)/i;

/** A list or a text with code stays as it is; running text becomes a step for each sentence. */
export function dictatedSteps(dictated: string): string {
  const text = defuse(dictated).replace(/^( *~{3,})!/gm, "$1");
  if (!LIST_MARK.test(text) && !/^ *(?:```|~~~|#)/m.test(text)) {
    return splitSentences(text).map((sentence, at) => listItem(`${at + 1}.`, sentence)).join("\n");
  }
  // Its headings go below the draft's own, and a fence left open would swallow what follows.
  let fence = "";
  const lines = text.split("\n").map((line) => {
    const mark = /^ *(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1];
    if (mark && (!fence || mark.startsWith(fence))) fence = fence ? "" : mark;
    return fence ? line : line.replace(/^#{1,2} /, "### ");
  });
  return [...lines, fence].join("\n").trim();
}

/** When it applies, if the dictation opens by saying so: "Whenever a customer asks for a refund". */
export function triggerOf(dictated: string): string | undefined {
  const trigger = TRIGGER.exec(dictated)?.[0];
  return trigger && trigger[0].toLowerCase() + trigger.slice(1);
}

export function dictationQuestions(dictated: string): Question[] {
  if (dictated === "" || VERIFIES.test(dictated)) return [];
  return [{
    question: "How can the agent tell that it worked?",
    answers: ["Every step ends without an error", "Show the result to the user and ask"],
  }];
}
