/** `answer`: lists a draft's open questions, and takes answers from flags or at the terminal. @module */
import { withLedger } from "../../ledger/open.ts";
import { answerQuestions, openQuestions, type Reply } from "../../skill/draft/answers/record.ts";
import type { Question } from "../../skill/document/read.ts";
import { UsageError } from "../../system/errors.ts";
import { counted } from "../../system/plural.ts";
import type { Args, Context } from "../command.ts";
import { printOutcome, printQuestion } from "../print/drafts.ts";
import type { Terminal } from "../print/terminal.ts";

function nth<T>(items: readonly T[], number: string, noun: string): T {
  const item = /^\d+$/.test(number) ? items[Number(number) - 1] : undefined;
  if (item !== undefined) return item;
  throw new UsageError(
    `There is no ${noun} ${number} among ${
      counted(items.length, noun)
    }; \`skill-ledger answer ID\` lists them.`,
  );
}

function withNumber(questions: readonly Question[], given: string): Question {
  const found = questions.find(({ number }) => `${number}` === given);
  if (found) return found;
  throw new UsageError(
    `There is no open question ${given}; \`skill-ledger answer ID\` lists them.`,
  );
}

function fromFlags(args: Args, questions: readonly Question[]): Reply[] {
  const [numbers, texts, picks] = ["question", "text", "pick"].map(args.list);
  const given = texts.length > 0 ? texts : picks;
  if (
    (texts.length > 0 && picks.length > 0) ||
    (numbers.length > 0 && numbers.length !== given.length)
  ) {
    throw new UsageError("Give each --question one answer, all with --text or all with --pick.");
  }
  return given.map((value, at) => {
    const { question, answers } = numbers.length > 0
      ? withNumber(questions, numbers[at])
      : nth(questions, `${at + 1}`, "open question");
    return { question, answer: given === texts ? value : nth(answers, value, "suggested answer") };
  });
}

function fromTerminal(term: Terminal, questions: readonly Question[]): Reply[] {
  const replies: Reply[] = [];
  for (const each of questions) {
    const { question, answers } = each;
    printQuestion(term, each);
    const typed = prompt("A number, your own words, or Enter to skip:")?.trim();
    if (typed === undefined) break;
    const picked = /^\d$/.test(typed) ? answers[Number(typed) - 1] : undefined;
    if (typed !== "") replies.push({ question, answer: picked ?? typed });
  }
  return replies;
}

export async function run(context: Context): Promise<void> {
  const { args, host, term } = context;
  const [id] = args.words;
  const questions = await withLedger(host, term.warn, (ledger) => openQuestions(ledger, id));
  const flagged = fromFlags(args, questions);
  const asks = flagged.length === 0 && !args.has("json") && Deno.stdin.isTerminal() &&
    Deno.stdout.isTerminal();
  const replies = asks ? fromTerminal(term, questions) : flagged;
  if (replies.length > 0) {
    const outcome = await withLedger(
      host,
      term.warn,
      (ledger) => answerQuestions(ledger, id, replies),
    );
    return printOutcome(context, outcome);
  }
  if (args.has("json")) return term.json({ questions });
  if (questions.length === 0) return term.print("The draft has no open questions.");
  if (!asks) questions.forEach((question) => printQuestion(term, question));
  term.tell(`To answer: skill-ledger answer ${id} --question N --pick N, or --text "your words"`);
}
