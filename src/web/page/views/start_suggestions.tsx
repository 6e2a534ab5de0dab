/** What the guided path suggests: skills to update, and the best procedures and rules. @module */
import { useState } from "preact/hooks";
import type { SkillUpdate } from "../../../guide/updates.ts";
import { counted } from "../../../system/plural.ts";
import type { Guide, Suggestion } from "../../api/guide.ts";
import { daysOf, sentence, visible } from "../format.ts";
import { useAction } from "../hooks.ts";
import { Bars } from "../parts/bars.tsx";
import { Ago, Problem, Tag } from "../parts/basics.tsx";
import { DecisionDialog } from "../parts/decisions.tsx";
import { InlineMarkdown } from "../parts/markdown.tsx";
import { act } from "../polling.ts";
import { go } from "../router.ts";
import { Rule } from "./rules.tsx";

const MOST_REQUESTS = 2;
const MOST_STEPS = 4;

function Update({ update: { key, name, lessons } }: { update: SkillUpdate }) {
  const action = useAction();
  const propose = async (): Promise<void> =>
    go(`/skills/${(await act<{ skill: string }>(`offers/${key}/update`)).skill}`);
  return (
    <section class="panel questions">
      <h3>The skill {name} has something to learn</h3>
      <ul class="quotes">
        {lessons.map(({ text }) => (
          <li key={text}>
            <InlineMarkdown text={text} />
          </li>
        ))}
      </ul>
      <Problem text={action.error} />
      <div class="buttons">
        <button type="button" class="primary" onClick={() => action.run(propose)}>
          See the edit
        </button>
        <button type="button" onClick={() => action.run(() => act(`offers/${key}/decline`))}>
          Leave it
        </button>
      </div>
    </section>
  );
}

export function Updates({ updates }: { updates: SkillUpdate[] }) {
  return <>{updates.map((update) => <Update key={update.key} update={update} />)}</>;
}

function Procedure({ row, guide, leads }: { row: Suggestion; guide: Guide; leads: boolean }) {
  const { id, title, project, reasons, requests, steps, bars, drafted } = row;
  // Where there are too many, those that any task has are the first to go.
  const telling = steps.toSorted((a, b) => Number(a.everyday) - Number(b.everyday)).slice(
    0,
    MOST_STEPS,
  );
  const shown = steps.filter((step) => telling.includes(step) || step.destructive);
  const [dismisses, setDismisses] = useState(false);
  const verb = drafted ? "Open the draft" : "Make a skill";
  return (
    <section class="panel suggestion" data-row={id}>
      <header>
        <div>
          <h4>
            {visible(title)} {row.is_new && guide.last_visit && <Tag tone="info">new</Tag>}
          </h4>
          <p class="muted">
            {sentence(reasons.join(" · "))}
            {guide.projects > 1 && ` · in ${project}`}
          </p>
        </div>
        <div title={daysOf(guide.span)}>
          <Bars bars={bars} span={guide.span} />
        </div>
      </header>
      <ul class="quotes">
        {requests.slice(0, MOST_REQUESTS).map(({ at, text }) => (
          <li key={text}>
            <q>{visible(text)}</q>{" "}
            <small>
              <Ago time={at} />
            </small>
          </li>
        ))}
      </ul>
      {shown.length > 0 && (
        <ul class="usual" aria-label="What usually ran">
          {shown.map(({ text, destructive }, at) => (
            <li key={at} class={destructive ? "warn" : ""} title={text}>
              <code>{visible(text)}</code>
            </li>
          ))}
          {steps.length > shown.length && <li>and {steps.length - shown.length} more</li>}
        </ul>
      )}
      <div class="buttons">
        <a
          class={leads ? "button lead primary" : "button lead"}
          href={`/drafts/${id}`}
          aria-label={`${verb}: ${title}`}
        >
          {verb}
        </a>
        <a class="button quiet" href={`/candidates/${id}`} aria-label={`Compare: ${title}`}>
          Compare
        </a>
        <button
          type="button"
          class="quiet"
          aria-label={`Dismiss ${title}`}
          onClick={() => setDismisses(true)}
        >
          Dismiss
        </button>
      </div>
      {dismisses && <DecisionDialog row={row} kind="dismiss" onClose={() => setDismisses(false)} />}
    </section>
  );
}

export function Suggestions({ guide, recurrence }: { guide: Guide; recurrence: number }) {
  const { procedures, rules, more, set_aside } = guide;
  const hasBest = procedures.some(({ ready, status }) => ready || status === "promoted");
  return (
    <>
      <h3>Procedures</h3>
      {!hasBest && (
        <p class="muted">
          Nothing that still lacks a skill was done {counted(recurrence, "time")}.{" "}
          {procedures.length > 0 && "These come closest."}
        </p>
      )}
      {procedures.map((row, place) => (
        <Procedure key={row.id} row={row} guide={guide} leads={hasBest && place === 0} />
      ))}
      <p class="muted">
        {more.procedures > 0 && `${more.procedures} more repeat. `}
        {set_aside > 0 && `${set_aside} set aside as routine or written down. `}
        <a href="/">See all candidates</a>
      </p>
      {rules.length > 0 && <h3>Rules</h3>}
      {rules.map((row) => (
        <Rule key={row.id} row={row} level={4} isNew={row.is_new && !!guide.last_visit} />
      ))}
      {more.rules > 0 && (
        <p>
          <a href="/rules">See {counted(more.rules, "more rule")}</a>
        </p>
      )}
    </>
  );
}
