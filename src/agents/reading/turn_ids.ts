/**
 * Gives each turn an id that a hook and a transcript both arrive at, so that work counts once even
 * for agents whose hooks carry no call ids.
 *
 * @module
 */
import { hashOf } from "../../text/hash.ts";
import type { Turn } from "../../session/types.ts";

/** A prompt's repeats are numbered, since "again" twice is work done twice. */
export function assignTurnIds(session: string, turns: Turn[]): void {
  const repeats = new Map<string, number>();
  for (const turn of turns) {
    const repeat = repeats.get(turn.prompt) ?? 0;
    repeats.set(turn.prompt, repeat + 1);
    turn.mark = `~${hashOf("turn", session, turn.prompt, `${repeat}`)}`;
  }
}
