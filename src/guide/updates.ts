/** Finds the adopted skills that later work has put right, and proposes what to add to them. @module */
import type { Ledger } from "../ledger/ledger.ts";
import { byTime } from "../ledger/records/run_head.ts";
import { correctionsIn, isCorrection } from "../memory/statement/correction.ts";
import { ownWords } from "../session/prompt.ts";
import type { Run } from "../session/run.ts";
import { skillsIn } from "../session/skill_use.ts";
import type { Turn } from "../session/types.ts";
import { bullets, codeSpan, quote } from "../skill/document/markup.ts";
import { sectionText, withSection } from "../skill/document/sections.ts";
import { type Edit, propose } from "../skill/installed/edit/proposal.ts";
import { sourceOf } from "../skill/installed/installs.ts";
import type { Survey } from "../skill/installed/inventory.ts";
import { lifeOf } from "../skill/installed/lifecycle.ts";
import type { Installed } from "../skill/installed/read_skills.ts";
import { statOf } from "../system/files.ts";
import type { Host } from "../system/host.ts";
import { hashOf } from "../text/hash.ts";
import { oneLine } from "../text/shorten.ts";

export interface SkillUpdate {
  /** It changes with the lessons, so a skill that was left as it is returns when there are more. */
  key: string;
  name: string;
  /** The skill's folder. */
  path: string;
  /** Each is a line of markdown. */
  lessons: { kind: "correction" | "drift" | "failure"; text: string }[];
}

const LATEST_RUNS = 10;
const LONGEST_QUOTE = 300;
const HEADING = "Learned since";

/** The corrections that come straight after a turn which used the skill. */
function correctionsOfUse({ turns }: Run, name: string): Turn[] {
  let follows = false;
  return turns.filter((turn) => {
    const corrects = follows && isCorrection(turn);
    follows = corrects || skillsIn([turn]).includes(name);
    return corrects;
  });
}

function correctionsOf(ledger: Ledger, installed: Installed): string[] {
  const { state } = ledger;
  const { name, folder, home: { checkout } } = installed;
  const candidate = sourceOf(state, installed)!;
  const written = statOf(`${folder}/SKILL.md`)?.mtime?.getTime() ?? Date.now();
  const underIt = [...state.counted.values()].map(({ run }) => run).filter((run) =>
    run.skills.includes(name) && (!checkout || state.projects.of(run) === candidate.project)
  ).sort(byTime).slice(-LATEST_RUNS).map(ledger.readRun);
  const words = [
    ...underIt.flatMap((run) => correctionsOfUse(run, name)),
    ...ledger.runsOf(candidate, LATEST_RUNS).flatMap(({ turns }) => correctionsIn(turns)),
  ].filter(({ at = "" }) => Date.parse(at) > written)
    .map(({ prompt }) => oneLine(ownWords(prompt), LONGEST_QUOTE));
  return [...new Set(words)].filter(Boolean);
}

function lessonsOf(ledger: Ledger, survey: Survey, installed: Installed): SkillUpdate["lessons"] {
  const { drift, failures } = lifeOf(ledger, survey, installed);
  const lessons: SkillUpdate["lessons"] = [
    ...correctionsOf(ledger, installed).map((words) => (
      { kind: "correction", text: `Corrected with ${quote(words)}` } as const
    )),
    ...drift.map(({ change, step }) => ({
      kind: "drift",
      text: `Recent runs ${change === "added" ? "also" : "no longer"} run ${codeSpan(step)}.`,
    } as const)),
    ...failures.map(({ failed, fix }) => ({
      kind: "failure",
      text: `${codeSpan(failed)} failed. What worked: ${fix.map(codeSpan).join(", then ")}.`,
    } as const)),
  ];
  return lessons.filter(({ text }) => !installed.text.includes(text));
}

export function updatesIn(ledger: Ledger, survey: Survey): SkillUpdate[] {
  return survey.skills.filter((one) => one.tier === "hot" && sourceOf(ledger.state, one))
    .map((installed) => {
      const { name, folder: path } = installed;
      const lessons = lessonsOf(ledger, survey, installed);
      return { key: hashOf(path, ...lessons.map(({ text }) => text)), name, path, lessons };
    }).filter(({ lessons }) => lessons.length > 0);
}

/** What to tell a model that edits the skill. */
export function instructionFor({ lessons }: SkillUpdate): string {
  return "Work the following into the steps that it concerns. It was seen after the skill was " +
    `written.\n\n${bullets(lessons.map(({ text }) => text))}`;
}

/** Proposes the lessons word for word, in a section of their own. It takes no model. */
export function proposeLessons(host: Host, skill: Installed, { lessons }: SkillUpdate): Edit {
  const items = [sectionText(skill.text, HEADING), bullets(lessons.map(({ text }) => text))];
  const content = items.filter(Boolean).join("\n");
  return propose(
    host,
    skill,
    withSection(skill.text, HEADING, content, { before: /^provenance/i }),
  );
}
