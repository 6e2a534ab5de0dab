/** Asks who is to write a procedure's draft, and has it written. @module */
import { hostUsing, type ModelOffer } from "../../guide/models.ts";
import { decide } from "../../ledger/decide.ts";
import { short } from "../../ledger/format/paths.ts";
import { findCandidate } from "../../ledger/lookup.ts";
import { withLedger } from "../../ledger/open.ts";
import type { Model } from "../../model/model.ts";
import { byteLength, tokensIn } from "../../model/prompt.ts";
import { factsOf } from "../../skill/draft/builtin/facts.ts";
import { whyPoor } from "../../skill/draft/builtin/poor.ts";
import { type DraftPlan, planDraft, runDraft } from "../../skill/draft/write.ts";
import type { Choice } from "./prompts.ts";
import type { Visit } from "./visit.ts";
import { costOf, tokensText } from "./wording.ts";

/** The same model, whose every question the signal ends. */
export function cancellable(model: Model, signal: AbortSignal): Model {
  return { ...model, ask: (question) => model.ask({ ...question, signal }) };
}

function byModel(plan: DraftPlan, model: ModelOffer): Choice<DraftPlan> {
  const size = tokensText(tokensIn(byteLength(plan.sending!.prompt)));
  return {
    value: plan,
    label: `Have ${model.name} ${plan.labelsOnly ? "label the steps" : "write it"}: ${size}`,
    detail: [
      "Sends the occurrences, scrubbed: your words, the steps and the replies.",
      costOf(model),
      plan.labelsOnly
        ? "The model is small, so code writes the rest."
        : "Code checks the reply against what ran, and may ask once more.",
    ],
  };
}

function byCode({ screen }: Visit, plan: DraftPlan): Choice<DraftPlan> {
  const why = whyPoor(factsOf(plan.subject));
  return {
    value: plan,
    label: "Draft it without a model",
    detail: [
      "Instant, and nothing is sent. It quotes your commands and your words.",
      ...why
        ? ["This one will need editing, since", `${why}.`].map((line) =>
          screen.paint("yellow", line)
        )
        : [],
    ],
  };
}

async function write({ host, screen }: Visit, plan: DraftPlan): Promise<boolean> {
  const { model } = plan;
  const { warn } = screen;
  const outcome = model
    ? await screen.waitFor((signal, progress) =>
      runDraft(host, { warn, progress }, { ...plan, model: cancellable(model, signal) })
    )
    : await runDraft(host, { warn }, plan);
  if (outcome && "declined" in outcome) screen.say(`${model!.name} declined: ${outcome.declined}`);
  return outcome !== undefined && !("declined" in outcome);
}

async function dismiss({ host, screen }: Visit, id: string): Promise<void> {
  await withLedger(
    host,
    screen.warn,
    (ledger) => decide(ledger, findCandidate(ledger.state, id), "dismiss"),
  );
  screen.done(`Dismissed. To bring it back: skill-ledger reopen ${short(id)}`);
}

/** With `force` it replaces a draft, which git keeps. */
export async function chooseWriter(
  visit: Visit,
  id: string,
  force: boolean,
): Promise<"drafted" | "dismissed" | "left"> {
  const { host, screen, models } = visit;
  screen.busy("Reading its occurrences…");
  const writers: Choice<DraftPlan>[] = [];
  for (const model of models) {
    const plan = await planDraft(hostUsing(host, model), screen, id, { writer: model.kind, force });
    writers.push(byModel(plan, model));
  }
  writers.push(byCode(visit, await planDraft(host, screen, id, { writer: "builtin", force })));
  const prompt = writers[0].value.sending?.prompt;
  const choices: Choice<DraftPlan | "show" | "dismiss">[] = [
    ...writers,
    ...prompt
      ? [{ value: "show", label: `Show me what ${models[0].name} would be sent` } as const]
      : [],
    { value: "dismiss", label: "This is no skill; stop listing it" },
  ];
  while (true) {
    const choice = await screen.choose({ question: "Make a skill of it?", choices });
    if (!choice) return "left";
    if (choice === "dismiss") return await dismiss(visit, id).then(() => "dismissed");
    if (choice === "show") await screen.page(prompt!);
    else if (await screen.attempt(() => write(visit, choice))) return "drafted";
  }
}
