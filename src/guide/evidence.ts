/** The few lines that let a person recognise a procedure: how it was asked for, and what ran. @module */
import { generalise } from "../detect/generalise/template.ts";
import { startOf } from "../ledger/derive/member.ts";
import type { Candidate } from "../ledger/derive/state.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { ownWords } from "../session/prompt.ts";
import { planHeading } from "../session/request.ts";
import { promptsOf } from "../session/run.ts";
import { oneLine } from "../text/shorten.ts";

export interface Evidence {
  /** When each occurrence began, oldest first, in ISO 8601. */
  times: string[];
  /** The latest requests that differ, newest first. */
  requests: { at: string; text: string }[];
  /** What at least half of the latest occurrences did, in order. Any task has the everyday ones. */
  steps: { text: string; destructive: string | null; everyday: boolean }[];
}

const LATEST = 6;
const LONGEST = 300;

export function evidenceFor(ledger: Ledger, candidate: Candidate): Evidence {
  const runs = ledger.runsOf(candidate, LATEST);
  const requests = runs.toReversed().map((run) => {
    const [prompt = ""] = promptsOf(run);
    return { at: run.at, text: oneLine(planHeading(prompt) ?? ownWords(prompt), LONGEST) };
  });
  return {
    times: candidate.members.map(startOf),
    requests: requests.filter(({ text }, at) =>
      text && requests.findIndex((other) => other.text === text) === at
    ),
    steps: generalise(runs).steps.filter((step) => step.runs * 2 >= runs.length)
      .map(({ kind, tool, text, destructive, purpose }) => ({
        text: oneLine(kind === "shell" ? text : `${tool} ${text}`, LONGEST),
        destructive,
        everyday: purpose !== "change" && purpose !== "query",
      })),
  };
}
