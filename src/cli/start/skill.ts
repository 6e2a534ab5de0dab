/** Takes one procedure to an installed skill: the draft, its questions, and where it goes. @module */
import { dirname } from "@std/path";
import { destinationsFor, install, planInstalling } from "../../guide/destinations.ts";
import { readDraft, renameDraft } from "../../guide/draft.ts";
import type { Evidence } from "../../guide/evidence.ts";
import { hostUsing, type ModelOffer } from "../../guide/models.ts";
import type { Procedure } from "../../guide/shortlist.ts";
import { findCandidate } from "../../ledger/lookup.ts";
import { readLedger, withLedger } from "../../ledger/open.ts";
import { byteLength, tokensIn } from "../../model/prompt.ts";
import type { Question } from "../../skill/document/read.ts";
import { answerQuestions } from "../../skill/draft/answers/record.ts";
import { planRevision, runRevision } from "../../skill/draft/revise.ts";
import type { Adoption } from "../../skill/installed/adopt.ts";
import type { Choice } from "./prompts.ts";
import { showDraft } from "./show_draft.ts";
import type { Visit } from "./visit.ts";
import { costOf, quoteLines, removalLine, stepLines, tokensText } from "./wording.ts";
import { cancellable, chooseWriter } from "./writer.ts";

type Action = () => Promise<"installed" | "dismissed" | "drafted" | "left" | void>;

const OWN_WORDS = Symbol();

/** Gives whether it was answered. */
async function ask({ host, screen }: Visit, id: string, open: Question[]): Promise<boolean> {
  const [{ question, answers }] = open;
  screen.say(question);
  const picked = await screen.choose<string | typeof OWN_WORDS>({
    question: open.length > 1 ? `Your answer (${open.length - 1} more to come):` : "Your answer:",
    escape: "later",
    choices: [
      ...answers.map((answer) => ({ value: answer, label: answer })),
      { value: OWN_WORDS, label: "In my own words…" },
    ],
  });
  const answer = picked === OWN_WORDS ? await screen.type("In your own words:") : picked;
  if (!answer) return false;
  await withLedger(
    host,
    screen.warn,
    (ledger) => answerQuestions(ledger, id, [{ question, answer }]),
  );
  return true;
}

async function revise({ host, screen }: Visit, id: string, agent: ModelOffer): Promise<void> {
  const instruction = await screen.type("What should change?");
  if (!instruction) return;
  const plan = await planRevision(hostUsing(host, agent), screen, id, instruction);
  const size = tokensText(tokensIn(byteLength(plan.sending.prompt)));
  const isSent = await screen.choose({
    question: `Send the draft, its evidence and your words to ${agent.name}?`,
    choices: [{ value: true, label: `Send ${size}`, detail: [costOf(agent)] }, {
      value: false,
      label: "No",
    }],
  });
  const outcome = isSent &&
    await screen.waitFor((signal, progress) =>
      runRevision(host, { warn: screen.warn, progress }, {
        ...plan,
        model: cancellable(plan.model, signal),
      })
    );
  if (outcome && "declined" in outcome) screen.say(`${agent.name} declined: ${outcome.declined}`);
}

async function rename({ host, screen }: Visit, id: string, old: string): Promise<void> {
  const name = await screen.type("The skill's name:", old);
  if (name) await withLedger(host, screen.warn, (ledger) => renameDraft(ledger, id, name));
}

function installing({ host, screen }: Visit, plan: Adoption): Choice<Action> {
  const { candidate: { id, project }, checkout, warnings } = plan;
  const paths = ({ changes }: Adoption): string[] => changes.map(({ path }) => screen.path(path));
  return {
    label: checkout
      ? `Install it in ${screen.path(checkout.folder)}`
      : "Install it for all my projects",
    detail: [
      ...paths(plan).map((path) => `Writes ${path}`),
      ...checkout && checkout.project !== project
        ? [screen.paint("yellow", `Its runs are from ${project.name}, which this may not be.`)]
        : warnings.map((warning) => screen.paint("yellow", warning)),
      ...checkout?.project === project
        ? [`Commit it, and everyone on ${project.name} has it.`]
        : [],
    ],
    async value() {
      const done = await withLedger(host, screen.warn, (ledger) => install(ledger, id, plan));
      done.warnings.forEach(screen.warn);
      screen.done(
        `Installed ${screen.paint("bold", done.name)}. Your agent has it from its next session.`,
        ...paths(done),
        removalLine(screen, id, plan),
      );
      return "installed";
    },
  };
}

function installChoices(visit: Visit, id: string): Promise<Choice<Action>[]> {
  const { host, screen } = visit;
  return readLedger(host, screen.warn, async (ledger) => {
    const candidate = findCandidate(ledger.state, id);
    const choices: Choice<Action>[] = [];
    for (const request of await destinationsFor(ledger, candidate.project.id)) {
      const plan = await screen.attempt(() => planInstalling(ledger, candidate, request));
      if (plan) choices.push(installing(visit, plan));
    }
    return choices;
  });
}

async function review(visit: Visit, id: string): Promise<boolean> {
  const { host, screen, models } = visit;
  const agent = models.find(({ kind }) => kind === "agent");
  let [shown, asks]: [string | null, boolean] = [null, true];
  while (true) {
    const draft = await readLedger(host, screen.warn, (ledger) => readDraft(ledger, id));
    const { text, path, name, questions, problem } = draft;
    if (text !== shown) showDraft(screen, draft, shown);
    shown = text;
    if (asks && questions.length > 0) {
      asks = await screen.attempt(() => ask(visit, id, questions)) ?? false;
      continue;
    }
    const choices: (Choice<Action> | false | undefined)[] = [
      ...questions.length > 0 || problem ? [] : await installChoices(visit, id),
      questions.length > 0 && {
        value: () => Promise.resolve(void (asks = true)),
        label: "Answer its questions, so that it can be installed",
      },
      agent &&
      { value: () => revise(visit, id, agent), label: `Tell ${agent.name} what to change…` },
      screen.editor !== undefined &&
      { value: () => screen.edit(path), label: `Edit it in ${screen.editor}` },
      !problem && { value: () => rename(visit, id, name), label: "Rename it…" },
      {
        value: () => chooseWriter(visit, id, true),
        label: "Draft it again, or dismiss it…",
      },
    ];
    const later = {
      value: undefined,
      label: "Keep it as a draft",
      detail: [screen.path(dirname(path))],
    };
    const action = await screen.choose<Action | undefined>({
      question: `What now with ${name}?`,
      choices: [...choices.filter((choice) => !!choice), later],
    });
    if (!action) return false;
    const outcome = await screen.attempt(action);
    if (outcome === "installed" || outcome === "dismissed") return outcome === "installed";
    if (outcome === "drafted") [shown, asks] = [null, true];
  }
}

/** Gives whether a skill was installed. */
export async function offerSkill(
  visit: Visit,
  one: Procedure,
  evidence: Evidence,
): Promise<boolean> {
  const { screen } = visit;
  if (!one.drafted) {
    screen.list(
      `${screen.paint("bold", `${one.occurrences} times in ${one.project}`)}, most lately:`,
      ...quoteLines(screen, evidence.requests),
      ...stepLines(screen, evidence, 8),
    );
  }
  const hasDraft = one.drafted || await chooseWriter(visit, one.id, false) === "drafted";
  return hasDraft && await review(visit, one.id);
}
