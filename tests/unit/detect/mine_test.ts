import { assert, assertEquals } from "@std/assert";
import { generateLog } from "../../../scripts/evaluation/mine/logs.ts";
import { scoreLog } from "../../../scripts/evaluation/mine/score.ts";
import { mine } from "../../../src/detect/mine/mine.ts";
import { DEFAULT_LIMITS } from "../../../src/detect/mine/pattern.ts";
import { coding, edit, failed, read, step, turn, work } from "./work.ts";

const NAMES = ["cart", "login", "search", "invoice", "coupon", "avatar", "refund", "badge"];

/** A long task with the steps in its middle, and other work between them. */
function task(number, steps, prompt = "Carry on with the backlog") {
  const noise = (at) => [read(`src/a${number}_${at}.ts`), edit(`src/b${number}_${at}.ts`)];
  const much = (from) => Array.from({ length: 6 + number % 5 }, (_, at) => noise(from + at)).flat();
  const middle = steps.flatMap((one, at) => [one, ...noise(at).slice((at + number) % 3)]);
  return work(turn(prompt, ...much(10), ...middle, ...much(30)));
}
const tasks = (...lists) => lists.map((steps, number) => task(number, steps));
const found = (works, limits = {}) =>
  mine(works, { ...DEFAULT_LIMITS, ...limits })
    .map(({ template, parts }) => [parts.length, ...template.steps.map(({ text }) => text)]);

const RESET = ["docker compose down", "docker volume prune", "docker compose up -d", "make seed"];
const ship = (name, flag = "") => [
  `git checkout -b ${name}`,
  "npm test",
  `git commit ${flag}-am "Mend ${name.toUpperCase()}"`,
  `git push origin ${name}`,
];
const SHIP = ship("<branch>").with(2, 'git commit -am "<message>"');
const image = (name) => [`docker build -t ${name} .`, `trivy image ${name}`, `docker push ${name}`];
const woven = (one, other) => one.flatMap((first, at) => [first, other[at] ?? []].flat());

Deno.test("a procedure done three times is found, with or without a shared value", () => {
  assertEquals(found(tasks(RESET, RESET, RESET)), [[3, ...RESET]]);
  assertEquals(found(tasks(...NAMES.slice(0, 3).map((name) => ship(name)))), [[3, ...SHIP]]);
});

Deno.test("support and span are limits", () => {
  assertEquals(found(tasks(RESET, RESET, [])), []);
  assertEquals(found(tasks(RESET, RESET, []), { minSupport: 2 }), [[2, ...RESET]]);
  assertEquals(found(tasks(RESET, RESET, RESET), { minSupport: 4 }), []);
  assert(
    found(tasks(RESET, RESET, RESET), { maxSpan: 3 }).every((one) => one.length <= RESET.length),
  );
});

Deno.test("routine is not offered, however often it is done", () => {
  assertEquals(found(NAMES.map((name) => work(coding(`Fix ${name}`, name)))), []);
});

Deno.test("two procedures that were interleaved step for step are two", () => {
  const both = NAMES.slice(0, 3).map((name) => woven(RESET, ship(name)));
  assertEquals(found(tasks(...both, RESET)), [[4, ...RESET], [3, ...SHIP]]);
});

Deno.test("two that never occur apart are told apart by their values", () => {
  const both = [0, 1, 2].map((at) => woven(ship(NAMES[at]), image(NAMES[at + 3])));
  assertEquals(found(tasks(...both)).sort(), [[3, ...image("<image>")], [3, ...SHIP]]);
});

Deno.test("a fragment that two procedures share is not offered beside them", () => {
  const fragment = ["helm package chart", "helm push chart.tgz"];
  const one = ["yq -i .version chart.yaml", ...fragment, "argocd sync"];
  const other = ["cosign initialize", ...fragment, "notify team"];
  const all = found(tasks(one, other, one, other, one, other, fragment, fragment));
  assertEquals(all.sort(), [[3, ...other], [3, ...one]]);
});

Deno.test("a word of safety parts the runs, and is never a parameter", () => {
  const runs = NAMES.slice(0, 7).map((name, at) => ship(name, at % 2 ? "--no-verify " : ""));
  const skipping = SHIP.with(2, 'git commit --no-verify -am "<message>"');
  assertEquals(found(tasks(...runs)), [[4, ...SHIP], [3, ...skipping]]);
  assertEquals(found(tasks(...runs.slice(0, 5))), [[3, ...SHIP]]);
});

Deno.test("so do a subcommand and a method", () => {
  for (
    const ways of [
      ["kubectl apply -f a.yml", "kubectl delete -f a.yml"],
      ["PUT", "DELETE"].map((method) => `curl -X ${method} https://example.com/flag`),
    ]
  ) {
    const way = (at) => ["vault login", "kubectx blue", ways[at % 2], "notify team"];
    const all = found(tasks(...[0, 1, 2, 3, 4, 5, 6].map(way)));
    assertEquals(all, [[4, ...way(0)], [3, ...way(1)]]);
  }
});

Deno.test("a step that most runs have is optional", () => {
  const more = [...RESET, "notify team"];
  const [{ template, parts }] = mine(tasks(more, RESET, more, more, RESET), DEFAULT_LIMITS);
  assertEquals(parts.length, 5);
  assertEquals(template.steps.map(({ optional }) => optional), [false, false, false, false, true]);
});

