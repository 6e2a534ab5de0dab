/** The tables of procedures and rules on the ledger's front page, project by project. @module */
import { wordsAt } from "../../memory/rules/quotation.ts";
import { FEWEST_SESSIONS } from "../../memory/rules/found_rule.ts";
import type { Run } from "../../session/run.ts";
import { compareText, groupBy } from "../../text/collections.ts";
import { oneLine } from "../../text/shorten.ts";
import { startOf } from "../derive/member.ts";
import { readByModel } from "../derive/passes.ts";
import { type Rule, rulesIn, sessionsIn } from "../derive/rules.ts";
import { type Candidate, isReady, judgementOf, type State } from "../derive/state.ts";
import type { RunHead } from "../records/run_head.ts";
import { inline } from "./front_matter.ts";
import { candidatePath, draftPath, short } from "./paths.ts";

/** A rule that has no wording is read from its run, at every commit. */
const MOST_QUOTED_RULES = 20;
const LONGEST_RULE = 200;
const ASIDE = { routine: "routine", written: "already written down", program: "run by a program" };

export interface Sources {
  hasFile(path: string): boolean;
  readRun(head: RunHead): Run;
}

function table(head: string[], rows: string[][]): string {
  const lines = [head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |\n`);
  return rows.length > 0 ? `\n${lines.join("")}` : "";
}

function stateOf(candidate: Candidate): string {
  const worth = judgementOf(candidate)?.worth ?? "skill";
  return candidate.status === "promoted" ? "promoted" : worth === "skill" ? "ready" : ASIDE[worth];
}

function procedureRows(candidates: Candidate[], drafts: Map<string, string>): string[][] {
  const place = (state: string): number => ["ready", "promoted"].indexOf(state);
  return candidates.map((candidate) => ({ ...candidate, state: stateOf(candidate) }))
    .sort((a, b) =>
      place(b.state) - place(a.state) || b.members.length - a.members.length ||
      compareText(a.id, b.id)
    )
    .map(({ id, title, members, state }) => [
      `[${inline(title)}](${candidatePath(id)})`,
      String(members.length),
      inline(startOf(members.at(-1)!).slice(0, 10)),
      state,
      drafts.has(id) ? `[SKILL.md](${drafts.get(id)})` : "",
    ]);
}

function ruleRow({ id, wording, quotes, status }: Rule, { readRun }: Sources): string[] {
  const [{ run, place }] = quotes;
  const text = wording ?? wordsAt(readRun(run).turns[place].prompt, quotes[0]) ?? "";
  return [
    `[${inline(oneLine(text, LONGEST_RULE))}](${run.path})`,
    String(sessionsIn(quotes)),
    status === "promoted" ? status : "ready",
    `\`${short(id)}\``,
  ];
}

function listedRules(state: State): Rule[] {
  const standing = ({ status, wording }: Rule): number =>
    2 * Number(status === "promoted") + Number(wording !== undefined);
  const isRead = readByModel(state);
  // A model that read these words and made no rule of them outranks the builtin pass.
  const isSaidOften = ({ quotes, wording }: Rule): boolean =>
    sessionsIn(wording ? quotes : quotes.filter(({ turn }) => !isRead(turn))) >= FEWEST_SESSIONS;
  let quoted = 0;
  return rulesIn(state)
    .filter((rule) =>
      rule.status === "promoted" || (rule.status === "candidate" && isSaidOften(rule))
    )
    .sort((a, b) =>
      standing(b) - standing(a) || sessionsIn(b.quotes) - sessionsIn(a.quotes) ||
      compareText(a.id, b.id)
    )
    .filter((rule) => standing(rule) > 0 || ++quoted <= MOST_QUOTED_RULES);
}

/** The path of each candidate's draft. Its own outranks that of one merged into it. */
function draftsOf({ groups }: State, shown: Candidate[], sources: Sources): Map<string, string> {
  const owners = [...[...groups.merged].sort().reverse(), ...shown.map(({ id }) => id)];
  return new Map(
    owners.filter((id) => sources.hasFile(draftPath(id)))
      .map((id) => [groups.leader(id), draftPath(id)]),
  );
}

export function listsOf(state: State, sources: Sources): string {
  const candidates = [...state.candidates.values()]
    .filter((candidate) => candidate.status === "promoted" || isReady(candidate));
  const drafts = draftsOf(state, candidates, sources);
  const procedures = groupBy(candidates, ({ project }) => project.id);
  const rules = groupBy(listedRules(state), ({ project }) => project.id);
  return state.projects.all.filter(({ id }) => procedures.has(id) || rules.has(id))
    .sort((a, b) => compareText(a.name, b.name) || compareText(a.id, b.id))
    .map(({ id, name }) =>
      `\n## ${inline(name)}\n` +
      table(
        ["Procedure", "Times", "Last", "State", "Draft"],
        procedureRows(procedures.get(id) ?? [], drafts),
      ) +
      table(
        ["Rule", "Sessions", "State", "Id"],
        (rules.get(id) ?? []).map((rule) => ruleRow(rule, sources)),
      )
    ).join("");
}
