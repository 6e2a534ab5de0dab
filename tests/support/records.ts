/** Small runs and decisions for tests of the ledger's pure parts. @module */
import { hashOf } from "../../src/text/hash.ts";
import { headOf } from "../../src/ledger/records/run_head.ts";

export const idOf = (name: string) => hashOf(name);

/** A run of the given calls, which is named by its first. */
export function runOf(calls: string[], more = {}) {
  const steps = calls.map((id) => ({
    id,
    tool: "Bash",
    kind: "shell",
    text: `make ${id}`,
    outcome: "ok",
  }));
  return {
    id: idOf(calls[0]),
    kind: "run",
    candidate: idOf(calls[0]),
    title: `Make ${calls[0]}`,
    why: "",
    at: "2026-03-02T09:00:00.000Z",
    agent: "claude-code",
    session: calls[0],
    source: "transcript",
    engine: "builtin",
    project: "shop",
    keys: { path: "p" },
    calls,
    turn: 0,
    seen: 10,
    recut: 0,
    turns: [{ prompt: "Make it", origin: "typed", steps, reply: "" }],
    ...more,
  };
}

export function head(calls: string[], more = {}) {
  const run = runOf(calls, more);
  return headOf(run, hashOf(JSON.stringify(run)), "");
}

export function decision(name: string, clock: number, facts) {
  return {
    id: idOf(name),
    clock,
    at: "",
    by: "person",
    who: "w",
    machine: "m",
    note: "",
    ...facts,
  };
}
