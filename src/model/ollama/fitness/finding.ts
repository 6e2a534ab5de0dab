/**
 * Tests an Ollama model at the three jobs of `mine --with ollama`, with the prompts of the real
 * pass. A small model gives plausible titles over the wrong turns, which is worse than no model.
 *
 * @module
 */
import type { Line } from "../../../detect/find/model/digest.ts";
import { nothingDropped } from "../../../detect/find/model/groups.ts";
import type { Request } from "../../../detect/find/request.ts";
import { readChecksummed, writeChecksummed } from "../../../system/checksummed_json.ts";
import { statOf } from "../../../system/files.ts";
import type { Host } from "../../../system/host.ts";
import { compareText } from "../../../text/collections.ts";
import { hashOf } from "../../../text/hash.ts";
import { CutOff, NotJson, TooLong } from "../../errors.ts";
import {
  type Batch,
  type GroupAnswer,
  groupQuestion,
  groupsIn,
} from "../../find/group_question.ts";
import { type JudgeAnswer, judgeQuestion, namesThem } from "../../find/judge_question.ts";
import type { Question } from "../../model.ts";
import { sameModel } from "../known_models.ts";
import { ollamaModel } from "../model.ts";
import { Client, type OllamaSettings } from "../server/client.ts";
import { FINDING_JOBS, type FindingJob, type Fitness } from "./result.ts";
import { CASES } from "./finding_cases.ts";

/** `ollama_timeout` is meant for a short question. A full window takes this many times as long. */
const TIMES_LONGER = 15;
const SESSIONS = 9;
const MISTAKES_ALLOWED = 1;
/** Room for a right answer. A small model fills whatever it is given, at minutes of its time. */
const GROUPING_TOKENS = 400;
/** The share of a job's requests that a group must have, and of the group that they must be. */
const ENOUGH = 0.7;
const FIX = "Set local_model to a larger model, or use: skill-ledger mine --with agent";

/** Each case's requests, which lie in different sessions. */
const LINES: Line[][] = CASES.map(({ requests }, place) =>
  requests.map(([words, ran], at) => {
    const steps = ran.split(", ").map((step) => [step, 1]);
    const session = String((place * 4 + at * 2) % SESSIONS);
    return { words, times: [[{ id: hashOf(words), session, steps } as Request]] };
  })
);

const BATCH: Batch = {
  lines: LINES.flat().sort(({ times: [[a]] }, { times: [[b]] }) =>
    compareText(a.session, b.session) || compareText(a.id, b.id)
  ),
  width: 200,
  known: [],
  knownRules: [],
  fewestSessions: 3,
};

export function withTimeToFind<T extends OllamaSettings>(settings: T): T {
  return { ...settings, ollama_timeout: settings.ollama_timeout * TIMES_LONGER };
}

/** A mark for each procedure that was found, and one for making up no other. */
function groupingMarks(answer: GroupAnswer | undefined): boolean[] {
  const groups = (answer ? groupsIn(answer, BATCH, nothingDropped()) : [])
    .filter(({ turns }) => turns.length >= BATCH.fewestSessions!);
  const cases = groups.map(({ turns }) =>
    LINES.findIndex((lines) => {
      const shared = lines.filter(({ times }) => turns.includes(times[0][0])).length;
      return shared >= ENOUGH * Math.max(lines.length, turns.length);
    })
  );
  return [
    ...CASES.flatMap(({ kind }, place) => kind === "procedure" ? [cases.includes(place)] : []),
    groups.length > 0 && cases.every((place) => place >= 0 && CASES[place].kind !== "mixed"),
  ];
}

function marksOf(
  grouped: GroupAnswer | undefined,
  judged: (JudgeAnswer | undefined)[],
): Record<FindingJob, boolean[]> {
  return {
    group: groupingMarks(grouped),
    judge: CASES.map(({ kind }, place) => {
      const said = judged[place]?.kind;
      return said !== undefined && (said === "procedure") === (kind === "procedure");
    }),
    title: CASES.flatMap(({ title }, place) => {
      const said = judged[place]?.title ?? "";
      const isCopied = LINES[place].some(({ words }) => words === said);
      return title ? [title.test(said) && namesThem(said, LINES[place]) && !isCopied] : [];
    }),
  };
}

/** A model that is pulled again under its name, or a change to the test, calls for a new test. */
async function cachePath(host: Host, client: Client): Promise<string> {
  const name = (await client.settled()).local_model;
  const digest = (await client.models()).find((one) => sameModel(one.name, name))?.digest ?? "";
  const prompts = [groupQuestion(BATCH), ...LINES.map(judgeQuestion)].map(({ prompt }) => prompt);
  return `${host.root}/cache/fitness/${hashOf(name, digest, ...prompts)}.json`;
}

/** The result of the model's last test, if it has had one. */
export async function knownFitness(
  host: Host,
  settings: OllamaSettings,
): Promise<Fitness[] | undefined> {
  return readChecksummed<Fitness[]>(await cachePath(host, new Client(settings))) ?? undefined;
}

/**
 * An answer in the wrong form is a wrong answer, and a failing server throws. The result is kept,
 * unless there is no data folder yet.
 */
export async function testFinding(
  host: Host,
  settings: OllamaSettings,
  progress: (text: string) => void,
  signal?: AbortSignal,
): Promise<Fitness[]> {
  const client = new Client(settings);
  const model = ollamaModel(client);
  let asked = 0;
  const ask = <T>(question: Question<T>): Promise<T | undefined> => {
    progress(`Testing ${model.name} at finding: ${++asked} of ${LINES.length + 1}`);
    return model.ask({ ...question, signal }).catch((error) => {
      if ([NotJson, CutOff, TooLong].some((Kind) => error instanceof Kind)) return undefined;
      throw error;
    });
  };
  const grouped = await ask({ ...groupQuestion(BATCH), answerTokens: GROUPING_TOKENS });
  const judged: (JudgeAnswer | undefined)[] = [];
  for (const lines of LINES) judged.push(await ask(judgeQuestion(lines)));
  const marks = marksOf(grouped, judged);
  const results = FINDING_JOBS.map((job): Fitness => {
    const [right, total] = [marks[job].filter(Boolean).length, marks[job].length];
    const fit = total - right <= MISTAKES_ALLOWED;
    const text = `${model.name} is ${fit ? "" : "not "}fit to ${job}: ${right} of ${total} right.`;
    return { job, model: model.name, fit, right, total, text, fix: fit ? null : FIX };
  });
  if (statOf(host.root)) writeChecksummed(await cachePath(host, client), results);
  return results;
}
