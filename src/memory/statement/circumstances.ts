/** What happened around a prompt, which shows a correction that its words do not. @module */
import { matching } from "./grammar.ts";
import { agentsWords, type FullTurn } from "../types.ts";

const OPENING = 160;
const SECOND_THOUGHTS = 3;

/** How the agent's answer opens. */
const ANSWERS = {
  agent_concedes:
    /\byou(?:'re| are| were) (?:\w{1,12} )?(?:right|correct)\b|\b(?:good|great|fair|excellent|nice) catch|\b(?:my (?:mistake|bad|error)|apologi[sz]e|apologies|sorry|i was wrong|i mis(?:understood|read|took)|i (?:had )?assumed|thanks for (?:the )?(?:correct|clarif))/,
  agent_agrees:
    /^\W{0,3}(?:ah|oh|right|true|agreed|indeed|exactly|fair|(?:that )?makes sense|i see)\b|\b(?:good|great|fair|excellent|valid) (?:point|call)/,
  agent_takes_note:
    /\b(?:understood|noted|got it|will do|i won't|i will not|from now on|going forward|in mind|i'll (?:keep|avoid|stick|leave|remember|make sure|stay))\b/,
  agent_answers: /^\W{0,3}(?:yes|no|(?:good|great) question|here's|here is|sure)\b/,
};
const UNDOES =
  /\b(?:revert\w{0,3}|undo\w{0,3}|roll\w{0,3} back|(?:put|chang|switch)\w{0,4} (?:\w{1,12} )?back|instead|corrected)\b/;
const RESTORES = /\bgit (?:revert|restore|checkout --|reset --hard)/;

export type Circumstance =
  | keyof typeof ANSWERS
  | "opens_session"
  | "refuses_call"
  | "interrupts"
  | "answers_question"
  | "agent_undoes"
  | "agent_redoes_file"
  | "agent_edits_elsewhere";

function changedIn(turn: FullTurn): string[] {
  return turn.steps.filter(({ kind }) => kind === "edit" || kind === "write")
    .map(({ text }) => text);
}

export function circumstancesOf(turns: readonly FullTurn[], index: number): Circumstance[] {
  const [turn, before] = [turns[index], turns[index - 1]];
  const said = agentsWords(turn).slice(0, SECOND_THOUGHTS)
    .map((words) => words.slice(0, OPENING).toLowerCase().replaceAll("’", "'"));
  const answers: Circumstance[] = matching(ANSWERS, said[0]);
  if (turn.origin === "refusal") answers.push("refuses_call");
  if (!before) {
    return turn.origin === "refusal"
      ? answers
      : ["opens_session", ...answers.filter((answer) => answer === "agent_takes_note")];
  }
  const [changed, earlier] = [changedIn(turn), new Set(changedIn(before))];
  const facts: [Circumstance, boolean][] = [
    // The agent often looks before it concedes.
    ["agent_concedes", said.some((words) => ANSWERS.agent_concedes.test(words))],
    ["interrupts", turn.origin === "queued" || !!before.steps.at(-1)?.refused],
    ["answers_question", before.reply.slice(-OPENING).includes("?")],
    [
      "agent_undoes",
      said.some((words) => UNDOES.test(words)) ||
      turn.steps.some(({ kind, text }) => kind === "shell" && RESTORES.test(text)),
    ],
    ["agent_redoes_file", earlier.has(changed[0])],
    ["agent_edits_elsewhere", changed.length > 0 && !earlier.has(changed[0])],
  ];
  return [...new Set([...answers, ...facts.filter(([, holds]) => holds).map(([name]) => name)])];
}
