/** Drafts a skill from a candidate: `planDraft` is the dry run, and `runDraft` carries it out. @module */
import { chooseEngine } from "../../capture/choose_engine.ts";
import { short } from "../../ledger/format/paths.ts";
import { withLedger } from "../../ledger/open.ts";
import { makeScrub } from "../../session/scrub/scrub.ts";
import { cleanText } from "../../text/shorten.ts";
import { UsageError, UserError } from "../../system/errors.ts";
import type { Host } from "../../system/host.ts";
import { chooseModel } from "../../model/choose.ts";
import type { Model, Sending } from "../../model/model.ts";
import { askForSkill, canWriteSkills } from "./by_model.ts";
import { isSkillName, NAME_RULE, readSkill } from "../document/read.ts";
import { builtinDraft, type Choices, modelDraft } from "./assemble.ts";
import { draftBrief } from "./brief.ts";
import { factsOf } from "./builtin/facts.ts";
import { whyPoor } from "./builtin/poor.ts";
import { askProse, prosePrompt } from "./prose.ts";
import { commitDraft, type Declined, type Listener, recordDecline, type Written } from "./save.ts";
import { blobIdOf, type Subject, subjectIn } from "./read_candidate.ts";

export const WRITERS = ["builtin", "ollama", "agent"] as const;
export type Writer = typeof WRITERS[number];

export interface AgentOptions {
  /** In seconds. */
  timeout?: number;
  /** The folder that the agent runs in; without it, a temporary one. */
  cwd?: string;
}

export interface DraftOptions
  extends AgentOptions, Pick<Choices, "name" | "description" | "note" | "scriptFiles"> {
  /** Without it, the engine in use. */
  writer?: string;
  /** It takes the place of the one that `writer` stands for. */
  model?: Model;
  /** Replace a draft that was edited, revised or written by a model. */
  force?: boolean;
  /** Have even a small Ollama model write the whole skill. */
  whole?: boolean;
}

export interface DraftPlan {
  subject: Subject;
  writer: Writer;
  options: DraftOptions;
  /** Both are `null` for the builtin writer, which sends nothing. */
  model: Model | null;
  sending: Sending | null;
  /** The model only labels the steps of the builtin draft. */
  labelsOnly: boolean;
  /** The draft by code alone. */
  builtin: string;
  /** Says why the builtin draft is a poor skill, and what to do, when that is the one written. */
  poor: string | null;
  /** Why it would be refused, if it would. */
  refusal: string | null;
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
  const subject = await withLedger(host, warn, async (ledger) => {
    const subject = await subjectIn(ledger, id);
    // Once the ledger is closed, another command may move the files of these runs.
    subject.projectRuns?.();
    return subject;
  });
  const limits = timeout === undefined ? {} : { agent_timeout: timeout, ollama_timeout: timeout };
  return { ...subject, settings: { ...subject.settings, ...limits } };
}

function nameOf(draft: string | null): string | undefined {
  try {
    const { name } = readSkill(draft ?? "");
    return isSkillName(name) ? name : undefined;
  } catch {
    return undefined;
  }
}

/** A new draft keeps the old one's name, unless code made that up and no agent knows it yet. */
function keptName(subject: Subject, writer: Writer): string | undefined {
  const name = nameOf(subject.draft);
  const mayChange = name && writer !== "builtin" && !subject.wasInstalled;
  return mayChange && name === nameOf(builtinDraft(subject)) ? undefined : name;
}

function refusalOf({ id, edited, writer }: Subject, next: Writer): string | null {
  const why = edited
    ? "has been edited or revised"
    : (writer === "agent" || writer === "ollama") && next !== "agent" && next !== writer
    ? `was written with ${writer}`
    : null;
  return why &&
    `The draft of ${
      short(id)
    } ${why}, and a new one would lose that; change it with \`skill-ledger revise\`, or add --force to replace it (git keeps the old one).`;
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
    scriptFiles: true,
    ...given,
    name: given.name ?? keptName(subject, writer),
    description: scrub(given.description) || subject.description,
    note: scrub(given.note) || (given.force ? undefined : subject.note),
  };
  const builtin = builtinDraft(subject, options);
  const model = writer === "builtin"
    ? null
    : given.model ?? chooseModel(host, settings, writer, options.cwd);
  const labelsOnly = model !== null && !given.whole && !await canWriteSkills(model, settings);
  const sending = model && {
    ...await model.destination(),
    prompt: labelsOnly
      ? prosePrompt(model, factsOf(subject), options.note)
      : draftBrief(model, subject, subject.written, options),
  };
  const isLost = !given.force && (sending || builtin !== subject.draft);
  const refusal = isLost ? refusalOf(subject, writer) : null;
  const why = model && !labelsOnly ? null : whyPoor(factsOf(subject));
  const poor = why &&
    `Code alone makes a poor skill of this, since ${why}. A model can do better: skill-ledger draft ${
      short(subject.id)
    } --with agent`;
  return { subject, writer, options, model, sending, labelsOnly, builtin, poor, refusal };
}

export async function runDraft(
  host: Host,
  listener: Listener,
  { subject, writer, options, model, sending, labelsOnly, builtin, refusal }: DraftPlan,
): Promise<Written | Declined> {
  if (refusal) throw new UserError(refusal);
  if (model) listener.progress?.(`Waiting for ${model.name}…`);
  let text = builtin;
  if (model && labelsOnly) {
    const prose = await askProse(model, factsOf(subject), options.note);
    text = builtinDraft(subject, { ...options, prose });
  } else if (model) {
    const skill = await askForSkill(model, sending!.prompt, subject, listener);
    if ("declined" in skill) return recordDecline(host, listener, subject, skill.declined);
    text = modelDraft(subject, writer, skill, options);
    const name = nameOf(text);
    if (name !== skill.name) {
      listener.warn(
        `The model called the skill "${skill.name}"; it is ${name}. --name sets another.`,
      );
    }
  }
  const { note } = options;
  const facts = { kind: "draft", candidate: subject.id, writer, blob: blobIdOf(text), note };
  const sources = [...subject.sources.own, ...model && !labelsOnly ? subject.sources.next : []];
  return withLedger(host, listener.warn, (ledger) =>
    commitDraft(ledger, subject, text, {
      verb: "draft",
      note: [`Written with ${writer}.`, options.note].filter(Boolean).join("\n\n"),
      decisions: [{ ...facts, by: "auto", sources }],
    }));
}
