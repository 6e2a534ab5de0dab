/** Made-up sessions of one project: nearly all different procedures, or much alike. @module */
import { Random } from "../../tests/support/random.ts";
import { bash, edit, read, type Script, transcript } from "../../tests/support/transcript.ts";

const SYLLABLES = [..."bdfgklmnprstvz"].flatMap((first) =>
  [..."aeiou"].map((next) => first + next)
);

/** Every twentieth repeats an earlier procedure. */
export function session(number: number): Script {
  const random = new Random(number % 20 === 19 ? number % 200 : number);
  const word = (): string => [1, 2, 3].map(() => random.pick(SYLLABLES)).join("");
  const file = `/home/dev/shop/src/${word()}/${word()}.ts`;
  return {
    id: `s${number}`,
    day: new Date(Date.UTC(2024, 0, 1 + Math.floor(number / 10))).toISOString().slice(0, 10),
    events: [
      `Update the ${word()} ${word()} so that ${word()} can ${word()} the ${word()}`,
      read(file),
      edit(file),
      bash(`make ${word()}`, "done"),
      bash(`./scripts/${word()}.sh --env ${word()}`, "ok"),
      bash("npm test", "48 passed"),
      bash(`npm run ${word()}`),
      bash(`git commit -am "Update ${word()}"`),
    ],
  };
}

const VERBS = "Fix Update Refactor Add Remove Rename Document Simplify".split(" ");
const THINGS = "validation caching logging pagination retry export search timeout".split(" ");
const AREAS = "cart orders users billing catalog shipping reviews admin auth email".split(" ");
const EXTRAS = [
  "npm run build",
  "npm run migrate",
  "make docs",
  "docker compose up -d",
  "git push",
];

/** Everyday coding: a few dozen words and commands, in every combination. */
export function alikeSession(number: number): Script {
  const random = new Random(number);
  const [verb, thing, area] = [VERBS, THINGS, AREAS].map((words) => random.pick(words));
  const file = `/home/dev/shop/src/${area}/${thing}.ts`;
  return {
    ...session(number),
    events: [
      `${verb} the ${thing} in the ${area} module, see ticket ${number}`,
      read(file),
      edit(file),
      bash("npm run lint"),
      bash(`npm test -- ${area}`, "48 passed"),
      bash(random.pick(EXTRAS)),
      bash(`git commit -am "${verb} ${area} ${thing}"`),
    ],
  };
}

export function writeSessions(folder: string, from: number, to: number, make = session): string {
  Deno.mkdirSync(folder, { recursive: true });
  for (let number = from; number < to; number++) {
    Deno.writeTextFileSync(`${folder}/${number}.jsonl`, transcript(make(number)));
  }
  return folder;
}

/** One transcript of at least this size, most of which is tool output, as in real ones. */
export function writeHugeTranscript(path: string, bytes: number): void {
  const output = "src/cart.ts:12: export function total(items) { return sum(items); }\n".repeat(
    600,
  );
  Deno.writeTextFileSync(path, "");
  for (let number = 0; Deno.statSync(path).size < bytes; number++) {
    const script = session(number);
    const events = script.events.map((event) =>
      typeof event === "string" ? event : { ...event, output }
    );
    const text = transcript({ ...script, events }).replaceAll(
      `"sessionId":"${script.id}"`,
      '"sessionId":"huge"',
    );
    Deno.writeTextFileSync(path, text, { append: true });
  }
}
