/** How a procedure, a rule and an update look in the list, and what picking each leads to. @module */
import truncate from "cli-truncate";
import type { Evidence } from "../../guide/evidence.ts";
import type { Procedure, Rule } from "../../guide/shortlist.ts";
import type { SkillUpdate } from "../../guide/updates.ts";
import { counted } from "../../system/plural.ts";
import { oneLine } from "../../text/shorten.ts";
import type { Choice } from "./prompts.ts";
import { offerRule } from "./rule.ts";
import { offerSkill } from "./skill.ts";
import { offerUpdate } from "./update.ts";
import type { Visit } from "./visit.ts";
import { quoteLines, stepLines } from "./wording.ts";

/** Picking it gives `true` when something was installed. */
export type Line = Choice<() => Promise<boolean | void>>;

export interface Look {
  isNew(id: string): boolean;
  /** The projects of the lines. Several get a column. */
  projects: ReadonlySet<string>;
}

const WIDEST_PROJECT = 14;

function tagOf(
  { screen }: Visit,
  look: Look,
  kind: string,
  count: number,
  one: Procedure | Rule,
): string {
  const width = Math.min(
    WIDEST_PROJECT,
    Math.max(...[...look.projects].map(({ length }) => length)),
  );
  return [
    screen.paint("dim", kind.padEnd(5)) + screen.paint("cyan", `${count}×`.padStart(5)),
    ...look.projects.size > 1
      ? [screen.paint("dim", truncate(one.project, width).padEnd(width))]
      : [],
    look.isNew(one.id) ? screen.paint("green", "new ") : "",
  ].join("  ");
}

export function procedureLine(visit: Visit, look: Look, one: Procedure, evidence: Evidence): Line {
  const { drafted, aside, occurrences, reasons } = one;
  return {
    value: () => offerSkill(visit, one, evidence),
    tag: tagOf(visit, look, drafted ? "draft" : aside ? "aside" : "skill", occurrences, one),
    label: one.title,
    detail: [
      reasons.join("; ").replace(/^./, (letter) => letter.toUpperCase()),
      ...quoteLines(visit.screen, evidence.requests.slice(0, 3)),
      ...stepLines(visit.screen, evidence, 3),
    ],
  };
}

export function ruleLine(visit: Visit, look: Look, one: Rule): Line {
  return {
    value: () => offerRule(visit, one),
    tag: tagOf(visit, look, "rule", one.sessions, one),
    label: oneLine(one.text, 200),
    detail: [
      `Said in ${counted(one.sessions, "session")} in ${one.project}`,
      ...quoteLines(visit.screen, one.said.slice(0, 5)),
    ],
  };
}

export function updateLine(visit: Visit, one: SkillUpdate): Line {
  return {
    value: () => offerUpdate(visit, one),
    tag: visit.screen.paint("yellow", "update".padEnd(12)),
    label: `The skill ${one.name} is behind how you work`,
    detail: one.lessons.slice(0, 6).map(({ text }) => text),
  };
}
