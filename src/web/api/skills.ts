/** The page's routes for installed skills: list, read, move and edit. Each goes by id, not path. @module */
import type { Ledger } from "../../ledger/ledger.ts";
import { hashOf } from "../../text/hash.ts";
import {
  type EditPlan,
  planEdit,
  proposeByAgent,
  proposeFromFailures,
} from "../../skill/installed/edit/propose.ts";
import { type Life, lifeOf } from "../../skill/installed/lifecycle.ts";
import * as proposal from "../../skill/installed/edit/proposal.ts";
import { type Orphan, orphansOf } from "../../skill/installed/reconcile.ts";
import { type Installed, TIERS } from "../../skill/installed/read_skills.ts";
import { type Survey, survey } from "../../skill/installed/inventory.ts";
import { moveToTier } from "../../skill/installed/tier.ts";
import { type Call, checkPreviewHash, previewHash, type Task } from "../call.ts";
import { Refusal } from "../guards.ts";
import { hostWithAgent, type Preview } from "./models.ts";

export interface SkillRow extends Life {
  id: string;
  description: string;
  has_proposal: boolean;
}

export interface SkillList {
  skills: SkillRow[];
  orphans: Orphan[];
}

export interface SkillView extends SkillRow {
  body: string;
  proposal: proposal.Edit & { seal: string } | null;
  /** The last edit that was accepted, while it can still be undone. */
  accepted: proposal.Edit | null;
}

/** It stays the same across tiers, unless two tiers hold a skill of that name. */
export function skillId(skill: Installed, { skills }: Survey): string {
  const { home, name, tier } = skill;
  const first = skills.find((each) => each.home.path === home.path && each.name === name);
  return hashOf(home.path, name, first === skill ? "" : tier);
}

function rowOf(ledger: Ledger, found: Survey, skill: Installed): SkillRow {
  return {
    ...lifeOf(ledger, found, skill),
    id: skillId(skill, found),
    description: skill.skill?.description ?? "",
    has_proposal: proposal.waitingEdit(ledger.host, skill) !== null,
  };
}

export function list({ reader }: Call): Promise<SkillList> {
  return reader.read(async (ledger) => {
    const found = await survey(ledger);
    const skills = found.skills.map((skill) => rowOf(ledger, found, skill));
    return { skills, orphans: orphansOf(ledger, found) };
  });
}

function find(
  { reader, id }: Call | Task,
): Promise<{ ledger: Ledger; found: Survey; skill: Installed }> {
  return reader.read(async (ledger) => {
    const found = await survey(ledger);
    const skill = found.skills.find((each) => skillId(each, found) === id);
    if (skill) return { ledger, found, skill };
    throw new Refusal(404, "No such skill is on this machine; it may have been moved or removed.");
  });
}

export async function detail(call: Call): Promise<SkillView> {
  const { ledger, found, skill } = await find(call);
  const waiting = proposal.waitingEdit(call.host, skill);
  return {
    ...rowOf(ledger, found, skill),
    body: skill.skill?.body ?? skill.text,
    proposal: waiting && { ...waiting, seal: previewHash(waiting) },
    accepted: proposal.undoableEdit(call.host, skill),
  };
}

export async function move(call: Call): Promise<void> {
  const tier = call.fields.oneOf("tier", TIERS);
  moveToTier(call.host, (await find(call)).skill, tier, true);
}

async function editPlan(call: Call | Task): Promise<EditPlan> {
  const { ledger, skill } = await find(call);
  return planEdit(
    await hostWithAgent(call),
    ledger.settings,
    skill,
    call.fields.text("instruction"),
  );
}

export async function previewEdit(call: Call): Promise<Preview> {
  const { sending } = await editPlan(call);
  return { sending, seal: previewHash(sending) };
}

export async function edit(task: Task): Promise<string> {
  const plan = await editPlan(task);
  checkPreviewHash(task.fields, plan.sending);
  task.progress(`Waiting for ${plan.model.name}…`);
  await proposeByAgent(task.host, plan);
  return `An edit of ${plan.skill.name} is proposed.`;
}

export async function settleProposal(call: Call): Promise<void> {
  const { host, fields } = call;
  const action = fields.oneOf("action", ["from-failures", "accept", "discard", "undo"]);
  const { ledger, found, skill } = await find(call);
  if (action === "discard") proposal.discard(host, skill);
  else if (action === "undo") proposal.undoEdit(host, skill, true);
  else if (action === "accept") {
    checkPreviewHash(fields, proposal.accept(host, skill, false));
    proposal.accept(host, skill, true);
  } else proposeFromFailures(host, ledger.settings, skill, lifeOf(ledger, found, skill).failures);
}
