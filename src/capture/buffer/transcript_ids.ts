/**
 * Gives steps that a hook saw the ids that they have in the transcript, where the hook had none or
 * the call was made inside one of Codex's scripts, which the transcript names as a whole.
 *
 * @module
 */
import { withoutFolder } from "../../agents/reading/folder.ts";
import type { Session, Step, Turn } from "../../session/types.ts";

/** A turn may repeat a command, so each step of the transcript is taken once, in order. */
function pairSteps(steps: Step[], turn: Turn): Step[] {
  const seen = new Set(steps.map(({ id }) => id));
  const free = turn.steps.filter((step) => !step.refused && !seen.has(step.id));
  const written = new Set(turn.steps.map(({ id }) => id));
  return steps.map((step) => {
    if (!/^(?:~|exec-)/.test(step.id) || written.has(step.id)) return step;
    const index = free.findIndex(({ kind, text }) =>
      kind === step.kind && withoutFolder(text) === withoutFolder(step.text)
    );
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
