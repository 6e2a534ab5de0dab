/** A history to find procedures in, and a model that answers the finding prompts by pattern. @module */
import { CASES } from "../../src/model/ollama/fitness/finding_cases.ts";
import { chatReply, type MockOllama } from "./ollama.ts";
import type { Sandbox } from "./sandbox.ts";
import { bash, edit, type Script } from "./transcript.ts";

export const KEYS = "Rotate the signing keys";
export const RULE = "never touch the vendor folder";
const ROTATIONS = [
  "Time to rotate the signing keys",
  "Swap our certificates, the old ones expire soon",
  "Neue Schlüssel ausrollen bitte",
  "Could you renew what we sign with",
];
const FEATURES = ["basket", "invoice", "calendar", "avatar", "sitemap", "wishlist"];

/** A session that builds something, and then asks for the keys in words of its own. */
export function rotation(n: number): Script {
  const feature = FEATURES[n % FEATURES.length];
  return {
    id: `rotation-${n}`,
    day: `2026-03-${10 + n}`,
    events: [
      `Redesign ${feature} layout, and ${RULE}`,
      edit(`src/${feature}.ts`),
      ROTATIONS[n % ROTATIONS.length],
      bash(`keyctl generate --label k${n}`),
      "yes",
      bash(`keyctl activate k${n}`),
    ],
  };
}

/** The numbers of the prompt's lines that match. */
export function idsOf(prompt: string, pattern: RegExp) {
  return prompt.split(/^## The requests$/m).at(-1)!.split("\n")
    .filter((line) => /^\d+ /.test(line) && pattern.test(line)).map((line) => parseInt(line));
}

export const procedure = (title: string, ids: number[], more = {}) => (
  { title, worth: "skill", value: 4, known: 0, ids, ...more }
);

/** What a capable model says of `rotation` sessions. It words each batch's title differently. */
export function capable(prompt: string) {
  if (prompt.includes('{"same"')) {
    return { same: [{ title: KEYS, worth: "skill", ids: idsOf(prompt, /signing/) }] };
  }
  const ids = idsOf(prompt, /keyctl/);
  const known = Number(new RegExp(`^(\\d+) "${KEYS}"$`, "m").exec(prompt)?.[1] ?? 0);
  const title = prompt.includes("only a part") ? `Renew signing key ${prompt.length}` : KEYS;
  const quotes = idsOf(prompt, new RegExp(RULE)).map((id) => ({ id, text: RULE }));
  return {
    procedures: ids.length > 0 ? [procedure(title, ids, { known })] : [],
    rules: quotes.length > 0 ? [{ wording: "Never edit the vendor folder.", quotes }] : [],
  };
}

/** An agent that hands its prompt to `answer`, which may give text or an object. */
export async function withAgent(box: Sandbox, body: (agent) => unknown) {
  const closing = Promise.withResolvers<string>();
  const agent = {
    prompts: [] as string[],
    never: closing.promise,
    answer: capable as (prompt: string) => unknown,
  };
  const listen = { hostname: "127.0.0.1", port: 0, onListen() {} };
  const server = Deno.serve(listen, async (request) => {
    agent.prompts.push(await request.text());
    const answer = await agent.answer(agent.prompts.at(-1)!);
    return new Response(typeof answer === "string" ? answer : JSON.stringify(answer));
  });
  const script = box.write(
    "agent.js",
    `const body = await new Response(Deno.stdin.readable).text();
    const reply = await fetch("http://127.0.0.1:${server.addr.port}", { method: "POST", body });
    console.log(await reply.text());`,
  );
  box.env.SKILL_LEDGER_AGENT = `${Deno.execPath()} run -A --no-config ${script}`;
  box.env.DENO_NO_UPDATE_CHECK = "1";
  try {
    await body(agent);
  } finally {
    closing.resolve("");
    await server.shutdown();
  }
}

const TITLES = [
  "Catch up the translations of new labels",
  "Load the supplier's prices",
  "Refund a customer's double charge",
  "Refresh staging from prod",
  "Fix a flaky test",
];

/** The answer to a question of the fitness test, by a model that can do these jobs. */
function examAnswer(prompt: string, jobs: string[]) {
  const procedures = CASES.filter(({ kind }) => kind === "procedure");
  const asked = CASES.filter(({ requests }) => prompt.includes(requests[0][0]));
  if (asked.length === 1) {
    const title = jobs.includes("title") && TITLES[procedures.indexOf(asked[0])] || "Do the task";
    return { title, kind: jobs.includes("judge") ? asked[0].kind : "procedure" };
  }
  const ids = ({ requests }) =>
    idsOf(prompt, { test: (line) => requests.some(([words]) => line.includes(words)) } as RegExp);
  return asked.length === 0 ? undefined : {
    procedures: procedures.map((one, at) =>
      procedure(TITLES[at], jobs.includes("group") ? ids(one) : [at + 1, at + 2, at + 3])
    ),
  };
}

/** Has the mock pass the test for `jobs`, and give the other prompts to `answer`. Returns those. */
export function teachFinding(mock: MockOllama, jobs: string[], answer = capable as (p) => unknown) {
  const prompts: string[] = [];
  mock.intercept = async ({ path, body }) => {
    if (path !== "/api/chat") return;
    const prompt = body.messages[0].content;
    const exam = examAnswer(prompt, jobs);
    if (!exam) prompts.push(prompt);
    const reply = exam ?? await answer(prompt);
    return reply instanceof Response ? reply : chatReply(JSON.stringify(reply));
  };
  return prompts;
}
