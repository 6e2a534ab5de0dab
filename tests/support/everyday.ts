/** Made-up everyday sessions: work that happens once, with repeated requests in between. @module */
import { Random } from "./random.ts";
import { bash, type Call, edit, type Script } from "./transcript.ts";
import type { Sandbox } from "./sandbox.ts";

const SYLLABLES = [..."bdfgklmnprstvz"].flatMap((first) =>
  [..."aeiou"].map((next) => first + next)
);

/** A request that is like no other, and its edit. */
export function oneOff(seed: number): (string | Call)[] {
  const random = new Random(seed + 1000);
  const word = () => [1, 2, 3].map(() => random.pick(SYLLABLES)).join("");
  const name = word();
  return [
    `also the ${name} ${word()} should ${word()} it`,
    edit(`src/${name}.ts`),
    edit("src/app.ts"),
  ];
}

const WORDINGS = [
  "and renew the certificate for the shop",
  "also the certificate expires soon, renew it",
  "then please renew the staging certificate",
  "and could you renew our certificate",
  "also renew that certificate before it lapses",
  "and the certificate needs renewing",
];

export function renewal(number: number, flag = ""): (string | Call)[] {
  return [
    WORDINGS[number % WORDINGS.length],
    bash(`certbot renew --cert-name site${number} ${flag}`.trim()),
    bash(`scp /etc/letsencrypt/live/site${number}/fullchain.pem edge:/etc/ssl/`),
  ];
}

/** The given turns lie between pieces of other work, in one task. */
export function everyday(number: number, ...turns: (string | Call)[]): Script {
  const other = (from: number) => [0, 1].flatMap((at) => oneOff(number * 10 + from + at));
  const day = `2026-03-${String(1 + number % 28).padStart(2, "0")}`;
  return { id: `day${number}`, day, events: [...other(0), ...turns, ...other(2)] };
}

export const renewing = (...numbers: number[]) => numbers.map((at) => everyday(at, ...renewal(at)));

/** The rows of `review --all` whose occurrences renew certificates. */
export async function renewals(box: Sandbox) {
  const rows = (await box.json("review", "--all")).filter(({ occurrences }) => occurrences > 1);
  const shown = [];
  for (const { id } of rows) shown.push(await box.json("show", id));
  return shown.filter(({ runs }) => runs.some(({ prompts }) => /certificate/.test(prompts[0])));
}
