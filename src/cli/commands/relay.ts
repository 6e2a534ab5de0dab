/** The `relay` command: gives the running agent a model's question, and takes its answer. @module */
import { relayDraft, type Relayed, type Relaying, relayPass } from "../../guide/relay.ts";
import type { GivenAnswer, Unanswered } from "../../model/agent/relay.ts";
import { byteLength, tokensIn } from "../../model/prompt.ts";
import { UsageError } from "../../system/errors.ts";
import { counted } from "../../system/plural.ts";
import { shellQuote } from "../../text/shell_quote.ts";
import { headOf } from "../../text/shorten.ts";
import type { Context } from "../command.ts";
import { printOutcome } from "../print/drafts.ts";
import { printPass } from "../print/model_pass.ts";

/** Claude Code shows a model 30,000 characters of a command's output. */
const PAGE_LENGTH = 24_000;

/** A page ends with a line, unless one line fills it. */
function pagesOf(text: string): string[] {
  if (text.length <= PAGE_LENGTH) return [text];
  const end = text.lastIndexOf("\n", PAGE_LENGTH - 1) + 1 || headOf(text, PAGE_LENGTH).length;
  return [text.slice(0, end), ...pagesOf(text.slice(end))];
}

function sameCommand({ args }: Context): string {
  const valued = ["project", "root"].filter(args.has).flatMap((
    flag,
  ) => [`--${flag}`, args.text(flag)!]);
  const words = [...args.words, ...valued, ...args.has("force") ? ["--force"] : []];
  return `skill-ledger relay ${words.map(shellQuote).join(" ")}`;
}

function printQuestion(context: Context, { key, prompt }: Unanswered): void {
  const { args, term } = context;
  const pages = pagesOf(prompt);
  const page = args.number("page") ?? 1;
  const text = pages[page - 1];
  if (text === undefined) {
    throw new UsageError(
      `The question has ${counted(pages.length, "page")}; give --page one of them.`,
    );
  }
  const tokens = tokensIn(byteLength(prompt));
  if (args.has("json")) return term.json({ key, page, pages: pages.length, tokens, text });
  const command = sameCommand(context);
  term.print(`Question ${key}, page ${page} of ${pages.length}; about ${tokens} tokens in all.\n`);
  term.print(`${text.trimEnd()}\n`);
  term.print(
    page < pages.length
      ? `End of page ${page}. Read on before you answer: ${command} --page ${page + 1}`
      : "End of the question. Give your whole reply, and nothing else, like this:\n" +
        `${command} --answer ${key} <<'END_OF_REPLY'\n…\nEND_OF_REPLY`,
  );
}

async function answerOf({ args }: Context): Promise<GivenAnswer | undefined> {
  if (!args.has("answer")) return undefined;
  if (args.has("page")) throw new UsageError("Give either --page or --answer, not both.");
  const text = Deno.stdin.isTerminal() ? "" : await new Response(Deno.stdin.readable).text();
  if (text.trim() === "") {
    throw new UsageError("--answer found nothing on stdin; pipe the reply in.");
  }
  return { key: args.text("answer")!, text };
}

export async function run(context: Context): Promise<void> {
  const { args, host, term } = context;
  const [job, id] = args.words;
  if (job !== (id ? "draft" : "find")) {
    throw new UsageError("Write `skill-ledger relay find`, or `skill-ledger relay draft ID`.");
  }
  const relaying: Relaying = { answer: await answerOf(context), warn: term.warn };
  const print = <T>(result: Relayed<T>, printDone: (outcome: T) => void): void =>
    "question" in result ? printQuestion(context, result.question) : printDone(result.outcome);
  if (id) {
    const result = await relayDraft(host, relaying, id, args.has("force"));
    return print(result, (outcome) => printOutcome(context, outcome));
  }
  const result = await relayPass(host, relaying, args.text("project"));
  print(result, (outcome) => printPass(term, outcome, args.has("json")));
}
