import { assert, assertEquals, assertRejects } from "@std/assert";
import { NoVerdict } from "../../../../src/detect/engine.ts";
import { ollamaModel } from "../../../../src/model/ollama/model.ts";
import { askShort } from "../../../../src/model/short_question.ts";
import { Client } from "../../../../src/model/ollama/server/client.ts";
import { CONTEXT_TOKENS } from "../../../../src/model/ollama/known_models.ts";
import { objectOf } from "../../../../src/model/schema.ts";
import { byteLength, type Data } from "../../../../src/model/prompt.ts";
import { chatReply, failure, MockOllama, ollamaTest } from "../../../support/ollama.ts";

const template = "Intro\n## Text\n{{text}}\n## Question\nIs it?";
const schema = objectOf({ yes: { type: "boolean" } });
const YES = '{"yes": true}';
const ask = (mock: MockOllama, text: Data[string] = "hello") =>
  askShort(ollamaModel(new Client(mock.settings)), {
    answerTokens: 128,
    template,
    schema,
    data: { text },
  });

ollamaTest("a question sets the window, sends its schema and fits its prompt", async (mock) => {
  mock.intercept = () => chatReply(YES);
  assertEquals(await ask(mock), { yes: true });
  await ask(mock, new Array(5000).fill("日本語 ".repeat(500)));
  for (const { options, format, think, stream, messages } of mock.sent("chat")) {
    assertEquals([options.num_ctx, format, think, stream], [CONTEXT_TOKENS, schema, false, false]);
    assert(byteLength(messages[0].content) < CONTEXT_TOKENS);
    assert(messages[0].content.endsWith("Is it?"));
  }
  assertEquals(mock.sent("chat").length, 2);
});

ollamaTest("an answer to a prompt that the server cut is never used", async (mock) => {
  for (const prompt_eval_count of [8192, 8191, 4098, 4096, 2051, 2048, 1026]) {
    mock.intercept = () => chatReply(YES, { prompt_eval_count });
    await assertRejects(() => ask(mock), NoVerdict, "could not read the whole question");
  }
});

ollamaTest("a prompt that is cut or refused is shortened until it is read whole", async (mock) => {
  const overflows = [
    () => chatReply('{"yes": false}', { prompt_eval_count: 1026 }),
    () => failure(400, "the input length exceeds the context length"),
    () => failure(400, "request (2622 tokens) exceeds the available context size (2048 tokens)"),
  ];
  for (const overflow of overflows) {
    mock.intercept = ({ body }) =>
      body.messages[0].content.length > 3000 ? overflow() : chatReply(YES);
    assertEquals(await ask(mock, "word ".repeat(4000)), { yes: true });
  }
});

ollamaTest(
  "thought without an answer, prose and wrong JSON are failures, not a no",
  async (mock) => {
    mock.intercept = () => chatReply("", {}, "Let me think. No.");
    await assertRejects(() => ask(mock), NoVerdict, "only thought");
    const nonsense = [
      "No, it is not.",
      "",
      "false",
      "null",
      "[]",
      "{}",
      '{"yes":"no"}',
      '{"yes": fa',
    ];
    for (const content of nonsense) {
      mock.intercept = () => chatReply(content);
      await assertRejects(() => ask(mock), NoVerdict, "local_model");
    }
    assertEquals(mock.sent("chat").length, 2 * (1 + nonsense.length));
    mock.intercept = () => Response.json({ done: true });
    await assertRejects(() => ask(mock), NoVerdict, "empty answer");
  },
);

ollamaTest("a model that obeys the format only while thinking may think", async (mock) => {
  mock.intercept = ({ body }) => chatReply(body.think === false ? "Sure, it is." : YES);
  assertEquals(await ask(mock), { yes: true });
  assertEquals(mock.sent("chat").map(({ options }) => options.num_ctx), [8192, 8192]);
});

ollamaTest("quick nonsense does not hide that every second try hangs", async (mock) => {
  mock.intercept = ({ path, body }) => {
    if (path === "/api/chat") return body.think === false ? chatReply("Sure.") : mock.hang();
  };
  const client = new Client({ ...mock.settings, ollama_timeout: 0.5 });
  for (let count = 0; count < 10; count++) {
    await assertRejects(
      () => askShort(ollamaModel(client), { template, schema, data: { text: "" } }),
      NoVerdict,
    );
  }
  assertEquals(mock.sent("chat").length, 4);
});

ollamaTest("a model that cannot think is asked again only if it ran out of room", async (mock) => {
  mock.details.judge = { capabilities: ["completion"] };
  for (const [done_reason, fault] of [["stop", "JSON"], ["length", "did not finish"]]) {
    mock.intercept = ({ path }) =>
      path === "/api/chat" ? chatReply("{ ", { done_reason }) : undefined;
    await assertRejects(() => ask(mock), NoVerdict, fault);
  }
  assertEquals(mock.sent("chat").map(({ options }) => options.num_predict), [128, 128, 256]);
});

ollamaTest("JSON in a code fence is an answer", async (mock) => {
  mock.intercept = () => chatReply("```json\n" + YES + "\n```\n");
  assertEquals(await ask(mock), { yes: true });
});
