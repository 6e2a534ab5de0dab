/**
 * Finds the sentence with which a prompt steered the agent. Plain words are enough by themselves.
 * The weaker they are, the more the session must show that the agent gave way.
 *
 * @module
 */
import type { Sentence } from "../../text/sentences.ts";
import { splitWords } from "../../text/words.ts";
import { FORCE, forceOf, reportsFault } from "../rules/instruction.ts";
import { isMaxim } from "./maxim.ts";
import { isTimeless, moodOf } from "./mood.ts";
import { objectionIn } from "./objection.ts";
import type { Outcome } from "./outcome.ts";

/** What marks the sentence: its own `words`, what the `session` shows, or neither for certain. */
export type Ground = "words" | "session" | "guess";
type Sign = [holds: (sentence: Sentence) => boolean, ground: Ground];

const FEWEST_WORDS = 4;
/** A longer order sets a task, and only mentions its means. */
const LONGEST_DIRECTION = 12;
const CHOOSES = /\b(?:let'?s|we'll) (?:\w{1,8} ){0,2}(?:use|(?:switch|move) to|go with)\b/;
const OF_THE_TEAM = /^(?:\w{1,8},? )?(?:we|our)\b/;

const objects = ({ bare }: Sentence): boolean => objectionIn(bare) === "objects";
const presses = ({ bare }: Sentence): boolean => objectionIn(bare) === "presses";
const says = ({ bare }: Sentence): boolean => splitWords(bare).length >= FEWEST_WORDS;
const tells = (sentence: Sentence): boolean =>
  says(sentence) && moodOf(sentence.bare) !== "question";
const states = (sentence: Sentence): boolean =>
  says(sentence) && moodOf(sentence.bare) === "statement";

/** Says how things ought to be or which means to take, and is no news of a fault. */
function wishes({ bare }: Sentence): boolean {
  const [mood, force] = [moodOf(bare), forceOf(bare)];
  if (reportsFault(bare) || bare.endsWith(":")) return false;
  if (mood === "statement") return force > 0 || (OF_THE_TEAM.test(bare) && isTimeless(bare));
  const directs = force === FORCE.manner && splitWords(bare).length <= LONGEST_DIRECTION;
  return mood === "order" && (directs || force === FORCE.ought || CHOOSES.test(bare));
}

/** The surest first. */
const SIGNS: Record<Outcome, Sign[]> = {
  overruled: [[presses, "session"], [tells, "session"], [says, "guess"]],
  yielded: [[presses, "guess"], [isMaxim, "guess"], [wishes, "guess"], [states, "guess"]],
  listened: [[isMaxim, "guess"], [wishes, "guess"]],
  worked: [[wishes, "guess"]],
};

/** With no outcome, only the words count. */
export function steeringIn(
  sentences: readonly Sentence[],
  outcome?: Outcome,
): { sentence: Sentence; ground: Ground } | undefined {
  const signs: Sign[] = [[objects, "words"], ...outcome ? SIGNS[outcome] : []];
  for (const [holds, ground] of signs) {
    const sentence = sentences.find(holds);
    if (sentence) return { sentence, ground };
  }
}
