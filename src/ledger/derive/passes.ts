/** Which turns a model has already read in search of procedures. @module */
import { ofKind } from "../records/decision.ts";
import { isAmongTurns } from "../records/turn_head.ts";
import type { State } from "./state.ts";

export function readByModel({ decisions }: Pick<State, "decisions">): (turn: string) => boolean {
  return isAmongTurns(ofKind(decisions, "pass").flatMap(({ turns }) => turns.split(" ")));
}
