import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { NoVerdict } from "../../../src/detect/engine.ts";
import { chooseModel } from "../../../src/model/choose.ts";
import { CutOff, NotJson, TooLong } from "../../../src/model/errors.ts";
import { objectOf } from "../../../src/model/schema.ts";
import { hostOf } from "../../../src/system/host.ts";
import { readSettings } from "../../../src/system/settings.ts";
import { chatReply, failure, ollamaTest } from "../../support/ollama.ts";

const schema = objectOf({
  jobs: {
    type: "array",
    items: objectOf({
      title: { type: "string" },
      worth: { type: "string", enum: ["high", "low"] },
      turns: { type: "array", items: { type: "integer" } },
    }),
  },
});
const job = { title: 'Say "please log in" {twice', worth: "high", turns: [1, 2] };
const json = (changes = {}) => JSON.stringify({ jobs: [{ ...job, ...changes }] });
const prompt = "Which jobs repeat?";

/** Gives `body` models of both kinds, whose agent is a shell script in a temporary home. */
function modelTest(name, body) {
  ollamaTest(name, async (mock) => {
    const home = Deno.makeTempDirSync();
    const host = hostOf({ HOME: home, PATH: "/usr/bin:/bin" }, home);
    const model = (kind, more = {}) =>
      chooseModel(
        host,
        readSettings(host, { ...mock.settings, memory_reserve_gb: 0, ...more }),
        kind,
      );
    const agent = (script, args = "", more = {}) => {
      Deno.writeTextFileSync(`${home}/agent`, script);
      return model("agent", { agent: `sh ${home}/agent ${args}`, ...more });
    };
    const saying = (reply) => {
      Deno.writeTextFileSync(`${home}/reply`, reply);
      mock.intercept = ({ path }) => path === "/api/chat" ? chatReply(reply) : undefined;
      return [agent('cat "$HOME/reply"'), model("ollama")];
    };
    try {
      await body({ mock, home, agent, saying, ollama: model("ollama") });
    } finally {
      Deno.removeSync(home, { recursive: true });
    }
  });
}

modelTest("JSON is an answer bare, fenced or between sentences", async ({ saying }) => {
  const fenced = "```json\n" + json() + "\n```";
  for (const reply of [json(), fenced, `For {name}, not {}:\n${fenced}\nThat's "all".`]) {
    for (const model of saying(reply)) {
      assertEquals(await model.ask({ prompt, schema }), { jobs: [job] });
    }
  }
});

modelTest("a wrong answer is an error that says what is wrong", async ({ saying }) => {
  for (
    const [reply, fault] of [
      ["Releases repeat.", "no JSON object"],
      ['{"jobs": [],}', "not valid"],
      ["{}", "answer.jobs is missing"],
      ['{"jobs": "none"}', "answer.jobs is not a list"],
      ['{"jobs": [null]}', "answer.jobs[0] is not an object"],
      [json({ turns: [1, 2.5] }), "answer.jobs[0].turns[1] is not an integer"],
      [json({ worth: "some" }), "worth is not one of high, low"],
      [`${json()} or {"jobs": []}`, "several different answers"],
    ]
  ) {
    for (const model of saying(reply)) {
      await assertRejects(() => model.ask({ prompt, schema }), NotJson, fault);
    }
  }
});

modelTest("an answer is scrubbed, as text and inside JSON", async ({ saying }) => {
  const secret = "ghp_" + "a1B2".repeat(9);
  for (const model of saying(json({ title: `Set GH_TOKEN=${secret}` }))) {
    const answers = [
      await model.ask({ prompt }),
      (await model.ask({ prompt, schema })).jobs[0].title,
    ];
    for (const text of answers) assert(text.includes("Set GH_TOKEN=") && !text.includes(secret));
  }
});

modelTest("an answer that stops early is never used", async ({ mock, agent, saying, ollama }) => {
  const cut = json({ title: "Release" }).slice(0, -2);
  await assertRejects(() => saying(cut)[0].ask({ prompt, schema }), CutOff, "did not finish");
  const wrapped = agent(`echo '{"result": "Half a", "stop_reason": "max_tokens"}'`);
  await assertRejects(() => wrapped.ask({ prompt }), CutOff);
  mock.intercept = () => chatReply(cut, { done_reason: "length" });
  await assertRejects(() => ollama.ask({ prompt, schema }), CutOff, "did not finish");
  await assertRejects(() => ollama.ask({ prompt }), CutOff);
});

