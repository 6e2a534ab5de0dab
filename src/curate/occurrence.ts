/** Puts one occurrence into a candidate, or takes one out, at a person's word. @module */
import { subjectOf } from "../ledger/decide.ts";
import { type Member, turnIdsOf } from "../ledger/derive/member.ts";
import type { Candidate } from "../ledger/derive/state.ts";
import { short } from "../ledger/format/paths.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { UsageError, UserError } from "../system/errors.ts";
import { oneLine } from "../text/shorten.ts";
import { runsIn } from "./find/requests.ts";
import { refuseIfSplit } from "./merge.ts";

interface NamedTurn {
  id: string;
  run: string;
  at: string;
  prompt: string;
}

const MOST_LISTED = 8;

function turnsOf(ledger: Ledger, runs: readonly Member["run"][]): NamedTurn[] {
  return runs.flatMap((run) =>
    ledger.readRun(run).turns.map(({ prompt }, place) => ({
      ...run.turnHeads[place],
      run: run.id,
      prompt,
    }))
  );
}

/** `given` is the start of a turn's id, or words that one prompt alone has. */
function pick(turns: readonly NamedTurn[], given: string, where: string): NamedTurn {
  const plain = (text: string): string => oneLine(text, Infinity).normalize().toLowerCase();
  const wanted = plain(given);
  if (wanted === "") throw new UsageError("Name a turn by its id, or by some words of its prompt.");
  const byId = wanted.length >= 4 ? turns.filter(({ id }) => id.startsWith(wanted)) : [];
  const fits = byId.length > 0
    ? byId
    : turns.filter(({ prompt }) => plain(prompt).includes(wanted));
  if (fits.length === 1) return fits[0];
  if (fits.length === 0) {
    throw new UserError(`No turn ${where} has the id or the words "${given}"; try fewer words.`);
  }
  const lines = fits.slice(-MOST_LISTED)
    .map(({ id, at, prompt }) => `  ${short(id)}  ${at.slice(0, 10)}  ${oneLine(prompt, 70)}`);
  throw new UserError(
    `"${given}" fits ${fits.length} turns ${where}; name one by its id:\n${lines.join("\n")}`,
  );
}

async function record(
  ledger: Ledger,
  candidate: Candidate,
  change: { add: string[] } | { remove: string[] },
  note?: string,
): Promise<Candidate> {
  await ledger.commit({
    subject: subjectOf(
      "add" in change ? "add an occurrence to" : "remove an occurrence from",
      candidate,
    ),
    body: note,
    candidates: [candidate.id],
    decisions: [{ kind: "occurrences", by: "person", candidate: candidate.id, ...change, note }],
  });
  return ledger.state.candidates.get(candidate.id)!;
}

/** The given turns, which are of one task, become one occurrence. */
export function addOccurrence(
  ledger: Ledger,
  candidate: Candidate,
  given: readonly string[],
  note?: string,
): Promise<Candidate> {
  refuseIfSplit(candidate);
  const all = turnsOf(ledger, runsIn(ledger.state, candidate.project));
  const turns = given.map((words) => pick(all, words, `in ${candidate.project.name}`));
  if (turns.some(({ run }) => run !== turns[0].run)) {
    throw new UserError("Those turns are of different tasks; add each occurrence by itself.");
  }
  const holder = candidate.members.map(turnIdsOf).find((ids) =>
    turns.every(({ id }) => ids.includes(id))
  );
  if (holder) {
    throw new UserError(
      `${short(candidate.id)} has that already, as occurrence ${short(holder[0])}.`,
    );
  }
  return record(ledger, candidate, { add: [turns.map(({ id }) => id).join(" ")] }, note);
}

export function removeOccurrence(
  ledger: Ledger,
  candidate: Candidate,
  given: string,
  note?: string,
): Promise<Candidate> {
  refuseIfSplit(candidate);
  const { members } = candidate;
  const own = new Set(members.flatMap(turnIdsOf));
  const turns = turnsOf(ledger, [...new Set(members.map(({ run }) => run))]).filter(({ id }) =>
    own.has(id)
  );
  const { id } = pick(turns, given, `of ${short(candidate.id)}`);
  if (members.length === 1) {
    throw new UserError(
      `That is the only occurrence of ${short(candidate.id)}; dismiss the candidate instead.`,
    );
  }
  const removed = members.map(turnIdsOf).find((ids) => ids.includes(id))!;
  return record(ledger, candidate, { remove: removed }, note);
}
