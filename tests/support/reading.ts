/** Reads made-up rows as a transcript. @module */
import { readTranscript } from "../../src/agents/transcripts.ts";
import { makeScrub } from "../../src/session/scrub/scrub.ts";
import type { Session } from "../../src/session/types.ts";

export const lines = (rows: unknown[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

export function readStrictly(path: string) {
  return readTranscript(path, {
    scrub: makeScrub(),
    warn(text) {
      throw new Error(text);
    },
  }) as Promise<Session>;
}

/** Each turn as its prompt and its steps. */
export function outline(session: Session) {
  return session.turns.map(({ prompt, steps }) => [
    prompt,
    ...steps.map(({ kind, text, outcome, refused }) =>
      `${refused ? "refused" : outcome} ${kind} ${text}`
    ),
  ]);
}
