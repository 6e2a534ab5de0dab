/** Has the user's agent change a draft as they instruct: first the plan, then the change. @module */
import { withLedger } from "../../ledger/open.ts";
import { makeScrub } from "../../session/scrub/scrub.ts";
import { cleanText } from "../../text/shorten.ts";
import { UsageError, UserError } from "../../system/errors.ts";
import type { Host } from "../../system/host.ts";
import { askAgent } from "../../model/agent/ask.ts";
import { skillIn } from "./agent_reply.ts";
import { annotate } from "./annotate.ts";
import { isSkillName, readSkill } from "../document/read.ts";
import { reviseBrief } from "./brief.ts";
import { type AgentOptions, readSubject, type Sending, toAgent } from "./write.ts";
import { descriptionText, skillText } from "../document/write.ts";
import { commitDraft, type Declined, type Listener, recordDecline, type Written } from "./save.ts";
import { existingDraft, type Subject } from "./subject.ts";

export interface RevisionPlan {
  subject: Subject;
  instruction: string;
  options: AgentOptions;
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
  const sending = toAgent(host, subject, reviseBrief(subject, draft, instruction));
  return { subject, instruction, options, sending };
}

/** Of the front matter, the agent may change only the name and the description. */
export async function runRevision(
  host: Host,
  listener: Listener,
  { subject, instruction, options, sending }: RevisionPlan,
): Promise<Written | Declined> {
  listener.progress?.(`Waiting for ${sending.argv![0]}…`);
  const answer = await askAgent(host, subject.settings, sending.prompt, options.cwd);
  if ("declined" in answer) return recordDecline(host, listener, subject, answer.declined);
  const [old, revised] = [readSkill(existingDraft(subject)), skillIn(answer.text)];
  const name = isSkillName(revised.name) ? revised.name : old.name;
  const description = descriptionText(revised.description) || old.description;
  const text = annotate(skillText({ ...old.fields, name, description }, revised.body), subject);
  if (text === annotate(skillText(old.fields, old.body), subject)) {
    throw new UserError("The agent changed nothing; say more exactly what it should change.");
  }
  const saving = { verb: "revise", note: instruction };
  return withLedger(host, listener.warn, (ledger) => commitDraft(ledger, subject, text, saving));
}
