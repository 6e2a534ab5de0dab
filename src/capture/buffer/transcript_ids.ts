/** Gives steps that a hook saw without an id the ids that they have in the transcript. @module */
import type { Session, Step, Turn } from "../../session/types.ts";

/** A turn may repeat a command, so each step of the transcript is taken once, in order. */
function pairSteps(steps: Step[], turn: Turn): Step[] {
  const free = turn.steps.filter((step) => !step.refused);
  return steps.map((step) => {
    if (!step.id.startsWith("~")) return step;
    const index = free.findIndex(({ kind, text }) => kind === step.kind && text === step.text);
    return index < 0 ? step : { ...step, id: free.splice(index, 1)[0].id };
  });
}

/** After a resume the buffer holds only the last turns, so they are paired from the end. */
export function withRealIds(buffer: Session, transcript: Session): Session {
  let end = transcript.turns.length;
  const turns = buffer.turns.toReversed().map((buffered) => {
    const index = transcript.turns.findLastIndex(({ prompt }, index) =>
      index < end && (prompt === buffered.prompt || buffered.origin === "none")
    );
    if (index < 0) return buffered;
    end = index;
    return { ...buffered, steps: pairSteps(buffered.steps, transcript.turns[index]) };
  });
  return { ...buffer, turns: turns.reverse() };
}
