/**
 * Adds to a transcript what only the hooks saw. The transcript knows more, but the agent writes it
 * late, so its last steps or its final reply may be missing.
 *
 * @module
 */
import { withoutFolder } from "../../agents/reading/folder.ts";
import { withAllTurns, withoutTurns, withRewoundIds } from "../../agents/reading/rewound.ts";
import { assignTurnIds } from "../../agents/reading/turn_ids.ts";
import type { Session, Step, Turn } from "../../session/types.ts";
import { withRealIds } from "./transcript_ids.ts";

/** A made-up id differs between the hook and the transcript, so such a step goes by its text. */
function identityOf(step: Step): string {
  return step.id.startsWith("~") ? `~${step.tool}\0${withoutFolder(step.text)}` : step.id;
}

/** Whether a turn has the same prompt, and no work of its own that the hooks would have seen. */
function couldBe(turn: Turn, buffered: Turn): boolean {
  return turn.prompt === buffered.prompt &&
    (buffered.steps.length === 0 || turn.steps.every((step) => step.outcome !== "ok"));
}

/**
 * Finds by its prompt each buffered turn that shares no call with the transcript. After a resume
 * the buffer holds only the last turns, so the search runs from the end.
 */
function alignByPrompt(turns: Turn[], buffered: Turn[], anchors: (Turn | undefined)[]): void {
  let end = turns.length;
  for (let index = buffered.length - 1; index >= 0; index--) {
    if (!anchors[index]) {
      const earlier = anchors.slice(0, index).findLast(Boolean);
      const between = turns.slice(earlier ? turns.indexOf(earlier) + 1 : 0, end);
      anchors[index] = buffered[index].origin === "none"
        ? between.at(-1)
        : between.findLast((turn) => couldBe(turn, buffered[index]));
    }
    const anchor = anchors[index];
    if (anchor) end = turns.indexOf(anchor);
  }
}

/** Hooks are not told of a rewind, so what they saw is matched against the rewound turns too. */
export function mergeBuffer(transcript: Session, events: Session): Session {
  const copy = structuredClone(transcript);
  const merged = withAllTurns(copy);
  const buffer = withRealIds(events, merged);
  if (buffer.cwd && !merged.cwd.startsWith("/")) merged.cwd = buffer.cwd;
  const { turns } = merged;
  const known = new Map<string, { step: Step; turn: Turn }>();
  for (const turn of turns) {
    for (const step of turn.steps) {
      known.set(identityOf(step), { step, turn });
      known.set(identityOf({ ...step, id: "~" }), { step, turn });
    }
  }
  const anchors = buffer.turns.map((turn) =>
    turn.steps.map((step) => known.get(identityOf(step))?.turn).find(Boolean)
  );
  alignByPrompt(turns, buffer.turns, anchors);

  let position = -1;
  for (const [index, buffered] of buffer.turns.entries()) {
    const nextAnchor = anchors.find((anchor, later) => later > index && anchor);
    const limit = nextAnchor ? turns.indexOf(nextAnchor) : turns.length;
    let turn = anchors[index];
    if (!turn) {
      // With no steps and not at the very end, it was blocked, or the transcript words it otherwise.
      if (buffered.steps.length === 0 && position < turns.length - 1) continue;
      turn = { ...buffered, steps: [] };
      turns.splice(limit, 0, turn);
      for (const compaction of merged.compactions) if (compaction.turns > limit) compaction.turns++;
    }

    let previous: Step | undefined;
    for (const [stepIndex, step] of buffered.steps.entries()) {
      const found = known.get(identityOf(step));
      if (!found) {
        const isTail = !buffered.steps.slice(stepIndex).some((next) => known.has(identityOf(next)));
        const at = isTail ? turn.steps.length : previous ? turn.steps.indexOf(previous) + 1 : 0;
        turn.steps.splice(at, 0, step);
      } else if (found.step.outcome === "unknown" && !found.step.output) {
        Object.assign(found.step, step, { id: found.step.id, text: found.step.text });
      }
      turn = found?.turn ?? turn;
      previous = found?.step ?? step;
    }

    position = turns.indexOf(turn);
    // Hooks never see the words in a refusal, which open a turn of their own.
    while (turns[position + 1]?.origin === "refusal") position++;
    const isFinal = position === turns.length - 1;
    if (buffered.reply && (isFinal || !turns[position].reply)) {
      turns[position].reply = buffered.reply;
    }
  }
  if (turns.some((turn) => turn.mark)) assignTurnIds(merged.id, turns);
  return withRewoundIds(withoutTurns(merged, new Set(copy.rewound?.map(({ turn }) => turn))));
}
