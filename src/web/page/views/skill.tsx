/** One installed skill: how it fares, its tier, and edits to it. @module */
import type { SkillView } from "../../api/skills.ts";
import { useAction, useData, useTitle } from "../hooks.ts";
import { notify } from "../notices.ts";
import { Loaded, Panel, Problem, Tag } from "../parts/basics.tsx";
import { Diff } from "../parts/diff.tsx";
import { JobStatus, useJob } from "../parts/job_status.tsx";
import { act } from "../polling.ts";
import { sentence } from "../format.ts";
import { InstructionForm } from "./draft_forms.tsx";
import { SkillText } from "./draft_text.tsx";
import { SkillProblems, Use } from "./skill_usage.tsx";
import { Findings, TIER_MEANINGS } from "./skills.tsx";

function Tiers({ skill }: { skill: SkillView }) {
  const action = useAction();
  const move = async (tier: string): Promise<void> => {
    await act(`skills/${skill.id}/tier`, { tier });
    notify({
      text: `${skill.name} is now ${tier}.`,
      undo: tier === skill.tier ? undefined : () => move(skill.tier),
    });
  };
  return (
    <Panel title="Tier">
      <div class="tabs" role="group" aria-label="Tier">
        {TIER_MEANINGS.map(([tier]) => (
          <button
            key={tier}
            type="button"
            aria-pressed={tier === skill.tier}
            onClick={() => tier !== skill.tier && action.run(() => move(tier))}
          >
            {sentence(tier)}
          </button>
        ))}
      </div>
      <p class="muted">
        {new Map(TIER_MEANINGS).get(skill.tier)}. It is in <code>{skill.path}</code>
      </p>
      <Problem text={action.error} />
    </Panel>
  );
}

function Shown({ skill }: { skill: SkillView }) {
  const { id, name, project, candidate, proposal, accepted, tier } = skill;
  const [job, action] = [useJob(`/skills/${id}`), useAction()];
  const settle = (choice: string, text: string) => () =>
    action.run(async () => {
      await act(`skills/${id}/proposal`, { action: choice, seal: proposal?.seal });
      notify({ text });
    });
  return (
    <div class="page">
      <div class="crumbs">
        <nav aria-label="Path">
          <a href="/skills">Skills</a> / {project ?? "yours"}
        </nav>
        {candidate && (
          <div class="buttons">
            <a class="button quiet" href={`/candidates/${candidate}`}>Compare the occurrences</a>
            <a class="button quiet" href={`/drafts/${candidate}`}>Its draft</a>
          </div>
        )}
      </div>
      <div class="summary">
        <div class="title">
          <h1>{name}</h1>
          {tier !== "hot" && <Tag>{tier}</Tag>}
          <Findings skill={skill} />
        </div>
      </div>
      <JobStatus job={job} />
      <div class="columns">
        <div class="stack">
          <Problem text={action.error} />
          {proposal && (
            <Panel title="A proposed edit">
              <Diff path="SKILL.md" {...proposal} />
              <div class="buttons">
                <button
                  type="button"
                  class="primary"
                  onClick={settle("accept", "The edit is in the skill.")}
                >
                  Apply
                </button>
                <button type="button" onClick={settle("discard", "The proposal is discarded.")}>
                  Discard
                </button>
              </div>
            </Panel>
          )}
          {accepted && !proposal && (
            <Panel title="The last edit">
              <Diff path="SKILL.md" {...accepted} />
              <div class="buttons">
                <button type="button" onClick={settle("undo", "The edit is taken back.")}>
                  Undo the edit
                </button>
              </div>
            </Panel>
          )}
          <SkillProblems
            skill={skill}
            onPropose={settle("from-failures", "The pitfalls are proposed as an edit.")}
          />
          <SkillText {...skill} />
        </div>
        <div class="stack">
          <Use skill={skill} />
          <Tiers skill={skill} />
          <Panel title="Propose an edit">
            <InstructionForm
              path={`skills/${id}`}
              verb="edit"
              disabled={job?.state === "running"}
            />
          </Panel>
        </div>
      </div>
    </div>
  );
}

export function Skill({ id }: { id: string }) {
  const loading = useData<SkillView>(`skills/${id}`);
  useTitle(loading.data?.name);
  return <Loaded from={loading}>{(skill) => <Shown skill={skill} />}</Loaded>;
}
