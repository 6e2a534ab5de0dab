/** Plans and runs a model's pass over the ledger: `mine --with agent` and `--with ollama`. @module */
import { NoVerdict } from "../../../detect/engine.ts";
import { type Dropped, nothingDropped } from "../../../detect/find/model/groups.ts";
import { rulesIn } from "../../../ledger/derive/rules.ts";
import { ofKind } from "../../../ledger/records/decision.ts";
import { findProject } from "../../../ledger/lookup.ts";
import { withLedger } from "../../../ledger/open.ts";
import { chooseModel } from "../../../model/choose.ts";
import type { Destination, Model, ModelKind } from "../../../model/model.ts";
import {
  FINDING_JOBS,
  type FindingJob,
  type Fitness,
} from "../../../model/ollama/fitness/result.ts";
import {
  knownFitness,
  testFinding,
  withTimeToFind,
} from "../../../model/ollama/fitness/finding.ts";
import { UserError } from "../../../system/errors.ts";
import type { Host } from "../../../system/host.ts";
import { counted } from "../../../system/plural.ts";
import { readSettings, type Settings } from "../../../system/settings.ts";
import { Answers } from "./answers.ts";
import { groupingIn } from "./grouping.ts";
import { judgingIn } from "./judging.ts";
import type { Result, Work } from "./work.ts";

export interface PassOptions {
  kind: ModelKind;
  /** It takes the place of the one that `kind` stands for. */
  model?: Model;
  /** A project's name or id. The default is all of them. */
  project?: string;
  /** Also send what a model has read before. */
  again?: boolean;
  /** Seconds to wait for one answer, in place of the setting. */
  timeout?: number;
  signal?: AbortSignal;
  warn(text: string): void;
  progress(text: string): void;
}

export interface PassPlan {
  model: Model;
  destination: Destination;
  /** An Ollama model's test. Until it has had one, it is planned for as if it passed. */
  fitness?: Fitness[];
  jobs: FindingJob[];
  work: Work[];
  answers: Answers;
}

export interface PassOutcome {
  plan: PassPlan;
  procedures: (Result["procedures"][number] & { project: string })[];
  /** The wordings of the rules that are new, or gained quotations. */
  rules: string[];
  dropped: Dropped;
  /** `null` when nothing changed. */
  commit: string | null;
}

/** Asks the model nothing. */
export async function planPass(host: Host, options: PassOptions): Promise<PassPlan> {
  const { kind, again = false, timeout } = options;
  const settings = settingsFor(host, timeout);
  const model = options.model ?? chooseModel(host, settings, kind);
  const destination = await model.destination();
  const fitness = kind === "ollama" && destination.resolves
    ? await knownFitness(host, settings)
    : undefined;
  const passed = FINDING_JOBS.filter((job) => fitness?.find((one) => one.job === job)?.fit ?? true);
  // A model's own groups are judged and named by it, so grouping takes all three.
  const jobs = passed.length === FINDING_JOBS.length
    ? passed
    : passed.filter((job) => job !== "group");
  const work = await withLedger(host, options.warn, (ledger) => {
    const { state } = ledger;
    const projects = options.project ? [findProject(state, options.project)] : state.projects.all;
    if (jobs.length === 0) return [];
    return projects.flatMap((project) =>
      (jobs.includes("group")
        ? groupingIn(ledger, project, model, again)
        : judgingIn(ledger, project, jobs, again)) ?? []
    );
  });
  const answers = new Answers(model, host.root, destination.to, options.signal);
  return { model, destination, fitness, jobs, work, answers };
}

function settingsFor(host: Host, timeout?: number): Settings {
  const settings = readSettings(host);
  return timeout
    ? { ...settings, agent_timeout: timeout, ollama_timeout: timeout }
    : withTimeToFind(settings);
}

/** Plans again after testing an Ollama model that has not been tested. */
async function testedPlan(host: Host, options: PassOptions): Promise<PassPlan> {
  let plan = await planPass(host, options);
  if (options.kind === "ollama" && !plan.fitness && plan.work.length > 0) {
    await testFinding(host, settingsFor(host, options.timeout), options.progress, options.signal);
    plan = await planPass(host, { ...options, warn() {} });
  }
  if (plan.jobs.length > 0) return plan;
  throw new UserError(
    `${plan.model.name} passed no test, so it was given no job; set local_model to a larger ` +
      `model, or use --with agent.\n${plan.fitness!.map(({ text }) => text).join("\n")}`,
  );
}

/** Makes one commit, after the last answer. A failure changes nothing, and keeps the answers. */
export async function runPass(host: Host, options: PassOptions): Promise<PassOutcome> {
  const plan = await testedPlan(host, options);
  const { model, answers } = plan;
  const dropped = nothingDropped();
  const results: Result[] = [];
  for (const work of plan.work) {
    results.push(await work.run({ answers, dropped, progress: options.progress }));
  }
  options.signal?.throwIfAborted();
  if (answers.count.all > 0 && answers.count.unused === answers.count.all) {
    answers.discard();
    const why = droppedText(dropped) || "only empty groups";
    throw new NoVerdict(
      `No answer of ${model.name} passed the checks (${why}), so nothing was ` +
        "stored; try again, or use a more capable model.",
    );
  }
  const procedures = results.flatMap((result, at) =>
    result.procedures.map((one) => ({ ...one, project: plan.work[at].project.name }))
  );
  const stored = await withLedger(host, () => {}, async (ledger) => {
    const { clock } = ledger.state;
    // A commit message outlives `forget`, so it holds no title.
    const commit = await ledger.commit({
      subject: `mine with ${model.kind}: ${counted(procedures.length, "procedure")}`,
      body: `Jobs: ${plan.jobs.join(", ")}.`,
      followUps: results.flatMap(({ record }) => record),
    });
    const changed = ofKind(ledger.state.decisions, "rule").filter((one) => one.clock > clock);
    const rules = rulesIn(ledger.state)
      .filter(({ ids }) => changed.some(({ candidate }) => ids.includes(candidate)));
    return { commit, rules: rules.flatMap(({ wording }) => wording ?? []) };
  });
  answers.discard();
  return { plan, procedures, dropped, ...stored };
}

/** Empty when nothing was dropped. */
export function droppedText(dropped: Dropped): string {
  const kinds: [count: number, noun: string, why: string][] = [
    [dropped.unknownIds, "unknown id", ""],
    [dropped.unlikeGroups, "group", " with nothing in common"],
    [dropped.rareGroups, "group", " from too few sessions"],
    [dropped.quotations, "false quotation", ""],
    [dropped.titles, "title", " that did not fit"],
  ];
  return kinds.filter(([count]) => count > 0)
    .map(([count, noun, why]) => counted(count, noun) + why).join(", ");
}
