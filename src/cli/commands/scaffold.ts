/** `scaffold`: prints the builtin draft of a candidate, or writes it to a file outside the ledger. @module */
import { resolve } from "@std/path";
import { isFields } from "../../ledger/format/front_matter.ts";
import { withReplies } from "../../skill/draft/answers/record.ts";
import { readSkill } from "../../skill/document/read.ts";
import { planDraft } from "../../skill/draft/write.ts";
import { written } from "../../skill/draft/save.ts";
import { UsageError, UserError } from "../../system/errors.ts";
import { statOf, writeWhole } from "../../system/files.ts";
import type { Context } from "../command.ts";
import { listenerOf } from "../print/drafts.ts";

function answersIn(json = "{}"): [key: string, answer: string][] {
  try {
    const answers = JSON.parse(json);
    if (isFields(answers)) return Object.entries(answers).map(([key, value]) => [key, `${value}`]);
  } catch {
    // The message below says what is wanted.
  }
  throw new UsageError('--answers must be a JSON object, as in {"1": "Always"}.');
}

export async function run({ args, host, term }: Context): Promise<void> {
  const answers = answersIn(args.text("answers"));
  const choices = {
    writer: "builtin",
    scriptFiles: false,
    name: args.text("name"),
    description: args.text("description"),
  };
  const { subject, builtin, poor } = await planDraft(
    host,
    listenerOf(term),
    args.words[0],
    choices,
  );
  const { questions } = readSkill(builtin);
  const replies = answers.map(([key, answer]) => (
    { question: questions.find(({ number }) => `${number}` === key)?.question ?? key, answer }
  ));
  const { text, answers: given } = withReplies(subject, builtin, replies);
  const { id, name, evidence, questions: open } = written({ ...subject, answers: given }, text);
  const path = args.has("out") ? resolve(host.cwd, args.text("out")!) : null;
  if (path && statOf(path)) throw new UserError(`${path} exists already; give --out a new file.`);
  if (path) writeWhole(path, text);
  if (args.has("json")) return term.json({ id, path, name, text, evidence, questions: open, poor });
  if (poor) term.warn(poor);
  term.print(path ? `Wrote ${path}` : text.trimEnd());
}
