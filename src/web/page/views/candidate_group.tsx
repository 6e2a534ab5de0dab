/** One project's rows in the list of candidates. @module */
import type { Entry, Group } from "../../api/candidates.ts";
import type { Span } from "../../run_chart.ts";
import { Bars } from "../parts/bars.tsx";
import { Ago, StatusTag, Tag } from "../parts/basics.tsx";
import { DecisionButtons, type Pending } from "../parts/decisions.tsx";
import { here } from "../router.ts";
import { daysOf, sentence } from "../format.ts";

interface Props {
  span: Span;
  words: string;
  ask(pending: Pending): void;
}

function Found({ text, words }: { text: string; words: string }) {
  const terms = words.split(/\s+/).map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const parts = words ? text.split(new RegExp(`(${terms.join("|")})`, "i")) : [text];
  return <>{parts.map((part, at) => at % 2 ? <mark key={at}>{part}</mark> : part)}</>;
}

export function Hint({ hint, hint_why, reasons }: Pick<Entry, "hint" | "hint_why" | "reasons">) {
  // The hint's reason is often the count, which the first of the rank's reasons also gives.
  const isCount = /^It was done \d+ times\.$/.test(hint_why);
  if (!hint || isCount) return <>{sentence(reasons.join(" · "))}</>;
  return (
    <>
      <span class={`hint ${hint}`}>{sentence(hint)}</span>:{" "}
      {[hint_why, ...reasons].filter(Boolean).join(" · ")}
    </>
  );
}

/** Why it is not among the best, however often it was done. */
function whyAside({ written, routine, repeats, aside }: Entry): string | null {
  if (written) return "written down";
  if (routine) return "routine";
  return repeats ? "another form" : aside ? "set aside" : null;
}

function CandidateRow({ entry, span, words, ask }: Props & { entry: Entry }) {
  const { id, title, occurrences, ready, match, note, bars, last_seen } = entry;
  const aside = whyAside(entry);
  return (
    <li class={ready && !aside ? "row ready" : "row"} data-row={id}>
      <span class="times">
        {occurrences}
        <span aria-hidden>×</span>
        <span class="unseen">{occurrences === 1 ? " time" : " times"}</span>
      </span>
      <div class="what">
        <div class="title">
          <a class="lead" href={`/candidates/${id}`}>
            <Found text={title} words={words} />
          </a>
          <StatusTag row={{ ...entry, ready: ready && !aside }} />
          {aside && <Tag>{aside}</Tag>}
        </div>
        <p>
          {match ? <Found text={match} words={words} /> : <Hint {...entry} />}
          {note && !match && ` · “${note}”`}
        </p>
      </div>
      <Bars bars={bars} span={span} />
      <span class="when">
        <Ago time={last_seen} />
      </span>
      <div class="buttons">
        <DecisionButtons row={entry} ask={ask} />
      </div>
    </li>
  );
}

export function CandidateGroup({ group, ...rest }: Props & { group: Group }) {
  const { id, name, total, entries } = group;
  return (
    <section class="group">
      <header>
        <h2>{name}</h2>
        {total > entries.length && !rest.words && !location.search.includes(id)
          ? <a href={here({ project: id, limit: "" })}>See all {total}</a>
          : <span class="muted">{rest.words ? entries.length : total}</span>}
        <span class="axis" aria-hidden>{daysOf(rest.span)}</span>
      </header>
      <ul class="rows">
        {entries.map((entry) => <CandidateRow key={entry.id} entry={entry} {...rest} />)}
      </ul>
    </section>
  );
}
