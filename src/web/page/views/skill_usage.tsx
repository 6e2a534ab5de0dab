/** An installed skill's use and problems: misses, drift, stale references, failures. @module */
import { counted } from "../../../system/plural.ts";
import type { SkillRow } from "../../api/skills.ts";
import { Ago, Message, Panel } from "../parts/basics.tsx";
import { dayOf, sentence } from "../format.ts";

export function Use({ skill: { uses, last_used, before, after } }: { skill: SkillRow }) {
  return (
    <Panel title="Use">
      <p>
        {uses > 0 ? `Used ${counted(uses, "time")}` : "No captured task has used it"}
        {last_used && (
          <>
            , last <Ago time={last_used} />
          </>
        )}.
      </p>
      {before && after && (
        <table class="figures">
          <thead>
            <tr>
              <td />
              <th scope="col">Before it</th>
              <th scope="col">After</th>
            </tr>
          </thead>
          <tbody>
            {([["runs", "Runs"], ["steps", "Steps a run"], ["failures", "Failures a run"]] as const)
              .map(([name, label]) => (
                <tr key={name}>
                  <th scope="row">{label}</th>
                  <td>{before[name]}</td>
                  <td>{after[name]}</td>
                </tr>
              ))}
          </tbody>
        </table>
      )}
    </Panel>
  );
}

export function SkillProblems({ skill, onPropose }: { skill: SkillRow; onPropose(): void }) {
  const { misses, drift, stale, failures, candidate, has_proposal } = skill;
  if (misses.length + drift.length + stale.length + failures.length === 0) return null;
  return (
    <Panel title="Needs a look">
      <dl class="facts">
        {misses.length > 0 && (
          <div>
            <dt>Missed</dt>
            <dd>
              <p>
                Done by hand {counted(misses.length, "time")}{" "}
                since it was installed, so its description may not fit how you ask.
              </p>
              {misses.slice(-5).map(({ run, at, title }) => (
                <p key={run} class="muted">{dayOf(at)}: {title}</p>
              ))}
            </dd>
          </div>
        )}
        {drift.length > 0 && (
          <div>
            <dt>Drift</dt>
            <dd>
              {drift.map(({ change, step }) => (
                <p key={step}>
                  Recent runs {change === "added" ? "also run" : "no longer run"}{" "}
                  <code>{step}</code>
                </p>
              ))}
              {candidate && <a href={`/drafts/${candidate}`}>Draft it again</a>}
            </dd>
          </div>
        )}
        {stale.length > 0 && (
          <div>
            <dt>Stale</dt>
            <dd>
              {stale.map((what) => (
                <p key={what}>
                  <Message text={sentence(what)} />
                </p>
              ))}
            </dd>
          </div>
        )}
        {failures.length > 0 && (
          <div>
            <dt>Failed under it</dt>
            <dd>
              {failures.map(({ failed, fix }) => (
                <p key={failed}>
                  <code>{failed}</code> was fixed by <code>{fix.join("; ")}</code>
                </p>
              ))}
              {!has_proposal && (
                <button type="button" onClick={onPropose}>Propose as pitfalls</button>
              )}
            </dd>
          </div>
        )}
      </dl>
    </Panel>
  );
}
