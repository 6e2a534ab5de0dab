/**
 * Tests the configured Ollama models on questions with known answers, for `doctor --models` and
 * before the engine is chosen for someone. A small model says yes to nearly everything, in valid JSON, so nothing else would show it.
 *
 * @module
 */
import { type Engine, NoVerdict, type RunToMatch } from "../../../detect/engine.ts";
import { profileOf } from "../../../detect/match/profile.ts";
import type { Run, Work } from "../../../session/run.ts";
import type { Session, Turn } from "../../../session/types.ts";
import type { Host } from "../../../system/host.ts";
import { Client, type OllamaSettings } from "../server/client.ts";
import { ollamaEngine } from "../engine/engine.ts";
import { type Exchange, GAPS, PAIRS, TASKS } from "./cases.ts";
import { testFinding, withTimeToFind } from "./finding.ts";
import { FINDING_JOBS, type Fitness } from "./result.ts";
import { floorOf } from "../known_models.ts";

export type { Fitness };

interface Trial {
  job: Fitness["job"];
  model: string;
  questions: { expected: boolean; ask(engine: Engine): Promise<boolean> }[];
  /** What a wrong yes and a wrong no are called. */
  faults: [string, string];
  judge(wrongYes: number, wrongNo: number): string | null;
}

/** Guessing gets seven of eight right once in 28 tries. */
const MISTAKES_ALLOWED = 1;
const LARGER_MODEL =
  "Set local_model to a larger model, or run: skill-ledger config engine builtin";

/** The engine's own jobs, one at a time. */
export async function* checkEngine(
  host: Host,
  settings: OllamaSettings,
  progress: (text: string) => void,
): AsyncGenerator<Fitness> {
  // The embeddings go to a folder of their own, so that the model is asked and nothing changes.
  const root = Deno.makeTempDirSync({ prefix: "skill-ledger-" });
  try {
    for (const trial of trialsOf(settings)) {
      // An engine stops asking after two failures, which would pass one model's fault to the other.
      yield await run(trial, ollamaEngine({ ...host, root }, settings, progress), progress);
    }
  } finally {
    Deno.removeSync(root, { recursive: true });
  }
}

export async function checkModels(
  host: Host,
  given: OllamaSettings,
  progress: (text: string) => void,
): Promise<Fitness[]> {
  // A server that fails here fails each trial too, which then says why.
  const settings = await new Client(given).settled().catch(() => given);
  const results = await Array.fromAsync(checkEngine(host, settings, progress));
  return [...results, ...await checkFinding(host, settings, progress)];
}

/** A model that is unfit for one of these jobs is not given it, so nothing goes wrong. */
async function checkFinding(
  host: Host,
  settings: OllamaSettings,
  progress: (text: string) => void,
): Promise<Fitness[]> {
  const model = settings.local_model;
  const results = await testFinding(host, withTimeToFind(settings), progress).catch((error) => {
    if (!(error instanceof NoVerdict)) throw error;
    return FINDING_JOBS.map((job): Fitness => {
      const text = `${model} gave no verdict when asked to ${job}: ${error.message}`;
      return { job, model, fit: null, right: 0, total: 0, text, fix: null };
    });
  });
  return results.map((result) => ({ ...result, optional: true }));
}

async function run(
  trial: Trial,
  engine: Engine,
  progress: (text: string) => void,
): Promise<Fitness> {
  const { job, model, questions, faults } = trial;
  const total = questions.length;
  let right = 0, wrongYes = 0, wrongNo = 0;
  for (const [index, { expected, ask }] of questions.entries()) {
    progress(`Asking ${model} to ${job}: ${index + 1} of ${total}`);
    try {
      if (await ask(engine) === expected) right++;
      else if (expected) wrongNo++;
      else wrongYes++;
    } catch (error) {
      if (!(error instanceof NoVerdict)) throw error;
      const text = `${model} gave no verdict when asked to ${job}: ${error.message}`;
      return { job, model, fit: null, right, total, text, fix: null };
    }
  }
  const fix = trial.judge(wrongYes, wrongNo);
  const mistakes = [wrongYes, wrongNo]
    .map((count, index) => count > 0 ? `; ${faults[index]}: ${count}` : "").join("");
  const text = `${model} is ${
    fix ? "not " : ""
  }fit to ${job}: ${right} of ${total} right${mistakes}.`;
  return { job, model, fit: !fix, right, total, text, fix };
}

function trialsOf(settings: OllamaSettings): Trial[] {
  const chat: Pick<Trial, "model" | "judge"> = {
    model: settings.local_model,
    judge: (wrongYes, wrongNo) => wrongYes + wrongNo > MISTAKES_ALLOWED ? LARGER_MODEL : null,
  };
  const floor = `match_floor from ${floorOf(settings)}, or set embed_model to another model.`;
  return [{
    ...chat,
    job: "cut",
    faults: ["false cuts", "missed cuts"],
    questions: GAPS.map(({ task, next, cut }) => ({
      expected: cut,
      ask: async (engine) =>
        (await engine.cut({ turns: [task, next].map(turnOf) } as Session))[0].cut,
    })),
  }, {
    ...chat,
    job: "sift",
    faults: ["one-offs called methods", "methods called one-offs"],
    questions: TASKS.map(({ task, hint }) => ({
      expected: hint === "method",
      async ask(engine) {
        const opinion = await engine.sift(runOf(task));
        if (!opinion.hint) throw new NoVerdict(opinion.why);
        return opinion.hint === "method";
      },
    })),
  }, {
    job: "match",
    model: settings.embed_model,
    faults: ["wrong merges", "missed merges"],
    judge: (wrongYes, wrongNo) =>
      wrongYes > 0 ? `Raise ${floor}` : wrongNo > MISTAKES_ALLOWED ? `Lower ${floor}` : null,
    questions: PAIRS.map(({ one, other, same }) => ({
      expected: same,
      ask: async (engine) => (await engine.matcher([knownOf(one)]).find(knownOf(other))).length > 0,
    })),
  }];
}

function turnOf([prompt, ...commands]: Exchange): Turn {
  const step = { tool: "Bash", kind: "shell", outcome: "ok" } as const;
  const steps = commands.map((text) => ({ ...step, id: text, text }));
  return { prompt, origin: "typed", reply: "", steps };
}

function runOf(exchange: Exchange): Run {
  return { kind: "run", turns: [turnOf(exchange)] } as Run;
}

function knownOf(prompt: string): RunToMatch {
  const work: Work = { kind: "sighting", turns: [turnOf([prompt])] };
  return { id: prompt, profile: profileOf(work), load: () => work };
}