modelTest(
  "an agent's wrapper is removed, and a field named like one is kept",
  async ({ saying }) => {
    const question = { prompt, schema: objectOf({ result: { type: "string" } }) };
    const answer = '{"result": "yes"}';
    for (const reply of [answer, JSON.stringify({ type: "result", result: answer })]) {
      assertEquals(await saying(reply)[0].ask(question), { result: "yes" });
    }
  },
);

modelTest("an agent's notice or silence is not taken for bad JSON", async ({ agent }) => {
  for (
    const [script, Kind, words, agent_timeout = 60] of [
      ["echo 'Not logged in. Please run /login'", NoVerdict, "log in to it"],
      ["echo 'Prompt is too long'; exit 1", TooLong, "ask about less"],
      ["exec sleep 60", NoVerdict, "agent_timeout", 1],
    ]
  ) {
    const model = agent(script, "", { agent_timeout });
    await assertRejects(() => model.ask({ prompt, schema }), Kind, words);
  }
});

modelTest("an agent gets all that is said to fit, and no more is sent", async ({ agent }) => {
  for (const [script, args] of [["wc -c", ""], ['printf %s "$1" | wc -c', "{PROMPT}"]]) {
    const model = agent(script, args);
    const bytes = model.promptBytes();
    assert(bytes > 110_000);
    assertEquals(await model.ask({ prompt: "é".repeat(bytes / 2) }), `${bytes}`);
    const error = await assertRejects(() => model.ask({ prompt: "é".repeat(bytes) }), TooLong);
    assertStringIncludes(error.message, args || "ask about less");
  }
});

modelTest("Ollama may use its whole window, but not more", async ({ mock, ollama }) => {
  const question = { prompt: "word ".repeat(4000), schema, answerTokens: 2500 };
  assert(ollama.promptBytes(2500) >= 20_000 && ollama.promptBytes(5000) < 12_000);
  mock.intercept = () => chatReply(json(), { prompt_eval_count: 5600, eval_count: 2400 });
  assertEquals(await ollama.ask(question), { jobs: [job] });
  assertEquals(
    mock.sent("chat").map((
      { messages, truncate, shift, options },
    ) => [messages[0].content, truncate, shift, options.num_predict]),
    [[question.prompt, false, false, 2500]],
  );
  for (
    const overflow of [
      () => failure(400, "the input length exceeds the context length"),
      () => chatReply(json(), { prompt_eval_count: 4098 }),
      () => chatReply(json(), { prompt_eval_count: 7000, eval_count: 2000 }),
      () => chatReply("{", { prompt_eval_count: 7000, eval_count: 1192, done_reason: "length" }),
    ]
  ) {
    mock.intercept = overflow;
    await assertRejects(() => ollama.ask(question), TooLong, "window");
  }
});

modelTest("a whole prompt of just half the window is answered", async ({ mock, ollama }) => {
  mock.intercept = ({ body }) =>
    chatReply(json(), { prompt_eval_count: body.messages[0].content.split(" ").length });
  assertEquals(await ollama.ask({ prompt: "word ".repeat(4095), schema }), { jobs: [job] });
});

modelTest("cancelling ends the agent and what it started", async ({ agent, home }) => {
  await new Deno.Command("mkfifo", { args: [`${home}/pipe`] }).output();
  const controller = new AbortController();
  const model = agent(`trap '' TERM; sleep 600 > "$HOME/pipe" & wait`);
  const asked = model.ask({ prompt, signal: controller.signal });
  // The pipe opens once the agent's child runs, and ends only when that child is gone.
  const pipe = await Deno.open(`${home}/pipe`);
  controller.abort(new Error("cancelled"));
  await assertRejects(() => asked, Error, "cancelled");
  assertEquals(await new Response(pipe.readable).text(), "");
});

modelTest(
  "cancelling ends a request, and is no failure of the server",
  async ({ mock, ollama }) => {
    for (let count = 0; count < 3; count++) {
      const controller = new AbortController();
      mock.intercept = ({ path }) => {
        if (path !== "/api/chat") return;
        controller.abort(new Error("cancelled"));
        return mock.hang();
      };
      await assertRejects(
        () => ollama.ask({ prompt, signal: controller.signal }),
        Error,
        "cancelled",
      );
    }
    mock.intercept = () => chatReply("Releases.");
    assertEquals(await ollama.ask({ prompt }), "Releases.");
  },
);
