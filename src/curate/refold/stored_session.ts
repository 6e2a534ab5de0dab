/** Puts a session together again from its runs, for when its transcript is gone. @module */
import type { Run } from "../../session/run.ts";
import type { Session, Step, Turn } from "../../session/types.ts";

/** A trimmed call comes back as bookkeeping: an engine sees nothing in it, but its id is kept. */
function turnsOf(run: Run): Turn[] {
  const turns = run.turns.map((turn): Turn => ({ ...turn, steps: [] }));
  const kept = new Map(
    run.turns.flatMap((turn, index) =>
      turn.steps.map((step) => [step.id, { index, step }] as const)
    ),
  );
  const marks = new Set(turns.map((turn) => turn.mark));
  let current = 0;
  for (const id of new Set([...run.calls, ...kept.keys()])) {
    if (marks.has(id)) continue;
    const trimmed: Step = { id, tool: "trimmed", kind: "meta", text: "", outcome: "unknown" };
    const { index, step } = kept.get(id) ?? { index: current, step: trimmed };
    turns[current = index].steps.push(step);
  }
  return turns;
}

export function storedSession(runs: readonly Run[]): Session {
  const ordered = [...runs].sort((a, b) => a.turn - b.turn);
  const { session: id, agent, source } = ordered[0];
  return {
    id,
    agent,
    source: source === "buffer" ? source : "transcript",
    cwd: "",
    remotes: [],
    turns: ordered.flatMap(turnsOf),
    compactions: [],
  };
}
