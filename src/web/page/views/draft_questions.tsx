/** A draft's open questions, each answered by a click or in the person's own words. @module */
import { useState } from "preact/hooks";
import type { Question } from "../../../skill/document/read.ts";
import { counted } from "../../../system/plural.ts";
import { useAction } from "../hooks.ts";
import { notify } from "../notices.ts";
import { bound, Problem } from "../parts/basics.tsx";
import { InlineMarkdown } from "../parts/markdown.tsx";
import { act } from "../polling.ts";

interface Props {
  id: string;
  disabled: boolean;
}

function OpenQuestion({ id, disabled, question, answers }: Props & Question) {
  const [words, setWords] = useState("");
  const action = useAction();
  const give = (answer: string) =>
    action.run(async () => {
      await act(`drafts/${id}/answer`, { question, answer });
      notify({ text: "Your answer is in the draft." });
    });
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    give(words);
  };
  return (
    <form onSubmit={onSubmit} aria-busy={action.busy}>
      <fieldset disabled={disabled}>
        <legend>
          <InlineMarkdown text={question} />
        </legend>
        <div class="answers">
          {answers.map((answer) => (
            <button key={answer} type="button" onClick={() => give(answer)}>
              <span>
                <InlineMarkdown text={answer} />
              </span>
            </button>
          ))}
          <input
            type="text"
            required
            aria-label="Your own answer"
            placeholder="Or in your own words"
            {...bound(words, setWords)}
          />
          {words && <button type="submit" class="primary">Answer</button>}
        </div>
      </fieldset>
      <Problem text={action.error} />
    </form>
  );
}

export function Questions({ questions, ...rest }: Props & { questions: Question[] }) {
  if (questions.length === 0) return null;
  return (
    <section class="panel questions">
      <h2>{counted(questions.length, "question")} to settle before it can be installed</h2>
      {questions.map((each) => <OpenQuestion key={each.question} {...each} {...rest} />)}
    </section>
  );
}