Deno.test("a procedure that only reads is found in sightings", () => {
  const look = (
    name,
  ) => [`kubectl describe pod ${name}`, `kubectl logs ${name}`, `kubectl top pod ${name}`];
  const works = NAMES.slice(0, 3).map((name) => ({
    ...work(turn("Why?", ...look(name))),
    kind: "sighting",
  }));
  assertEquals(found(works), [[3, ...look("<pod-name>")]]);
});

Deno.test("one call is a procedure only when people ask for it", () => {
  const call = (title) =>
    step("mcp", JSON.stringify({ team: "Web", priority: 2, title }), {
      tool: "mcp__t__create_issue",
    });
  const filed = (prompt) => NAMES.slice(0, 3).map((name, at) => task(at, [call(name)], prompt));
  assertEquals(found(filed("File an issue for this")), [[
    3,
    '{"team":"Web","priority":2,"title":"<title>"}',
  ]]);
  assertEquals(found(filed("Carry on")), []);
});

Deno.test("the title is what people asked, or else the steps", () => {
  const titled = (...prompts) =>
    mine(prompts.map((prompt, at) => task(at, RESET, prompt)), DEFAULT_LIMITS)[0].title;
  assertEquals(
    titled("Fix the cart. Seed the docker database", "Seed the docker database again", "Go on"),
    "Seed the docker database",
  );
  assertEquals(
    titled("Fix the cart", "Tidy the footer", "Go on"),
    "Run docker compose down, volume prune, compose up and make seed",
  );
});

Deno.test("a part keeps the failed try before a step", () => {
  const stumbled = RESET.toSpliced(3, 0, failed("make seed", "no such table"));
  const [{ parts }] = mine(tasks(RESET, RESET, stumbled), DEFAULT_LIMITS);
  assertEquals(parts.map(({ tally }) => tally.recoveries), [0, 0, 1]);
});

Deno.test("generated logs give their four procedures, and noise alone gives next to nothing", () => {
  let inNoise = 0;
  for (const seed of [1, 2, 3, 4, 5]) {
    const log = generateLog(seed);
    const score = scoreLog(log, DEFAULT_LIMITS);
    assertEquals(
      [score.found, score.spurious <= 2, score.realFirst],
      [4, true, true],
      `seed ${seed}`,
    );
    const noise = log.works.map(({ turns: [only] }) =>
      work({ ...only, steps: only.steps.filter(({ id }) => !log.labels.has(id)) })
    );
    inNoise += found(noise).length;
  }
  assert(inNoise <= 1, `${inNoise} offers in noise`);
});

Deno.test("a step with only its own undoing is not offered", () => {
  const thrice = (steps) => found(tasks(steps, steps, steps));
  assertEquals(thrice(["docker compose up -d", "docker compose down"]), []);
  assertEquals(thrice(["go build", "git stash", "git stash pop"]), []);
  assertEquals(thrice(["git stash", "git stash pop"]), []);
  assertEquals(thrice(["docker compose down", "docker compose up -d"]).length, 1);
});

Deno.test("opposite steps are never one input", () => {
  const scale = (count) => [`kubectl scale deploy/w --replicas=${count}`, ...RESET];
  const [[runs]] = found(tasks(...[2, 0, 3, 0, 4].map(scale)));
  assertEquals(runs, 3);
});

Deno.test("a procedure that nobody asked for is titled by its steps and their subject", () => {
  const title = (make) => mine(tasks(...NAMES.slice(0, 3).map(make)), DEFAULT_LIMITS)[0].title;
  assertEquals(title(image), "Run docker build, trivy image and docker push for an image");
  assertEquals(
    title((
      name,
    ) => ["helm get values shop", `helm history shop --max ${name.length}`, "helm status shop"]),
    "Inspect shop with helm get, history and status",
  );
});

Deno.test("steps that follow a skill are written down already", () => {
  const guided = [step("skill", "kit:reset"), ...RESET];
  assertEquals(found(tasks(guided, guided, guided)), []);
});

Deno.test("a middle step that takes its neighbours' value is kept, with that value as input", () => {
  for (const script of ["./bin/smoke", "smoke", "uv run smoke", "./scripts/smoke.sh"]) {
    const deploy = (name) => image(name).toSpliced(2, 0, `${script} ${name}`);
    assertEquals(found(tasks(...NAMES.slice(0, 3).map(deploy))), [[3, ...deploy("<image>")]]);
  }
});

Deno.test("tools that runs use over and over are no procedure", () => {
  const browse = ["browser navigate", "browser click", "browser screenshot"];
  const often = [...browse, ...browse, ...browse];
  assertEquals(found(tasks(often, often, often)), []);
  assertEquals(found(tasks(browse, browse, browse)), [[3, ...browse]]);
});

Deno.test("a commit message that all runs share is the title", () => {
  const bump = (name, at) => [
    `npm outdated ${name}`,
    `npm install ${name}@${at}.1.0`,
    `git commit -am "chore: bump ${name} to ${at}.1.0"`,
  ];
  const [{ title }] = mine(tasks(...NAMES.slice(0, 3).map(bump)), DEFAULT_LIMITS);
  assertEquals(title, "Bump <package> to <version>");
});
