/**
 * How the parsers' time grows on hostile input: `scripts/eval growth [PARSER…]`. Each is given a
 * piece repeated to one size, then to eight times that. Linear time costs about 8 times as much, and
 * quadratic time 64 times.
 *
 * @module
 */
import { cpuUsage } from "node:process";
import { hookAgent } from "../../src/agents/hooks.ts";
import { readTranscript } from "../../src/agents/transcripts.ts";
import { profileOf } from "../../src/detect/match/profile.ts";
import { writeRun } from "../../src/ledger/format/run_file.ts";
import { parseFile } from "../../src/ledger/records/records.ts";
import { secretsIn } from "../../src/ledger/format/secrets.ts";
import type { Run } from "../../src/session/run.ts";
import { makeScrub } from "../../src/session/scrub/scrub.ts";
import { parseShell } from "../../src/session/shell/parse.ts";
import { cleanText } from "../../src/text/shorten.ts";
import { UserError } from "../../src/system/errors.ts";
import { PAYLOADS, rowsIn, TRANSCRIPTS } from "../../tests/support/recordings.ts";
import { runOf } from "../../tests/support/records.ts";

const FACTOR = 8;
const SIZE = 8000;
const LEAST_ROWS = 400;
/** Below this, a ratio says more about the clock than about the parser. */
const LEAST_MS = 0.5;

const PIECES = [
  ..." \n\t\ra1A-_./\\\"'`<>[]{}()$#=:;,&|*@%!…",
  ..."a |a\n|a: 1\n|- |? |a.|a-|a/|a@|a=|a,|$(|${|$((|{a,|[[ |<<a |<<a\n|>a |a;|a&&|sudo |eval "
    .split("|"),
  ...'if a;then |password=|token: "|curl |mysql |echo a|://a:|eyJ|sk-|\x1b[|\x1b]|<a>'.split("|"),
  ...'{"a":|{"a":1}|\n## Prompt\n|    a\n|<system-reminder>|<command-name>|error: '.split("|"),
  "a|",
  "-----BEGIN PRIVATE KEY-----",
];

const scrub = makeScrub();
const file = Deno.makeTempFileSync();
const RUN = writeRun(runOf(["a"]) as Run);

function readLedgerFile(text: string): void {
  parseFile("runs/a.md", "", new TextEncoder().encode(text));
}

async function read(text: string): Promise<void> {
  Deno.writeTextFileSync(file, text);
  await readTranscript(file, { scrub, warn() {} }).catch((error) => {
    if (!(error instanceof UserError)) throw error;
  });
}

/** The rows, with the text in place of every prompt, command and output. */
function filled(rows: unknown[], text: string): string[] {
  const isText = /^(?:text|content|prompt|message|command|cmd|output|stdout|error|tool_response)$/;
  const fill = (key: string, value: unknown): unknown =>
    typeof value === "string" && isText.test(key) ? text : value;
  return rows.map((row) => JSON.stringify(row, fill));
}

function withNewIds(rows: string): string {
  return rows.split("\n").map((row, index) => row.replace(/(?:"|_|uu)id":"/g, `$&${index >> 1}`))
    .join("\n");
}

const PARSERS: Record<string, (text: string) => unknown> = {
  scrubber: (text) => scrub(cleanText(text)),
  // Shorter lines, many times over, since a long one is not parsed at all.
  shell(text) {
    for (let round = 0; round < 10; round++) {
      parseShell(`a${round} ${text.slice(-text.length / 9)}`);
    }
  },
  profile(text) {
    const run = runOf(["a"]) as Run;
    run.turns[0].prompt = run.turns[0].steps[0].text = text;
    profileOf(run);
  },
  "front-matter": (text) => readLedgerFile(RUN.replace("title: ", () => `title: ${text}\nb: `)),
  "ledger-body": (text) => readLedgerFile(`${RUN}    ${text}`),
  "ledger-secrets": (text) => secretsIn("runs/a.md", text, []),
  lines: (text) => read(text),
};
/** For the readers, a piece is also a whole row, or a call with its result. */
const ROWS: Record<string, string[]> = {};
for (const [agent, path] of Object.entries(TRANSCRIPTS)) {
  const rows = rowsIn(path).slice(0, 25);
  PARSERS[agent] = (text) => read(filled(rows, text).join("\n"));
  const lines = filled(rows, "make").filter((line) => line.length < 3000);
  ROWS[`${agent}-rows`] = lines.map((_, index) => `${lines.slice(index, index + 2).join("\n")}\n`);
  PARSERS[`${agent}-rows`] = (text) => read(`${lines[0]}\n${withNewIds(text)}`);
}
for (const [agent, payloads] of Object.entries(PAYLOADS)) {
  const { readPayload } = await hookAgent(agent, {});
  PARSERS[`${agent}-hook`] = (text) =>
    filled(payloads.slice(0, 8), text).map((json) => readPayload(JSON.parse(json), scrub));
}

let serial = 0;

/** The least processor time of a few tries. Each text is new, since some parsers remember their answers. */
async function milliseconds(name: string, piece: string, size: number, tries: number) {
  let least = Infinity;
  while (tries-- > 0) {
    const text = `${piece.repeat(size / piece.length)}x${serial++}`;
    const start = cpuUsage();
    await PARSERS[name](text);
    const { user, system } = cpuUsage();
    least = Math.min(least, (user + system - start.user - start.system) / 1000);
  }
  return Math.max(least, LEAST_MS);
}

async function growth(name: string, piece: string, tries: number) {
  const size = ROWS[name] ? piece.length * LEAST_ROWS : SIZE;
  const small = await milliseconds(name, piece, size, tries);
  return { piece, ratio: await milliseconds(name, piece, size * FACTOR, tries) / small };
}

console.log(`Processor time for ${FACTOR} times the input, with the pieces that cost most`);
for (const name of Deno.args.length > 0 ? Deno.args : Object.keys(PARSERS)) {
  const found = [];
  for (const piece of ROWS[name] ?? PIECES) {
    const rough = await growth(name, piece, 1);
    found.push(rough.ratio > FACTOR * 1.5 ? await growth(name, piece, 7) : rough);
  }
  const worst = found.sort((a, b) => b.ratio - a.ratio).slice(0, 3)
    .map(({ piece, ratio }) => `${ratio.toFixed(1)}x ${JSON.stringify(piece.slice(0, 20))}`);
  console.log(`${name.padEnd(18)}${worst.join("   ")}`);
}
Deno.removeSync(file);
