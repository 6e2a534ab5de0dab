/** The one shape in which the builtin finder, Ollama and the user's agent give procedures. @module */

/**
 * - `skill`: written down, it would save the person from explaining it again.
 * - `routine`: any agent does it unaided.
 * - `written`: it ran under a skill or a slash command.
 * - `program`: a program wrote the prompts.
 */
export const WORTHS = ["skill", "routine", "written", "program"] as const;

export interface Judgement {
  worth: typeof WORTHS[number];
  /** From 0 to 100: how clearly the occurrences are one particular job. */
  strength: number;
  /** For `written`: the skill's name, where it is known. */
  skill?: string;
}

export interface FoundProcedure extends Judgement {
  title: string;
  /** The ids of the turns that the title was drawn from. */
  sources: string[];
  /** Each is the ids of turns of one run, in order: a request, then its follow-ups. */
  occurrences: string[][];
}
