/** The skills on this machine by tier, with how each fares. @module */
import type { Orphan } from "../../../skill/installed/reconcile.ts";
import type { Tier } from "../../../skill/installed/read_skills.ts";
import { counted } from "../../../system/plural.ts";
import type { SkillList, SkillRow } from "../../api/skills.ts";
import { useData, useKeys, useTitle } from "../hooks.ts";
import { Ago, Empty, Loaded, Tag } from "../parts/basics.tsx";
import { LIST_KEYS } from "../parts/list_keys.ts";
import { sentence } from "../format.ts";

export const TIER_MEANINGS: [Tier, string][] = [
  ["hot", "Agents load it"],
  ["cold", "Shelved for now, where no agent loads it"],
  ["archived", "Shelved for good, and kept"],
];

const ORPHANS: Record<Orphan["state"], string> = {
  gone: "its skill is gone",
  "not-installed": "not installed here",
  "not-drafted": "no draft yet",
};

export function Findings(
  { skill: { misses, drift, stale, failures, has_proposal } }: { skill: SkillRow },
) {
  return (
    <>
      {has_proposal && <Tag tone="info">edit proposed</Tag>}
      {misses.length > 0 && <Tag tone="warn">{counted(misses.length, "miss", "misses")}</Tag>}
      {drift.length > 0 && <Tag tone="warn">drift</Tag>}
      {stale.length > 0 && <Tag tone="bad">stale</Tag>}
      {failures.length > 0 && <Tag tone="bad">{counted(failures.length, "failure")}</Tag>}
    </>
  );
}

function Shelf({ tier, means, skills }: { tier: Tier; means: string; skills: SkillRow[] }) {
  if (skills.length === 0) return null;
  return (
    <section class="group">
      <header>
        <h2>{sentence(tier)}</h2>
        <span class="muted">{means}</span>
      </header>
      <ul class="rows">
        {skills.toSorted((a, b) => b.uses - a.uses || a.name.localeCompare(b.name)).map((skill) => (
          <li key={skill.id} class="row plain" data-row={skill.id}>
            <div class="what">
              <div class="title">
                <a class="lead" href={`/skills/${skill.id}`}>{skill.name}</a>
                <Findings skill={skill} />
              </div>
              <p>For {skill.project ?? "you"}{skill.description && ` · ${skill.description}`}</p>
            </div>
            <span class="when">
              {skill.uses > 0 ? counted(skill.uses, "use") : "never used"}
              {skill.last_used && (
                <>
                  , last <Ago time={skill.last_used} />
                </>
              )}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Skills() {
  useTitle("Skills");
  useKeys(LIST_KEYS);
  return (
    <div class="page">
      <div class="heading">
        <h1>Skills</h1>
        <p class="muted">Yours and your projects', whoever wrote them</p>
      </div>
      <Loaded from={useData<SkillList>("skills")}>
        {({ skills, orphans }) => (
          <>
            {skills.length === 0 && (
              <Empty title="No skill is installed">
                Install a <a href="/drafts">draft</a>, and see here whether it gets used.
              </Empty>
            )}
            {TIER_MEANINGS.map(([tier, means]) => (
              <Shelf
                key={tier}
                tier={tier}
                means={means}
                skills={skills.filter((skill) => skill.tier === tier)}
              />
            ))}
            {orphans.length > 0 && (
              <section class="group">
                <header>
                  <h2>Promoted, with no skill</h2>
                </header>
                <ul class="rows">
                  {orphans.map(({ id, title, state }) => (
                    <li key={id} class="row plain" data-row={id}>
                      <div class="what">
                        <div class="title">
                          <a class="lead" href={`/drafts/${id}`}>{title}</a>
                        </div>
                      </div>
                      <Tag tone={state === "gone" ? "warn" : "plain"}>{ORPHANS[state]}</Tag>
                    </li>
                  ))}
                </ul>
              </section>
            )}
          </>
        )}
      </Loaded>
    </div>
  );
}
