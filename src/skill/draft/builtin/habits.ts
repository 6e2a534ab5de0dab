/** What the messages of a step had in common, told without any of their words. @module */
import { pastValuesIn } from "../../../detect/generalise/past_values.ts";
import { codeSpan } from "../../document/markup.ts";
import type { DraftStep } from "./draft_step.ts";
import { inputsIn, isProse } from "./inputs.ts";
import { hasWorked, runsWith } from "./uses.ts";

const HABITS: readonly [RegExp, (found: string) => string][] = [
  [
    /^(?:\$\(cat <<.*\n)?(feat|fix|docs|chore|refactor|test|ci|build|perf)(?:\([^)\n]{1,40}\))?!?: /,
    (type) => `starts with its type, as in ${codeSpan(`${type}:`)}`,
  ],
  [/\b(?!UTF|SHA|ISO)([A-Z]{2,10})-\d+\b/, (key) => `names the ${key} ticket, if there is one`],
  [/\b(?=\d*[a-f])(?=[a-f]*\d)([\da-f]{7,40})\b/, () => "names the commit"],
  [/\b(closes|fixes|resolves) \[?(?:#|[A-Z]+-)\d/i, () => "says which issue it closes"],
];
const FEWEST_RUNS = 3;

/** A sentence for each of the step's messages that had a habit in half of the runs. */
export function habitsOf({ text, uses }: DraftStep): string[] {
  const worked = uses.filter(hasWorked);
  const needed = Math.max(FEWEST_RUNS, runsWith(worked) / 2);
  return [...new Set(inputsIn(text).filter(isProse))].flatMap((name) => {
    const messages = worked.flatMap((use) =>
      pastValuesIn(use.action.text).filter((value) => value.name === name)
        .map((value) => ({ ...use, message: value.text }))
    );
    const habits = HABITS.flatMap(([pattern, say]) => {
      const having = messages.filter(({ message }) => pattern.test(message));
      return runsWith(having) >= needed ? [say(pattern.exec(having.at(-1)!.message)![1])] : [];
    });
    return habits.length > 0 ? [`The ${name.replaceAll("-", " ")} ${habits.join(" and ")}.`] : [];
  });
}
