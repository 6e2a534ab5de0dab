/** Offers a model's pass over the history, and says first what it would send. @module */
import { type PassOptions, planPass, runPass } from "../../curate/find/model/pass.ts";
import type { Work } from "../../curate/find/model/work.ts";
import { hostUsing, type ModelOffer, sizeOfPass } from "../../guide/models.ts";
import type { Shortlist } from "../../guide/shortlist.ts";
import { counted } from "../../system/plural.ts";
import type { Choice } from "./prompts.ts";
import type { Visit } from "./visit.ts";
import { costOf, tokensText } from "./wording.ts";

const MOST_ALONE = 4;

interface Scope {
  project?: string;
  prompts: string[];
}

function chooseModel({ models, screen }: Visit): Promise<ModelOffer | undefined> {
  if (models.length === 1) return Promise.resolve(models[0]);
  const choices = models.map((value) => ({ value, label: value.name, detail: [costOf(value)] }));
  return screen.choose({ question: "Which model?", choices });
}

/** The working folder's project and the largest others, each alone, and then all of them. */
async function scopesFor(
  { host, screen }: Visit,
  model: ModelOffer,
  here: Shortlist["here"],
): Promise<Choice<Scope>[]> {
  screen.busy("Working out what would be sent…");
  const options = { kind: model.kind, warn: screen.warn, progress() {} };
  const plan = await planPass(hostUsing(host, model), options);
  const weight = ({ project, turns }: Work): number => project.id === here?.id ? Infinity : turns;
  const alone = plan.work.toSorted((a, b) => weight(b) - weight(a)).slice(0, MOST_ALONE);
  return [...alone.map((one) => [one]), ...alone.length > 1 ? [plan.work] : []].map((work) => {
    const { prompts, calls, tokens } = sizeOfPass({ ...plan, work });
    const sum = (what: "turns" | "sessions"): number =>
      work.reduce((total, one) => total + one[what], 0);
    const names = work.map(({ project }) => project.name);
    return {
      value: { project: plan.work.length > work.length ? work[0].project.id : undefined, prompts },
      label: `Send ${work.length > 1 ? `all ${work.length} projects` : names[0]}: ` +
        `${counted(calls, "call")}, ${tokensText(tokens)}`,
      detail: [
        `${counted(sum("turns"), "prompt")} from ${counted(sum("sessions"), "session")} ` +
        `in ${names.join(", ")}.`,
        "Each is shortened and scrubbed of secrets, with the names of what ran.",
        costOf(model),
        model.kind === "ollama" && !plan.fitness
          ? "The model is tested first, and gets only the jobs that it passes."
          : "An answer can take a few minutes, and code checks all of it.",
      ],
    };
  });
}

/** Gives whether the model has now read all that there is. */
export async function offerPass(visit: Visit, here: Shortlist["here"]): Promise<boolean> {
  const { host, screen } = visit;
  const model = await chooseModel(visit);
  if (!model) return false;
  const scopes = await scopesFor(visit, model, here);
  if (scopes.length === 0) {
    screen.say("There is nothing new to send. A project needs three sessions to be read.");
    return true;
  }
  const choices: Choice<Scope | "show" | undefined>[] = [
    ...scopes,
    { value: "show", label: "Show me the exact text first" },
    { value: undefined, label: "Not now" },
  ];
  const ask = () => screen.choose({ question: `Send this to ${model.name}?`, choices });
  let scope = await ask();
  for (; scope === "show"; scope = await ask()) {
    await screen.page(scopes.at(-1)!.value.prompts.join("\n"));
  }
  if (!scope) return false;
  const options: Omit<PassOptions, "progress"> = {
    kind: model.kind,
    project: scope.project,
    warn: screen.warn,
  };
  const outcome = await screen.waitFor((signal, progress) =>
    runPass(hostUsing(host, model), { ...options, signal, progress })
  );
  if (!outcome) return false;
  const { procedures, rules, commit } = outcome;
  const worthy = procedures.filter(({ worth }) => worth === "skill").length;
  screen.done(
    `${model.name} found ${counted(worthy, "procedure")} worth a skill, and ` +
      `${counted(rules.length, "rule")}.`,
    ...commit
      ? [screen.paint("dim", `To take that back: skill-ledger undo --commit ${commit.slice(0, 8)}`)]
      : [],
  );
  return scope.project === undefined;
}
