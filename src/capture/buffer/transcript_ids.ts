/**
 * Gives steps that a hook saw the ids that they have in the transcript, where the hook had none,
 * several calls had one id, or the call was made inside one of Codex's scripts, which the transcript
 * names as a whole.
 *
 * @module
 */
import { withoutFolder } from "../../agents/reading/folder.ts";
import { firstUseOf, repeatedIn } from "../../agents/reading/repeated_ids.ts";
import { hashOf } from "../../text/hash.ts";
import type { Session, Step, Turn } from "../../session/types.ts";

/** A turn may repeat a command, so each step of the transcript is taken once, in order. */
function pairSteps(steps: Step[], turn: Turn, repeated: ReadonlySet<string>): Step[] {
  const isShared = (id: string): boolean => repeated.has(firstUseOf(id));
  const seen = new Set(steps.map(({ id }) => id).filter((id) => !isShared(id)));
  const free = turn.steps.filter((step) => !step.refused && !seen.has(step.id));
  const written = new Set(turn.steps.map(({ id }) => id));
  return steps.map((step) => {
    const isMadeUp = /^(?:~|exec-)/.test(step.id) && !written.has(step.id);
    if (!isMadeUp && !isShared(step.id)) return step;
    const index = free.findIndex(({ kind, text }) =>
      kind === step.kind && withoutFolder(text) === withoutFolder(step.text)
    );
    if (index >= 0) return { ...step, id: free.splice(index, 1)[0].id };
    // The transcript has yet to get this call, and may have given its number to an earlier one.
    return isMadeUp ? step : { ...step, id: `~${hashOf(step.id, step.text, turn.at ?? "")}` };
  });
}

/** After a resume the buffer holds only the last turns, so they are paired from the end. */
export function withRealIds(buffer: Session, transcript: Session): Session {
  const repeated = repeatedIn(transcript);
  let end = transcript.turns.length;
  const turns = buffer.turns.toReversed().map((buffered) => {
    const index = transcript.turns.findLastIndex(({ prompt }, index) =>
      index < end && (prompt === buffered.prompt || buffered.origin === "none")
    );
    if (index < 0) return buffered;
    end = index;
    return { ...buffered, steps: pairSteps(buffered.steps, transcript.turns[index], repeated) };
  });
  return { ...buffer, turns: turns.reverse() };
}
