/** What came of a prompt, which shows that it put the agent right where its words do not. @module */
import { folded } from "../../text/exact.ts";
import { agentsWords, type FullTurn } from "../types.ts";

const OPENING = 160;
/** The agent often looks before it concedes. */
const FIRST_MESSAGES = 3;

const CONCEDES =
  /\byou(?:'re| are| were) (?:\w{1,12} )?(?:right|correct)\b|\b(?:my (?:mistake|bad|error)|apologi[sz]e|apologies|sorry|i was wrong|i mis(?:understood|read|took)|i (?:had )?assumed)|你[说說]得[对對]|抱歉|おっしゃる[通と]|申し訳|失礼しました|すみません|죄송/;
const AGREES =
  /^\W{0,3}(?:ah|right|true|agreed|exactly right|fair|(?:that )?makes sense|understood|noted|got it|will do)\b|\b(?:good|great|fair|excellent|valid) (?:points?|call|catch)|\b(?:i won't|from now on|going forward)\b|\bthanks for (?:the )?(?:correct|clarif)|^[确確][实實]|^確かに/;
const UNDOES = /\b(?:revert\w{0,3}|undo\w{0,3}|roll\w{0,3} back)\b/;
const RESTORES = /\bgit (?:revert|restore|checkout --|reset --hard)/;

/**
 * `overruled`: the person refused a call, or the agent owned a mistake. `yielded`: it agreed, or
 * undid work. `listened`: it found nothing to do, so the prompt was no request. Else it `worked`.
 */
export type Outcome = "overruled" | "yielded" | "listened" | "worked";

export function outcomeOf(turn: FullTurn): Outcome {
  if (turn.origin === "refusal") return "overruled";
  const said = agentsWords(turn).slice(0, FIRST_MESSAGES)
    .map((words) => folded(words.slice(0, OPENING)));
  if (said.some((words) => CONCEDES.test(words))) return "overruled";
  const undoes = UNDOES.test(said[0]) ||
    turn.steps.some(({ kind, text }) => kind === "shell" && RESTORES.test(text));
  if (undoes || AGREES.test(said[0])) return "yielded";
  return turn.steps.length === 0 ? "listened" : "worked";
}
