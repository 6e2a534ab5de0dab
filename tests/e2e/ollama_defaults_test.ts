import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { backup, importAll, save } from "../support/ledger.ts";
import { failure, withOllama } from "../support/ollama.ts";
import { sandboxTest } from "../support/sandbox.ts";

const EARLIER = ["gemma3:4b", "nomic-embed-text"];
const TODAYS = ["qwen3.5:4b", "embeddinggemma"];
const PREFIXES = {
  "nomic-embed-text": "clustering: Steps",
  "embeddinggemma": "task: sentence similarity | query: Steps",
};

/** No model is named, and the server has these. */
function test(name: string, engine: string, installed: string[], body) {
  sandboxTest(name, (box) =>
    withOllama((mock) => {
      Object.assign(box.env, { SKILL_LEDGER_ENGINE: engine, SKILL_LEDGER_OLLAMA: mock.url });
      mock.models = installed.map((model) => model.includes(":") ? model : `${model}:latest`);
      mock.teach();
      return body(box, mock);
    }));
}

const asked = (
  mock,
) => [...new Set([...mock.sent("chat"), ...mock.sent("embed")].map((b) => b.model))];
const install = (box) => box.ok("install", "--settings", "settings.json", "--apply");

const CASES = [
  ["a new user with today's models", "", [...EARLIER, ...TODAYS], TODAYS],
  ["a new user with the earlier models", "", EARLIER, EARLIER],
  ["a user of the engine with both", "ollama", [...EARLIER, ...TODAYS], EARLIER],
  ["a user with one of each", "ollama", [TODAYS[0], EARLIER[1]], [TODAYS[0], EARLIER[1]]],
];
for (const [who, engine, installed, used] of CASES) {
  test(
    `${who} uses ${used.join(" and ")}, and pulls none`,
    engine,
    installed,
    async (box, mock) => {
      await install(box);
      for (const id of ["a", "b"]) await importAll(box, backup(id));
      assertEquals([asked(mock), mock.sent("pull")], [used, []]);
      assert(
        mock.sent("embed").flatMap(({ input }) => input).every((text) =>
          text.startsWith(PREFIXES[used[1]])
        ),
      );
      assertStringIncludes(await box.ok("doctor"), `with ${used.join(" and ")}`);
      const [{ id }] = await box.json("review", "--all");
      assertStringIncludes(await box.ok("draft", id), used[0]);
    },
  );
}

test(
  "a model that is named is pulled, whatever else is there",
  "ollama",
  EARLIER,
  async (box, mock) => {
    await box.ok("config", "local_model", TODAYS[0]);
    await install(box);
    assertEquals(mock.sent("pull"), [{ model: TODAYS[0] }]);
  },
);

const LOGINS = {
  "ollama signin": () => Response.json({ error: "unauthorized", signin_url: "x" }, { status: 401 }),
  "USER:PASSWORD@HOST": () => new Response("401 Authorization Required", { status: 401 }),
  "wait, or": () => failure(429, "you have reached your usage limit"),
};
test(
  "a server that wants a login says which, and the work waits",
  "ollama",
  TODAYS,
  async (box, mock) => {
    for (const [index, [advice, reply]] of Object.entries(LOGINS).entries()) {
      mock.intercept = ({ path }) => path === "/api/chat" ? reply() : undefined;
      const { stderr } = await box.run(["import", save(box, backup(`s${index}`))]);
      assertStringIncludes(stderr, advice);
      assertEquals((await box.json("stats")).held, index + 1);
    }
    mock.intercept = LOGINS["USER:PASSWORD@HOST"];
    assert(!(await box.ok("doctor")).includes("ollama serve"));
  },
);
