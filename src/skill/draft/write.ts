/** Drafting in two steps: a plan that says what would go to whom, and carrying it out. @module */
import { chooseEngine } from "../../capture/choose_engine.ts";
import { short } from "../../ledger/format/paths.ts";
import { withLedger } from "../../ledger/open.ts";
import { makeScrub } from "../../session/scrub/scrub.ts";
import { cleanText } from "../../text/shorten.ts";
import { UsageError, UserError } from "../../system/errors.ts";
import type { Host } from "../../system/host.ts";
import { askAgent, describeAgent } from "../../model/agent/ask.ts";
import { skillIn } from "./agent_reply.ts";
import { isSkillName, NAME_RULE, readSkill } from "../document/read.ts";
import { builtinDraft, type Choices, fromAgent } from "./assemble.ts";
import { draftBrief } from "./brief.ts";
import { factsOf } from "./builtin/facts.ts";
import { askProse, describeModel, proseRequest } from "./prose.ts";
import { commitDraft, type Declined, type Listener, recordDecline, type Written } from "./save.ts";
import { digestOf, type Subject, subjectIn } from "./subject.ts";

export const WRITERS = ["builtin", "ollama", "agent"] as const;
export type Writer = typeof WRITERS[number];

export interface AgentOptions {
  /** In seconds. */
  timeout?: number;
  /** The folder that the agent runs in; without it, a temporary one. */
  cwd?: string;
}

export interface DraftOptions extends AgentOptions, Pick<Choices, "name" | "description" | "note"> {
  /** Without it, the engine in use. */
  writer?: string;
  /** Replace a draft that was edited or revised. */
  force?: boolean;
}

/** What would leave this program, and for where. */
export interface Sending {
  /** The agent's command line, or the model and its server. */
  to: string;
  argv?: string[];
  /** Whether the agent's program, or the server with the model, is there. */
  resolves: boolean;
  prompt: string;
}

export interface DraftPlan {
  subject: Subject;
  writer: Writer;
  options: DraftOptions;
  /** `null` when nothing is sent. */
  sending: Sending | null;
  /** The draft by code alone, which the other writers start from. */
  builtin: string;
  /** Why it would be refused, if it would. */
  refusal: string | null;
}

export function toAgent(host: Host, { settings }: Subject, prompt: string): Sending {
  const { argv, resolves } = describeAgent(host, settings);
  const shown = argv.map((word) => /^[\w./=:{}@-]+$/.test(word) ? word : `'${word}'`);
  return { to: makeScrub(settings.scrub)(shown.join(" ")), argv, resolves, prompt };
}

/** Reads the candidate, with `timeout` in place of the settings' limits. */
export async function readSubject(
  host: Host,
  { warn }: Listener,
  id: string,
  timeout?: number,
): Promise<Subject> {
  if (timeout !== undefined && !(timeout > 0 && timeout <= 2e6)) {
    throw new UsageError("The timeout must be a number of seconds above 0, up to 2000000.");
  }
  const subject = await withLedger(host, warn, (ledger) => subjectIn(ledger, id));
  const limits = timeout === undefined ? {} : { agent_timeout: timeout, ollama_timeout: timeout };
  return { ...subject, settings: { ...subject.settings, ...limits } };
}

/** An installed skill is known by its name, so a new draft keeps the old one's. */
function nameOf(draft: string | null): string | undefined {
  try {
    const { name } = readSkill(draft ?? "");
    return isSkillName(name) ? name : undefined;
  } catch {
    return undefined;
  }
}

/** Calls no model and writes nothing. */
export async function planDraft(
  host: Host,
  listener: Listener,
  id: string,
  given: DraftOptions = {},
): Promise<DraftPlan> {
  if (given.writer !== undefined && !WRITERS.includes(given.writer as Writer)) {
    throw new UsageError(`"${given.writer}" cannot write drafts; use builtin, ollama or agent.`);
  }
  if (given.name !== undefined && !isSkillName(given.name)) {
    throw new UsageError(`"${given.name}" is no name for a skill; use ${NAME_RULE}.`);
  }
  const subject = await readSubject(host, listener, id, given.timeout);
  const { settings } = subject;
  if (subject.runs.length === 0) {
    throw new UserError(
      `${
        short(subject.id)
      } has no runs to draft from; \`skill-ledger review --all\` lists the others.`,
    );
  }
  const writer = given.writer as Writer ?? (await chooseEngine(host, settings, listener.warn)).name;
  const scrub = (text?: string) => text && makeScrub(settings.scrub)(cleanText(text)).trim();
  const options = {
    ...given,
    name: given.name ?? nameOf(subject.draft),
    description: scrub(given.description) || subject.description,
    note: scrub(given.note),
  };
  const builtin = builtinDraft(subject, options);
  const sending = writer === "agent"
    ? toAgent(host, subject, draftBrief(subject, builtin, options.note))
    : writer === "ollama"
    ? { ...await describeModel(settings), prompt: proseRequest(factsOf(subject), options.note) }
    : null;
  const refusal = subject.edited && !given.force && (sending || builtin !== subject.draft)
    ? `The draft of ${
      short(subject.id)
    } has been edited or revised, and a new one would lose that; change it with \`skill-ledger revise\`, or add --force to replace it (git keeps the old one).`
    : null;
  return { subject, writer, options, sending, builtin, refusal };
}

export async function runDraft(
  host: Host,
  listener: Listener,
  { subject, writer, options, sending, builtin, refusal }: DraftPlan,
): Promise<Written | Declined> {
  if (refusal) throw new UserError(refusal);
  if (sending) listener.progress?.(`Waiting for ${sending.argv?.[0] ?? sending.to}…`);
  let text = builtin;
  if (writer === "ollama") {
    const prose = await askProse(subject.settings, factsOf(subject), options.note);
    text = builtinDraft(subject, { ...options, prose });
  } else if (writer === "agent") {
    const answer = await askAgent(host, subject.settings, sending!.prompt, options.cwd);
    if ("declined" in answer) return recordDecline(host, listener, subject, answer.declined);
    text = fromAgent(subject, skillIn(answer.text), builtin, options);
  }
  const facts = { kind: "draft", candidate: subject.id, writer, blob: digestOf(text) };
  return withLedger(host, listener.warn, (ledger) =>
    commitDraft(ledger, subject, text, {
      verb: "draft",
      note: [`Written with ${writer}.`, options.note].filter(Boolean).join("\n\n"),
      decisions: [{ ...facts, by: "auto" }],
    }));
}
