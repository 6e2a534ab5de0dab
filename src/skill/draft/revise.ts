/** Has the user's agent change a draft as they instruct: first the plan, then the change. @module */
import { withLedger } from "../../ledger/open.ts";
import { makeScrub } from "../../session/scrub/scrub.ts";
import { cleanText } from "../../text/shorten.ts";
import { UsageError, UserError } from "../../system/errors.ts";
import type { Host } from "../../system/host.ts";
import { chooseModel } from "../../model/choose.ts";
import type { Model, Sending } from "../../model/model.ts";
import { declineIn } from "../../model/reply.ts";
import { skillIn } from "./agent_reply.ts";
import { annotate } from "./annotate.ts";
import { isSkillName, readSkill } from "../document/read.ts";
import { withQuestions } from "../document/questions.ts";
import { reviseBrief } from "./brief.ts";
import { type AgentOptions, readSubject } from "./write.ts";
import { descriptionText, skillText } from "../document/write.ts";
import { commitDraft, type Declined, type Listener, recordDecline, type Written } from "./save.ts";
import { existingDraft, type Subject } from "./read_candidate.ts";

export interface RevisionPlan {
  subject: Subject;
  instruction: string;
  model: Model;
  sending: Sending;
}

/** Calls no model and writes nothing. */
export async function planRevision(
  host: Host,
  listener: Listener,
  id: string,
  words: string,
  options: AgentOptions = {},
): Promise<RevisionPlan> {
  if (words.trim() === "") {
    throw new UsageError('Say what to change, as in --instruction "Run the tests first".');
  }
  const subject = await readSubject(host, listener, id, options.timeout);
  const draft = existingDraft(subject);
  // A draft that cannot be read is refused now, before a model call is spent on it.
  readSkill(draft);
  const instruction = makeScrub(subject.settings.scrub)(cleanText(words)).trim();
  const model = chooseModel(host, subject.settings, "agent", options.cwd);
  const sending = {
    ...await model.destination(),
    prompt: reviseBrief(model, subject, draft, instruction),
  };
  return { subject, instruction, model, sending };
}

/** Of the front matter, the agent may change only the name and the description. */
export async function runRevision(
  host: Host,
  listener: Listener,
  { subject, instruction, model, sending }: RevisionPlan,
): Promise<Written | Declined> {
  listener.progress?.(`Waiting for ${model.name}…`);
  const reply = await model.ask({ prompt: sending.prompt });
  const declined = declineIn(reply);
  if (declined) return recordDecline(host, listener, subject, declined);
  const [old, revised] = [readSkill(existingDraft(subject)), skillIn(reply)];
  const name = isSkillName(revised.name) ? revised.name : old.name;
  const description = descriptionText(revised.description) || old.description;
  // Only the owner's answer closes a question.
  const questions = [...old.questions, ...revised.questions]
    .filter(({ question }, at, all) => all.findIndex((each) => each.question === question) === at);
  const asked = withQuestions(
    skillText({ ...old.fields, name, description }, revised.body),
    questions,
  );
  const text = annotate(asked, subject);
  if (text === annotate(skillText(old.fields, old.body), subject)) {
    throw new UserError("The agent changed nothing; say more exactly what it should change.");
  }
  const sources = [...subject.sources.own, ...subject.sources.next];
  const decisions = [{ kind: "revise", candidate: subject.id, by: "auto" as const, sources }];
  const saving = { verb: "revise", note: instruction, decisions };
  return withLedger(host, listener.warn, (ledger) => commitDraft(ledger, subject, text, saving));
}
